import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

from attar.benchmarks import direct, retrieval
from attar.benchmarks.searching import search_speed
from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.language import chat, endpoint
from attar.search.score import Weights
from attar.smell.profiles import Profiles
from attar.training.scores import calibration_error, macro_auroc


def table(*rows):
    labels = np.zeros((len(rows), len(DESCRIPTORS)))
    for row, notes in zip(labels, rows, strict=True):
        row[[INDEX[note] for note in notes.split()]] = 1
    return labels


def test_choices_are_judged_by_the_recorded_labels_and_not_by_the_model():
    believed = table("rose lemon", "rose") * [[0.9], [0.7]] + 0.01
    unrelated = np.eye(len(DESCRIPTORS))
    trial = retrieval.Trial(
        Brief(("rose",), absent=("citrus",)),
        ["A", "B"],
        Profiles(believed, believed, np.zeros(2, bool)),
        table("rose lemon", "garlic"),
        unrelated,
        unrelated,
    )
    lead_only, full = (retrieval._best_pair(trial, one) for one in (Weights(0, 0, 0), Weights()))
    assert (lead_only["leads_present"], lead_only["exclusion_broken"]) == (1, 1)
    assert (full["leads_present"], full["exclusion_broken"], full["off_notes"]) == (0, 0, 1)


@pytest.mark.parametrize(
    ("answer", "picked"), [('["CCS", "CCO"]', [1, 0]), ('["N"]', []), ("[]", [])]
)
def test_the_direct_baseline_takes_only_listed_structures(answer, picked, tmp_path, monkeypatch):
    monkeypatch.setenv("ATTAR_CACHE", str(tmp_path))
    monkeypatch.setattr(chat, "_whole_reply", lambda *_: f'{{"molecules": {answer}}}')
    unused = endpoint.Endpoint("http://127.0.0.1/v1", "mock")
    assert direct.ask_directly(unused, Brief(("garlic",)), ["CCO", "CCS"]) == picked


def test_macro_scores_skip_labels_with_one_class():
    labels = np.array([[1, 0], [0, 0], [1, 0], [0, 0]], float)
    predicted = np.array([[0.9, 0.5], [0.1, 0.5], [0.2, 0.5], [0.3, 0.5]])
    assert macro_auroc(labels, predicted) == 0.75
    assert calibration_error(labels[:, :1], np.full((4, 1), 0.5)) == 0


def test_the_search_benchmark_measures_each_method(public_data, monkeypatch):
    monkeypatch.setattr("attar.benchmarks.searching.BRIEFS", 3)
    found = search_speed((100,))["100"]
    assert found["stored scan"]["megabytes"] == round(5050 * 138 * 4 / 1e6, 1)
    assert {"pairs", "five materials", "times_faster_than_scan"} <= set(found)
