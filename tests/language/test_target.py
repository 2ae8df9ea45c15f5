import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.accords.library import load_library
from attar.domain.brief import MAX_BRIEF_CHARACTERS
from attar.language.cues import CUES
from attar.language.parser import parse

NOTES = ["bergamot", "pink pepper", "fig leaf", "iris", "tuberose", "oud", "tonka bean", "sea salt"]


def weights(text):
    return {note.name: note.weight for note in parse(text).target.notes}


def stages(text):
    notes = [note for note in parse(text).target.notes if note.weight == 1]
    return [[n.name for n in notes if n.stage == stage] for stage in ("top", "heart", "base")]


@pytest.mark.parametrize(
    "text",
    [
        "Top: lemon, pear. Heart: rose. Base: cedar, musk",
        "top notes are lemon and pear; middle note is rose; base notes are cedar and musk.",
        "bright lemon and pear opening, rose heart, cedar and musk drydown",
        "Opens with lemon and pear, then a floral heart of rose, drying down to cedar and musk.",
        "TOP\n- lemon\n- pear\nHEART\n- rose\nBASE\n- cedar\n- musk",
        "top lemon pear heart rose base cedar musk",
        "lemon, pear up top, rose in the middle, cedar and musk in the base",
        "It starts with lemon and pear, followed by rose, resting on cedar and musk",
        "Head - lemon, pear | Heart - rose | Base - cedar, musk",
    ],
)
def test_a_pyramid_is_read_however_it_is_written(text):
    assert stages(text) == [["lemon", "pear"], ["rose"], ["cedar", "musk"]]
    brief = parse(text)
    assert brief.lead == ("lemon", "rose", "cedar")
    assert brief.to_dict()["stages"]["base"] == ["cedar", "musk"]
    assert brief.target.size == "perfume"


@pytest.mark.parametrize(
    "text", ["in the heart of a pine forest", "rose and musk", "a rose to last", "opening a book"]
)
def test_everyday_words_mark_no_stage(text):
    assert parse(text).stages == ((), (), ())


@given(st.permutations(NOTES), st.integers(1, 3), st.integers(4, 7))
def test_no_note_of_a_pyramid_is_lost(notes, first, second):
    parts = [notes[:first], notes[first:second], notes[second:]]
    text = "Top: {}. Heart: {}. Base: {}".format(*map(", ".join, parts))
    assert stages(text) == parts


def test_a_note_in_two_stages_is_two_notes_and_an_unknown_one_is_reported():
    brief = parse("Top: rose, zorblax. Base: rose, agarwood (oud)")
    assert [(note.accord, note.stage) for note in brief.target.notes] == [
        ("rose", "top"),
        ("rose", "base"),
        ("oud", "base"),
    ]
    assert [(r.code, r.fields["typed"]) for r in brief.remarks] == [("unknown_note", "zorblax")]


@pytest.mark.parametrize(
    ("text", "accords"),
    [
        ("oud and saffron", ["oud", "saffron"]),
        ("a fruity chypre", ["chypre / fruity"]),
        ("fig leaves", ["fig leaf"]),
        ("sicilian lemon", ["lemon"]),
        ("a beach bonfire", ["beach", "campfire"]),
        ("a feminine eau de toilette", ["feminine"]),
        ("a shower-gel fragrance", ["shower gel"]),
        ("an old library with leather chairs", ["library", "leather"]),
    ],
)
def test_a_thing_keeps_its_identity(text, accords):
    assert [note.accord for note in attar.parse(text).target.notes] == accords


def test_every_accord_is_found_by_its_own_name():
    library = load_library()
    lost = [
        name
        for name, accord in library.accords.items()
        if name == accord.subject
        if name not in {n.accord for n in parse(f"the smell of {name}", learned=False).target.notes}
    ]
    assert lost == []


def test_qualities_and_moods_stay_behind_named_things():
    assert weights("iris, cold and elegant") == {"iris": 1, "cold": 0.4, "elegant": 0.2}
    assert weights("rose 🍋") == {"rose": 1, "🍋": 1}


def test_adjectives_hints_and_stress_set_the_weights():
    assert weights("smoky vetiver, lots of rose and a hint of mint") == {
        "smoky": 0.4,
        "vetiver": 1,
        "rose": 2,
        "mint": 0.3,
    }


@pytest.mark.parametrize(
    "text",
    [
        "75% rose, 25% coffee",
        "rose 75%, coffee 25%",
        "coffee (25%) and rose",
        "three parts rose to one part coffee",
        "rose and coffee, 75/25",
        "rose and coffee 3:1",
    ],
)
def test_stated_shares(text):
    brief = parse(text)
    assert {n.name: n.share for n in brief.target.notes} == {"rose": 0.75, "coffee": 0.25}
    assert brief.lead == ("rose", "coffee")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("patchouli and rose", ["Patchouli oil"]),
        ("rose absolute", ["Rose absolute"]),
        ("Hedione HC with cis-3-hexenol", ["Hedione", "cis-3-Hexenol"]),
        ("β-ionone and 78-70-6", ["beta-Ionone", "Linalool"]),
        ("musk plus vanilla", []),
        ("pea soup", []),
    ],
)
def test_wanted_materials(text, wanted):
    assert parse(text).to_dict()["materials"] == {"wanted": wanted, "refused": []}


@pytest.mark.parametrize(
    ("text", "refused", "spared", "still_allowed"),
    [
        ("lemon without citral", ["Citral", "Neral"], "Citronellal", "lemon"),
        ("woody amber, no iso e super", ["Iso E Super"], "Vertofix", "woody"),
        ("citrus, no limonene", ["d-Limonene", "l-Limonene"], "Lemon oil", "orange"),
        ("mint, no l-carvone", ["l-Carvone"], "d-Carvone", "mint"),
        ("rose, no patchouli", ["Patchouli oil", "Patchouli heart"], "Vetiver oil", "woody"),
        ("rose, no agarwood", ["Oud oil", "Oud base"], "Guaiacwood oil", "woody"),
        ("rose, no rose absolute", ["Rose absolute"], "Rose oil", "rose"),
        ("pink pepper, no black pepper", ["Black pepper oil"], "Pink pepper oil", "spicy"),
        ("rose, no (E)-2-decenal", ["trans-2-Decenal"], "Aldehyde C-10", "fatty"),
        ("rose, no Galaxolide", ["Galaxolide"], "Habanolide", "musk"),
        ("jasmine, no salicylates", ["Benzyl salicylate"], "Benzyl acetate", "floral"),
    ],
)
def test_a_refused_material_takes_its_grades_but_not_its_family(
    text, refused, spared, still_allowed
):
    brief = parse(text)
    assert {*refused} <= {*brief.materials.refused}
    assert spared not in brief.materials.refused
    assert still_allowed not in brief.absent
    assert "white musk" not in brief.target.refused_accords


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("rose, naturals only", "kinds", ("natural",)),
        ("an all-natural rose", "kinds", ("natural",)),
        ("rose with no synthetics", "kinds", ("natural",)),
        ("rose, no naturals", "kinds", ("chemical", "base")),
        ("a natural rose", "kinds", ()),
        ("long-lasting rose", "tenacity", 1),
        ("a rose that doesn't last", "tenacity", 1),
        ("a not too loud rose", "loudness", -1),
        ("a strong perfume of rose", "loudness", 1),
        ("strong rose", "loudness", 0.6),
        ("faint rose", "loudness", -0.7),
        ("rose with a hint of mint", "loudness", 0),
        ("rose with more lift", "lift", 1),
        ("rose, on a budget", "cost", -1),
        ("a rose accord", "size", "accord"),
        ("a rose perfume", "size", "perfume"),
        ("rose", "size", None),
    ],
)
def test_goals_leave_the_smell_alone(text, field, value):
    brief = parse(text)
    assert (getattr(brief.target, field), brief.lead[0], brief.absent) == (value, "rose", ())


@pytest.mark.parametrize(
    ("text", "product"),
    [
        ("citrus, for a candle", ("candle", 8)),
        ("a vanilla candle at 6%", ("candle", 6)),
        ("an iris eau de toilette", ("eau de toilette", 10)),
        ("lavender for soap", ("soap", 3)),
        ("lavender soap", None),
        ("a snuffed candle", None),
        ("it smells like shampoo", None),
        ("strawberries in cream", None),
        ("a classic cologne", None),
    ],
)
def test_a_product_is_set_only_where_it_is_the_use(text, product):
    named = parse(text).target.product
    assert (named and (named.name, named.strength_percent)) == product


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("less sweet", [("less", "sweet", 1)]),
        ("add a touch of smoke", [("add", "smoky", 0.5)]),
        ("the Calone is too loud", [("less", "marine", 1)]),
        ("I can't smell the iris", [("more", "orris", 1)]),
        ("make the rose a bit sweeter", [("more", "sweet", 0.5)]),
        ("much less vanilla and more cedar", [("less", "vanilla", 2), ("more", "cedar", 1)]),
        ("swap the cedar for vetiver", [("remove", "cedar", 1), ("add", "vetiver", 1)]),
        ("too much musk, not enough lemon", [("less", "musk", 1), ("more", "lemon", 1)]),
        ("fit for a candle", []),
        ("cheaper", []),
        ("cleaner and smoother", [("more", "clean", 1), ("less", "sharp", 1)]),
    ],
)
def test_wishes(text, wishes):
    target = attar.parse(text, strict=False).target
    assert [(w.action, w.note.descriptors[0], w.degree) for w in target.wishes] == wishes
    assert bool(target.refused_materials) == text.startswith("swap")


@pytest.mark.parametrize(
    "text",
    [
        "Rose ohne Vanille",
        "rose, pas de vanille",
        "rosa sin vainilla",
        "rosa senza vaniglia",
        "rose zonder vanille",
        "rose без vanilla",
    ],
)
def test_a_refusal_in_another_language_is_read(text):
    brief = parse(text)
    assert (brief.lead, brief.absent) == (("rose",), ("vanilla",))


@pytest.mark.parametrize("text", ["odio la vainilla", "je déteste la vanille", "rose 不要 vanilla"])
def test_a_foreign_text_that_is_partly_unread_is_refused_with_the_cause(text):
    with pytest.raises(attar.AttarError, match="reads English"):
        attar.parse(text)


def test_a_shops_description_is_an_ordinary_brief():
    blurb = "Poured by hand in our little studio, and sent out with a card from our founder. "
    text = (
        f"{blurb * 9}It opens with sparkling grapefruit and pink pepper. At its heart, peony and "
        f"rose unfold. The base of cedar and white musk lingers for hours. {blurb * 9}"
        "Vegan, cruelty-free and never tested on animals."
    )
    assert len(text.split()) > 300
    assert len(text) < MAX_BRIEF_CHARACTERS / 2
    assert stages(text) == [
        ["grapefruit", "pink pepper"],
        ["peony", "rose"],
        ["cedar", "white musk"],
    ]
    assert parse(text).absent == ()


def test_named_descriptors_reach_the_target():
    target = attar.parse("patchouli and rose", lead="lemon", absent="earthy").target
    assert [note.name for note in target.notes] == ["lemon", "rose"]
    assert (target.absent, target.wanted_materials) == (("earthy",), ())
    assert [note.weight for note in attar.Brief(("rose",), ("mint",)).target.notes] == [1, 0.3]


WORDS = [*NOTES, "rose", "smoky", "hedione", "chypre", "candle", "bakery", "top", "heart", "base"]
WORDS += ["60%", "0%", "2", "parts", "half", "(", ")", ":", ",", ".", "no", "too", "naturals"]


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(sorted(CUES)), max_size=12))
def test_any_text_gives_a_consistent_target(words):
    brief = parse(" ".join(words), learned=False)
    target = brief.target
    assert all(note.weight > 0 and note.descriptors for note in target.notes)
    assert {name for note in target.notes for name in note.descriptors}.isdisjoint(target.absent)
    assert {*target.wanted_materials}.isdisjoint(target.refused_materials)
    assert target.notes or not brief.lead


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Mojito on a rooftop on a summer night", "mojito"),
        ("oud in a Dubai shopping mall", "oud"),
        ("gin and tonic on the terrace", "gin and tonic"),
    ],
)
def test_a_named_subject_in_a_place_is_not_outvoted_by_the_model(text, subject):
    brief = parse(text)
    assert brief.lead[0] == parse(subject).lead[0]
    assert brief.target.notes[0].name == subject
    assert "model" not in {reading.source for reading in brief.readings}
