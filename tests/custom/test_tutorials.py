"""The tutorials' own commands, on small files of the same shape as the real ones."""

import csv
import re
import shlex
from pathlib import Path

import pytest

TUTORIALS = Path(__file__).parents[2] / "docs" / "tutorials.md"
SMALL = {
    "best": ["--epochs", "1", "--no-refit"],
    "image": ["--epochs", "1", "--from-scratch", "--extent", "8", "--resolution", "1"],
}


@pytest.fixture
def follow(attar, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("attar.training.custom.classical.TREES", 10)

    def run(heading):
        tutorial = TUTORIALS.read_text("utf-8").partition(f"## {heading}\n")[2].partition("## ")[0]
        commands = [shlex.split(line) for line in re.findall("^attar (.*)", tutorial, re.MULTILINE)]
        assert len(commands) >= 4
        for words in commands:
            small = SMALL.get(words[words.index("--model") + 1], []) if words[0] == "train" else []
            status, _, err = attar(*words, *small)
            assert status == 0, (words, err)
            assert "-o" not in words or Path(words[words.index("-o") + 1]).exists()

    return run


def test_learning_to_smell(follow, write, molecules, tmp_path):
    write(tmp_path / "train.csv", "SMILES", "SENTENCE", rows=molecules[:50])
    write(tmp_path / "test.csv", "SMILES", rows=molecules[50:])
    follow("Learning to Smell")
    with (tmp_path / "submission.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["SMILES", "PREDICTIONS"]
    assert [smiles for smiles, _ in rows] == [row["SMILES"] for row in molecules[50:]]
    assert all(cell.count(";") == 4 for _, cell in rows)


def test_chemception(follow, write, molecules, tmp_path):
    rows = [{**row, "processed_smiles": row["SMILES"]} for row in molecules[:30]]
    columns = ("value", "act", "processed_smiles", "is_valid")
    write(tmp_path / "fxa_ic50_processed.csv", *columns, rows=rows, delimiter=";")
    follow("Chemception")
    assert (tmp_path / "channels.png").read_bytes().startswith(b"\x89PNG")


def test_the_sources_knn_is_reproduced(public_data):
    selection = pytest.importorskip("sklearn.model_selection")
    import numpy as np

    from attar.benchmarks.learning_to_smell import notebook_scores
    from attar.custom.reading import read_dataset

    examples = read_dataset(public_data / "learning-to-smell" / "train.csv").examples
    parts = selection.train_test_split(np.arange(len(examples)), test_size=0.2, random_state=42)
    # NumPy's default sort orders ties differently on different processors.
    assert notebook_scores(examples, *parts)["top_5_tss"] == pytest.approx(0.372, abs=0.003)
