import json
import re

import pytest

from attar.chemistry.drawing import structure_svg
from attar.reports.evaluate import evaluate
from attar.reports.explore import explore, write_exploration


def assert_self_contained(path):
    page = path.read_text("utf-8")
    assert "<svg" in page and "<script" not in page
    assert all(
        link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="(.*?)"', page)
    )
    return page


def test_a_drawing_stands_inside_a_page():
    svg = structure_svg("CC=O", 100, 80)
    assert svg.startswith("<svg") and svg.endswith("</svg>") and "<rect" not in svg


def test_explore_counts_pairs_duplicates_and_conflicts(tmp_path):
    (tmp_path / "d.csv").write_text(
        'SMILES,SENTENCE\nCCO,"a,b"\nOCC,"b,a"\nCCS,"a,<script>$x^$"\nSCC,a\n'
        "CC[C@H](C)O,a\nCC[C@@H](C)O,b\nC1CC(,a\n"
    )
    found = explore(tmp_path / "d.csv")
    assert found.counts == {"a": 5, "b": 3, "<script>$x^$": 1}
    assert found.together.tolist() == [[0, 2, 1], [2, 0, 0], [1, 0, 0]]
    assert found.associations[0] == ("b", "a", 2, pytest.approx(2 / 3), pytest.approx(0.8))
    assert found.duplicates == [([0, 1], False), ([2, 3], True)]
    assert found.stereoisomers == [([4, 5], True)]
    write_exploration(found, tmp_path / "r.html")
    page = assert_self_contained(tmp_path / "r.html")
    assert page.count("data:image/png") == 2 and "&lt;script&gt;" in page


@pytest.mark.parametrize("targets", [["act"], ["ester"], ["ester", "sulfur"], ["value"]])
def test_reports_on_each_task(attar, write, tmp_path, targets):
    file, model = write(tmp_path / "d.csv", "SMILES", *targets), tmp_path / "m"
    assert attar("explore", file, "--per-label", 1, "-o", tmp_path / "data.html")[0] == 0
    assert attar("train", file, "--model", "knn", "-o", model)[0] == 0
    status, out, _ = attar("evaluate", model, "--worst", 1, "-o", tmp_path / "model.html")
    assert status == 0 and ("RMSE" if targets == ["value"] else "Recall") in out
    assert_self_contained(tmp_path / "data.html")
    assert assert_self_contained(tmp_path / "model.html").count("<svg") == 6
    assert json.loads(attar("evaluate", model, "--json")[1])["molecules"] == 60


def test_a_model_is_never_scored_on_what_it_learned(attar, write, tmp_path, monkeypatch):
    monkeypatch.setattr("attar.training.custom.workflow.MOST_MOLECULES", 0)  # as for a large table
    file, model = write(tmp_path / "d.csv", "SMILES", "act"), tmp_path / "m"
    attar("train", file, "--model", "knn", "-o", model)
    held_out = evaluate(model, file)
    assert held_out.source.startswith("held-out") and len(held_out.outcome.truth) == 12
    assert len(evaluate(model, file, keep_seen=True).outcome.truth) == 60
    shown = {one.smiles for miss in held_out.worst for one in miss.neighbours}
    assert not shown & set(held_out.outcome.truth.smiles)

    new = tmp_path / "new.csv"
    new.write_text("smiles,act\nCCS,Active\nCCCCCCS,Active\nCCCCCCCS,Weak\nCCCCCCO,Inactive\n")
    found = evaluate(model, new).to_dict()
    assert found["confusion"]["counts"] == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert (found["worst"][0]["smiles"], found["worst"][0]["truth"]) == ("CCCCCCCS", "Weak")

    attar("train", file, "--model", "knn", "--split", "none", "-o", model)
    status, _, err = attar("evaluate", model, file)
    assert status == 2 and "no molecule held out" in err


def test_a_report_never_replaces_the_data(attar, write, tmp_path):
    file = write(tmp_path / "d.csv", "SMILES", "act")
    before = file.read_bytes()
    assert attar("explore", file, "-o", file)[0] == 2 and file.read_bytes() == before
