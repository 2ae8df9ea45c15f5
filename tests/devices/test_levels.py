"""Briefs to levels."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import attar

WORDS = st.lists(
    st.sampled_from(["coffee", "rose", "vanilla", "smoke", "lemon", "grass", "mint"]),
    min_size=1,
    max_size=3,
    unique=True,
)


def opened(levels):
    return {channel: level for channel, level in levels.items() if level}


def rows(*bottles):
    return [
        {"channel": at, "name": name, "dilution": dilution, "normal level": normal}
        for at, (name, dilution, normal) in enumerate(bottles, 1)
    ]


def test_every_channel_has_a_level_in_order(rack):
    frame = attar.levels("coffee and roses", rack)
    assert list(frame.levels) == ["1", "2", "3", "4", "5", "6", "10", "11"]
    assert list(opened(frame.levels)) == ["1", "2"]
    assert 0.1 < frame.levels["1"] / frame.levels["2"] < 10


@pytest.mark.parametrize("dilution", [100, 1, 0.05, 0.001])
def test_loudness_raises_the_level_at_any_dilution(dilution):
    loaded = attar.load_rack(rows(("furfuryl mercaptan", dilution, None)))
    frames = [attar.levels("coffee", loaded, loudness=asked) for asked in (-1, 0, 1)]
    faint, normal, loud = (frame.levels["1"] for frame in frames)
    assert 0.01 <= faint < normal < loud <= 1
    assert frames[0].intensity < frames[2].intensity


def test_the_words_set_the_loudness(rack):
    texts = ("faint coffee", "coffee", "overpowering coffee")
    faint, normal, loud = (attar.levels(text, rack).levels["1"] for text in texts)
    assert faint < normal < loud
    assert attar.find(texts[2], rack.palette).results[0].levels["1"] == loud


def test_a_weaker_bottle_opens_wider():
    strong, weak = (
        attar.levels("lemon", rows(("citral", dilution, None))).levels["1"] for dilution in (20, 10)
    )
    assert weak == pytest.approx(2 * strong, rel=1e-3)


@pytest.mark.parametrize("cell", [0.4, "0,4", "40%"])
def test_a_calibrated_channel_plays_at_its_normal_level(cell):
    assert attar.levels("lemon", rows(("citral", 10, cell))).levels == {"1": 0.4}


@pytest.mark.parametrize("cell", ["loud", 0, 40, "nan"])
def test_a_bad_calibration_is_refused(cell):
    with pytest.raises(attar.AttarError, match="normal level is above 0"):
        attar.load_rack(rows(("citral", 10, cell)))


def test_one_odorant_on_two_channels_uses_the_one_that_reaches():
    loaded = attar.load_rack(rows(("citral", 100, 0.02), ("citral", 2, 1)))
    for loudness, channel, dilution in ((-1, 2, 2), (1, 1, 100)):
        assert list(opened(attar.levels("lemon", loaded, loudness=loudness).levels)) == [
            f"{channel}"
        ]
        (line,) = attar.find("lemon", loaded.palette, loudness=loudness).results[0].lines
        assert (line.channel, line.bottle.dilution) == (channel, dilution)


@settings(max_examples=20)
@given(WORDS, st.floats(0, 0.5), st.integers(1, 4), st.floats(-1, 1))
def test_levels_keep_within_the_valves(rack, words, min_duty, max_open, loudness):
    valves = {"min_duty": min_duty, "max_open": max_open, "loudness": loudness, "silence_below": 0}
    text = " and ".join(words)
    results = attar.find(text, rack.palette, top=3, **valves).results
    for answer in (attar.levels(text, rack, **valves), *results):
        assert 1 <= len(opened(answer.levels)) <= max_open
        assert all(min_duty <= level <= 1 for level in opened(answer.levels).values())


@settings(max_examples=20)
@given(WORDS)
def test_the_quick_blend_is_about_as_good_as_finds_best(rack, words):
    text = " and ".join(words)
    best = attar.find(text, rack.palette).results[0].score
    assert best - 0.03 < attar.levels(text, rack).score < best + 1e-4


def test_what_the_rack_cannot_make_is_silence(rack):
    frame = attar.levels("sea breeze", rack)  # the Calone is a spare, on no channel
    assert frame.silent and [remark.code for remark in frame.remarks] == ["silenced"]
    assert not attar.levels("sea breeze", rack, silence_below=0).silent
    assert not opened(attar.find("sea breeze", rack.palette, silence_below=0.3).results[0].levels)


@pytest.mark.parametrize("text", ["", "silence", "quarterly figures", "rose " * 2000])
def test_a_line_without_a_smell_is_silence(rack, text):
    assert attar.levels(text, rack).silent


def test_a_refused_material_stays_shut(rack):
    assert attar.levels("vanilla and smoke", rack).levels["4"]
    assert not attar.levels("vanilla and smoke, without guaiacol", rack).levels["4"]


def test_found_materials_have_their_channel_and_level(rack_file):
    for result in attar.find("vanilla and smoke", rack_file).to_dict()["results"]:
        listed = {str(line["channel"]): line["level"] for line in result["materials"]}
        assert listed == opened(result["levels"])
    assert "level" not in attar.find("rose").to_dict()["results"][0]["materials"][0]


def test_a_badly_diluted_channel_is_named():
    (remark,) = attar.load_rack(
        rows(("furfuryl mercaptan", 100, None), ("citral", 10, None))
    ).remarks
    assert (remark.code, remark.fields["channel"]) == ("channel_too_strong", "1")
    assert remark.fields["percent"] < 1


def test_a_channel_that_cannot_be_used_is_named_and_stays_shut():
    loaded = attar.load_rack(rows(("xyzzy 9", 1, 1), ("musk ambrette", 1, 1), ("citral", 10, None)))
    shut = [one.fields["channel"] for one in loaded.remarks if one.code == "channel_shut"]
    assert shut == ["1", "2"]
    assert list(opened(attar.levels("musk", loaded, silence_below=0).levels)) == ["3"]


def test_a_shared_channel_stops_a_display_but_not_a_search():
    shelf = [{"name": name, "channel": "online"} for name in ("citral", "vanillin")]
    with pytest.raises(attar.AttarError, match="both on channel online"):
        attar.load_rack(shelf)
    findings = attar.find("lemon", shelf)
    assert findings.results[0].levels is None
    assert "not_a_rack" in [remark.code for remark in findings.remarks]


@pytest.mark.parametrize("bad", [{"min_duty": 2}, {"max_open": 0}, {"loudness": float("nan")}])
def test_options_out_of_range_are_refused(rack, bad):
    with pytest.raises(attar.AttarError, match="runs from"):
        attar.levels("rose", rack, **bad)
