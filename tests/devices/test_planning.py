"""Choosing a rack."""

import csv

import numpy as np
import pytest

import attar
from attar.benchmarks.rack import scene_lists, shortfall

SCENES = ["black coffee", "a rose garden", "lemon zest", "a campfire", "vanilla custard"]


@pytest.fixture(scope="module")
def plan():
    return attar.rack(SCENES, channels=4)


def test_the_report_is_what_the_saved_rack_does(plan, tmp_path):
    plan.save(path := tmp_path / "rack.csv")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [row["channel"] for row in rows] == ["1", "2", "3", "4"]
    loaded = attar.load_rack(path)
    assert not loaded.remarks
    for scene in plan.scenes:
        frame = attar.levels(scene.text, loaded, silence_below=0)
        assert frame.coverage == pytest.approx(scene.coverage)
        assert tuple(int(at) for at, level in frame.levels.items() if level) == scene.channels


def test_the_next_channel_adds_what_it_says(plan):
    larger = attar.rack(SCENES, channels=5)
    assert 0 < plan.next_channel.score_gain <= larger.mean_score - plan.mean_score + 1e-6


@pytest.mark.parametrize("seed", range(2))
def test_a_small_rack_is_as_good_as_the_best_of_all(seed):
    generator = np.random.default_rng(seed)
    scenes = generator.choice(scene_lists()["tuning: a city walk"], 4, replace=False).tolist()
    names = [loading.name for loading in attar.rack(scenes, channels=7).channels]
    assert shortfall(scenes, names, 2) < 0.02


def test_your_own_bottles_keep_their_notes_and_columns(tmp_path):
    shelf = [
        {"name": "House base 7", "dilution": 0.5, "smell": "smoky, leather", "sku": "=1+1"},
        {"name": "Vanillin 0.1% in DPG", "sku": "V2"},
        {"name": "Musk ambrette"},
    ]
    plan = attar.rack(["smoke", "vanilla", "musk"], shelf, channels=3)
    assert "too_few_materials" in [remark.code for remark in plan.remarks]
    plan.save(tmp_path / "rack.csv")
    loaded = attar.load_rack(tmp_path / "rack.csv")
    bottles = {channel.bottle.name: channel.bottle for channel in loaded.channels}
    assert {name: bottle.dilution for name, bottle in bottles.items()} == {
        "House base 7": 0.5,
        "Vanillin": 0.1,
    }
    assert ("sku", "=1+1") in bottles["House base 7"].extra
    assert attar.levels("smoke", loaded).coverage > 0.9


def test_spare_channels_go_to_smells_in_general():
    plan = attar.rack(["lemon"], ["citral", "vanillin", "linalool", "calone"], channels=3)
    assert len(plan.channels) == 3 and plan.channels[0].name == "citral"
    assert "spare_channels" in [remark.code for remark in plan.remarks]


def test_without_scenes_a_rack_spans_the_families():
    shelf = ["geraniol", "citronellol", "nerol", "ethyl butyrate", "furfuryl mercaptan"]
    names = {loading.name for loading in attar.rack(None, shelf, channels=3).channels}
    assert {"ethyl butyrate", "furfuryl mercaptan"} < names


@pytest.mark.parametrize(
    ("scenes", "channels", "message"),
    [
        (["rose"], 97, "1 to 96"),
        (["rose"], 0, "1 to 96"),
        ([""], 2, "1 to 500 scenes"),
        (["rose"] * 501, 2, "1 to 500 scenes"),
        (["quarterly figures"], 2, "No smell"),
    ],
)
def test_what_cannot_be_planned_is_refused(scenes, channels, message):
    with pytest.raises(attar.AttarError, match=message):
        attar.rack(scenes, channels=channels)
