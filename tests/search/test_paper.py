"""olBlend's own method, against the paper's definition worked out from the exported profiles."""

import csv

import numpy as np
import pytest

import attar
from attar.benchmarks.olblend import run
from attar.datasets import official
from attar.domain.descriptors import INDEX
from attar.search.paper import PAPER_DESCRIPTORS
from attar.search.score import Weights
from attar.smell.associations import shipped_associations

NAMES = ["vanillin", "guaiacol", "citral", "geraniol", "calone", "linalool", "Lavender oil"]
SHELF = [{"name": name} for name in NAMES] + [{"name": "eugenol", "smell": "banana"}]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    attar.candidates(SHELF).save(path := tmp_path_factory.mktemp("paper") / "candidates.csv")
    return {
        frozenset({row["first"], row["second"]} - {""}): {
            d: float(row[d]) for d in PAPER_DESCRIPTORS
        }
        for row in csv.DictReader(path.read_text().splitlines())
    }


def papers_score(profile, brief):
    a, b, c = Weights()
    wanted = [INDEX[name] for name in (*brief.lead, *brief.ambient)]
    link = shipped_associations().correlation[wanted].clip(0).max(axis=0)
    others = set(profile) - {*brief.lead, *brief.ambient, *brief.absent}
    return (
        np.mean([np.log(profile[name]) for name in brief.lead])
        + a * np.mean([np.log(profile[name]) for name in brief.ambient])
        + b * np.mean([np.log(1 - profile[name]) for name in brief.absent])
        - c * sum((1 - link[INDEX[name]]) * profile[name] for name in others)
    )


def test_the_descriptors_are_the_papers(public_data):
    assert list(np.array(attar.DESCRIPTORS)[official.gslf_descriptors()]) == [*PAPER_DESCRIPTORS]


def test_candidates_are_molecules_known_only_by_prediction(exported):
    assert len(exported) == 7 * 8 // 2
    for name in ("guaiacol", "eugenol"):
        predicted = attar.predict([name])[0].profile
        expected = {note: predicted[note] for note in PAPER_DESCRIPTORS}
        assert exported[frozenset({name})] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "brief",
    [
        attar.Brief(("vanilla", "smoky", "rose"), ("citrus",), ("fruity", "woody")),
        attar.Brief(("clove",), ("sweet", "fresh"), ("floral",)),
    ],
)
def test_the_ranking_is_the_papers_score_of_every_candidate(brief, exported):
    scores = {names: papers_score(profile, brief) for names, profile in exported.items()}
    results = attar.find(brief, SHELF, olblend=True).results
    found = [frozenset(line.name for line in result.lines) for result in results]
    assert found == sorted(scores, key=scores.get, reverse=True)[:10]
    assert [one.score for one in results] == pytest.approx([*map(scores.get, found)], abs=2e-3)
    assert {line.profile_source for one in results for line in one.lines} == {"predicted"}


def test_a_descriptor_that_the_paper_lacks_gives_way_to_its_nearest():
    findings = attar.find(attar.Brief(("marine",), ("ozone",)), SHELF, olblend=True)
    assert (findings.brief.lead, findings.brief.ambient) == (("ozone",), ())
    assert {"nearest_descriptor", "molecules_only"} <= {one.code for one in findings.remarks}


def test_the_experiment_writes_its_figure_and_sheets(tmp_path):
    figures = run(tmp_path)
    assert (figures["odorants"], figures["candidates"], len(figures["briefs"])) == (89, 4005, 5)
    assert len(list(tmp_path.glob("sheet-*.csv"))) == 5 and (tmp_path / "profiles.png").is_file()
    ours, theirs = figures["means"]["olBlend"], figures["means"]["MixPOM-match"]
    assert ours["absent"] < theirs["absent"] and ours["score"] > theirs["score"]
