import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.language.chips import Correction, chips_of, corrected

TEXT = "a long-lasting perfume: bergamot on top, a rose heart, oakmoss in the base, no vanilla"
NOTES = st.sampled_from(["bergamot", "rose", "oakmoss", "vanilla", "fig", "smoky", "hedione"])
PLACES = st.sampled_from(["lead", "ambient", "absent", "top", "heart", "base", "none"])


def fixed(text, *pairs):
    return corrected(attar.parse(text), [Correction(*pair) for pair in pairs])


def test_every_note_refusal_and_goal_is_a_chip():
    assert {chip.name: chip.place for chip in chips_of(attar.parse(TEXT))} == {
        "bergamot": "top",
        "rose": "heart",
        "oakmoss": "base",
        "vanilla": "absent",
        "long-lasting": "goal",
    }


@given(st.lists(st.builds(Correction, NOTES, PLACES), min_size=1, max_size=5))
def test_the_last_correction_always_holds(corrections):
    note, place = corrections[-1]
    places = [chip.place for chip in chips_of(attar.parse(TEXT), corrections) if chip.name == note]
    assert places == ([] if place == "none" else [place])


def test_a_correction_changes_nothing_else():
    before, after = attar.parse(TEXT), fixed(TEXT, ("rose", "base"))
    assert "rose" in after.stages.base and not after.stages.heart
    assert (after.target.tenacity, after.absent) == (before.target.tenacity, before.absent)
    assert after.materials == before.materials
    freed = fixed(TEXT, ("vanilla", "none"), ("long-lasting", "none"), ("oakmoss", "none")).target
    assert (freed.absent, freed.refused_materials, freed.tenacity) == ((), (), 0)
    assert "Oakmoss absolute" not in freed.wanted_materials


def test_a_thing_keeps_out_itself_and_not_its_family():
    brief = fixed("lemon and rose", ("lime", "absent"))
    assert (brief.lead, brief.absent) == (("lemon", "rose"), ())
    assert "Lime oil distilled" in brief.materials.refused


@pytest.mark.parametrize("pair", [("qzxv", "top"), ("mint qzxv", "absent"), ("rose", "none")])
def test_unknown_words_and_an_emptied_brief_are_refused(pair):
    with pytest.raises(attar.AttarError, match=r"qzxv|no smell left"):
        fixed("rose", pair)
