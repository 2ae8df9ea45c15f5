import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.domain.brief import MAX_BRIEF_CHARACTERS, Reading
from attar.domain.descriptors import DESCRIPTORS
from attar.language.cues import CUES
from attar.language.parser import not_understood_error, notes_in, parse
from attar.support.errors import AttarError

descriptors = st.sampled_from(DESCRIPTORS)


def test_every_descriptor_reads_as_itself():
    assert [parse(name).lead[0] for name in DESCRIPTORS] == list(DESCRIPTORS)


@pytest.mark.parametrize(
    ("text", "first", "absent"),
    [
        ("a rose-free floral", "floral", "rose"),
        ("rose- and musk-free leather", "leathery", "rose musk"),
        ("coffee, hold the sugar", "coffee", "sweet"),
        ("honey minus the smoke", "honey", "smoky"),
        ("cedar instead of sandalwood", "cedar", "sandalwood"),
        ("instead of vanilla, caramel", "caramellic", "vanilla"),
        ("I can't stand musk. Citrus please", "citrus", "musk"),
        ("musk I can't stand, but I adore pear", "pear", "musk"),
        ("jasmine, but lavender gives me a headache", "jasmin", "lavender"),
        ("unsweetened cocoa", "cocoa", "sweet"),
        ("smokeless tobacco", "tobacco", "smoky"),
        ("green, no flowers, fruit or sugar", "green", "floral fruity sweet"),
        ("woody, neither sweet nor floral", "woody", "sweet floral"),
        ("no vanilla, just smoke", "smoky", "vanilla"),
        ("not floral, woody", "woody", "floral"),
        ("vanilla but not too sweet", "vanilla", "sweet"),
        ("a not-too-sweet vanilla", "vanilla", "sweet"),
        ("spicy without a trace of clove", "spicy", "clove"),
        ("tropical, leave the coconut out", "tropical", "coconut"),
        ("no flowers except rose", "rose", "floral"),
        ("lemon but not orange", "lemon", "orange"),
        ("+rose +musk -vanilla", "rose", "vanilla"),
        ("wood+smoke-sweet", "woody", "sweet"),
        ("not just rose but also jasmine", "rose", ""),
        ("don't skip the rose", "rose", ""),
        ("nothing but roses", "rose", ""),
        ("there's nothing like fresh bread", "bready", ""),
        ("nothing too heavy, just lemon", "lemon", ""),
        ("- rose\n- musk", "rose", ""),
        ("lemon and lots of mint", "mint", ""),
        ("instead of musk let's try vetiver", "vetiver", "musk"),
        ("Roses give my son headaches so leave them out. He likes pears.", "pear", "rose"),
        ("it isn't summer without peaches", "peach", ""),
        ("I can't live without tea", "tea", ""),
        ("no-fuss vetiver", "vetiver", ""),
        ("tea, and don't bother with the mint", "tea", "mint"),
        ("violet is too prim, go with pear", "pear", "violet"),
        ("pear, yes; musk, no", "pear", "musk"),
    ],
)
def test_scope(text, first, absent):
    brief = parse(text)
    assert (brief.lead[0], brief.absent) == (first, tuple(absent.split()))


@pytest.mark.parametrize(
    "text",
    [
        "rose with a hint of mint",
        "a hint of mint on top of lots of rose",
        "rose with a minty undertone",
        "rose, mint in the background",
        "rose over a base of mint",
        "slightly minty rose",
        "a base of mint with rose",
        "on a base of mint, a big rose",
        "mint (just a touch) and rose",
        "rose and mint, but keep the mint subtle",
        "90% rose 10% mint",
    ],
)
def test_a_background_note_never_leads(text):
    brief = parse(text)
    assert (brief.lead, brief.ambient) == (("rose",), ("mint",))


def test_a_background_note_leads_when_it_is_alone():
    assert parse("a hint of mint").lead == ("mint",)


def test_each_thing_leads_before_any_has_a_second_note():
    assert set(parse("an old library, coffee and a campfire").lead) == {"musty", "coffee", "smoky"}


def test_an_exclusion_removes_implied_notes_and_family_members():
    assert "smoky" not in parse("a campfire without the smoke").lead
    brief = parse("crème brûlée, nothing sweet")
    assert brief.lead[0] == "caramellic"
    assert {"vanilla", "sweet"}.isdisjoint(brief.lead + brief.ambient)


def test_a_refused_thing_spares_the_family_of_a_wanted_one():
    assert "citrus" not in parse("lemon but no lime").absent


@pytest.mark.parametrize(
    ("text", "lead"),
    [
        ("lavendar and vanila", ("lavender", "vanilla")),
        ("SMOKEY LEATHR!!!", ("leathery", "smoky")),
        ("sweeeet", ("sweet",)),
        ("sandal wood", ("sandalwood",)),
        ("sulphurous", ("sulfurous",)),
        ("🌹🍋", ("rose", "lemon")),
    ],
)
def test_messy_text(text, lead):
    assert parse(text).lead == lead


@pytest.mark.parametrize(
    "text",
    [
        "a green door",
        "the stock market rose",
        "that's sweet of you",
        "quarterly tax report",
        "how do I reset my apple password",
        "asdfgh qwerty",
        "mint condition",
        "",
    ],
)
def test_no_smell_is_invented(text):
    assert parse(text).lead == ()


def test_an_english_word_is_never_taken_for_a_typo():
    assert "lemon" not in parse("lemming").lead


def test_readings_and_ignored_words_are_as_typed():
    brief = parse("Vanila for Zbigniew, no Roses")
    assert brief.readings == (
        Reading("Vanila", "lead", ("vanilla",), "spelling"),
        Reading("Roses", "absent", ("rose",), "lexicon"),
    )
    assert brief.ignored == ("Zbigniew",)


def test_the_model_reads_a_word_that_the_lexicon_lacks():
    assert parse("the smell of combustion", learned=False).lead == ()
    brief = parse("the smell of combustion")
    assert brief.lead[0] in ("smoky", "burnt")
    assert brief.readings[0].source == "model"


@pytest.mark.parametrize(
    ("text", "leads"),
    [
        ("the deckhands have been hosing down the catch", "fishy marine"),
        ("my uncle relining the brakes in his overalls", "oily gassy metallic burnt"),
    ],
)
def test_the_model_reads_a_scene_from_all_its_words(text, leads):
    brief = parse(text)
    assert brief.lead[0] in leads.split()
    assert max(brief.target.notes, key=lambda note: note.weight).descriptors[0] == brief.lead[0]


def test_a_scene_obeys_its_refusals_and_a_named_note_outvotes_the_model():
    brief = parse("the deckhands hosing down the catch, nothing fishy")
    assert brief.absent == ("fishy",)
    assert all("fishy" not in note.descriptors for note in brief.target.notes)
    assert parse("vanilla for my brother the mechanic").lead[0] == "vanilla"


def test_known_words_load_nothing_heavy():
    code = (
        "import sys; from attar.language.parser import parse; parse('rose, nothing sweet');"
        "parse('Top: pink pepper. Base: oud, hedione, no limonene');"
        "assert not {'numpy', 'rapidfuzz', 'httpx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("text", "says"),
    [(" ", "empty"), ("no vanilla", "only what to leave out"), ("tax report", "No smell")],
)
def test_refusals_name_the_cause(text, says):
    assert says in str(not_understood_error(text, parse(text)))


def test_a_long_text_is_refused():
    with pytest.raises(AttarError, match="limit is 5,000"):
        parse("x" * (MAX_BRIEF_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("cell", "notes"),
    [
        ("smoky, leather", ("smoky", "leathery")),
        ("woody, not sweet", ("woody",)),
        ("powerful, green", ("green",)),
        ("Rose accord", ("rose",)),
        ("reorder in May", ()),
        ("keep dry", ()),
        ("amber bottle", ()),
        ("kept in the garage", ()),
        ("House base 7", ()),
    ],
)
def test_notes_in_a_cell(cell, notes):
    assert notes_in(cell) == notes


@given(descriptors, descriptors)
def test_only_what_is_refused_is_absent(wanted, other):
    assert parse(f"{wanted} and {other}").absent == ()
    brief = parse(f"{wanted} but not {other}")
    assert brief.lead[0] == wanted
    assert (other in brief.absent) == (other != wanted)


@given(st.lists(st.sampled_from(sorted(CUES)) | descriptors | st.text(max_size=4), max_size=12))
def test_any_text_gives_a_consistent_brief(parts):
    for text in (" ".join(parts), "".join(parts)):
        brief = parse(text)
        assert brief.lead or not brief.ambient
        assert set(notes_in(text)) <= set(DESCRIPTORS)


def test_a_place_outranks_the_hour_and_a_purpose_stays_behind():
    assert parse("a cold morning at the stables").lead[0] == "animal"
    assert parse("vanilla for summer nights").lead == ("vanilla",)


@pytest.mark.parametrize(
    ("text", "leads", "never"),
    [
        ("fig leaves in the sun", "green", "warm"),
        ("a moonlit garden", "floral", "cooling"),
        ("blackberries in late summer", "berry", "fresh"),
        ("mountain air", "ozone", "fresh"),
        ("a victorian apothecary", "herbal", "violet"),
        ("summer in tuscany", "herbal", "fresh"),
        ("a painter's loft", "terpenic", "musty"),
        ("sunset over the lavender fields", "lavender", "amber"),
        ("the crypt under the abbey", "musty", "smoky"),
    ],
)
def test_the_thing_leads_and_not_its_circumstances(text, leads, never):
    lead = parse(text).lead
    assert lead[0] == leads
    assert never not in lead


def test_a_vague_note_leads_when_it_is_named_or_alone():
    assert parse("woody and dry").lead == ("woody", "dry")
    assert parse("a desert").lead == ("dry",)


@pytest.mark.parametrize(
    ("held", "alone"),
    [
        ("a tin of sweets", "sweets"),
        ("a wooden bowl full of peaches", "peaches"),
        ("a cloud of vanilla", "vanilla"),
    ],
)
def test_a_container_adds_nothing(held, alone):
    assert (parse(held).lead, parse(held).ambient) == (parse(alone).lead, parse(alone).ambient)


@pytest.mark.parametrize(
    "text", ["black coffee", "green apple", "rhubarb", "tart raspberry", "bitter cocoa", "chili"]
)
def test_a_taste_is_not_asked_for_as_a_smell(text):
    brief = parse(text)
    assert brief.lead
    assert {"bitter", "sour", "pungent"}.isdisjoint(brief.lead + brief.ambient)


@pytest.mark.parametrize(
    "text", ["an empty theatre", "a dentist appointment", "steampunk airship", "the 70s"]
)
def test_a_bare_scene_is_on_topic(text):
    assert parse(text).lead


@pytest.mark.parametrize(
    ("messy", "clean"),
    [
        ("roseandoud", "rose and oud"),
        ("freshcutgrass", "fresh cut grass"),
        ("wetdog", "wet dog"),
        ("l a v e n d e r", "lavender"),
        ("v4nilla", "vanilla"),
        ("ROSESSSS", "roses"),
        ("insence", "incense"),
        ("rose❌ lemon✅", "lemon, no rose"),
        ("lemon ❌rose", "lemon, no rose"),
    ],
)
def test_messy_text_reads_as_the_clean_text(messy, clean):
    got, expected = parse(messy), parse(clean)
    assert (got.lead, got.absent) == (expected.lead, expected.absent)


@pytest.mark.parametrize(
    "text",
    [
        "the grass is always greener",
        "raspberry pi won't boot",
        "how to bake bread",
        "send me the invoice for the flowers",
        "she is a teacher",
    ],
)
def test_sayings_and_errands_are_not_smells(text):
    assert parse(text).lead == ()


def test_a_saying_or_a_question_can_still_be_a_brief():
    assert parse("the smell of spilled milk").lead[0] == "milky"
    assert parse("how do i get leather and tobacco").lead == ("leathery", "tobacco")


@pytest.mark.parametrize(
    ("text", "kept", "absent"),
    [
        ("less sweet vanilla, more woody", "vanilla", "sweet"),
        ("cedar with not too smoky leather", "leathery", "smoky"),
        ("bergamot, not too sweet or powdery iris", "orris", "sweet powdery"),
        ("musk and non-powdery iris", "orris", "powdery"),
        ("not too dirty musk", "musk", "animal"),
        ("a less metallic rose", "rose", "metallic"),
        ("tone down the sweetness of the vanilla", "vanilla", "sweet"),
        ("I don't want the rose to be too sweet", "rose", "sweet"),
        ("low-indole jasmine", "jasmin", "animal"),
        ("de-sweetened honey", "honey", "sweet"),
        ("gourmand but not cloying", "vanilla", "sweet"),
        ("tuberose, not too indolic", "jasmin", "animal"),
        ("less indolic jasmine, more pear", "jasmin", "animal"),
        ("don't make the jasmine too indolic", "jasmin", "animal"),
        ("floral, not indolic", "floral", "animal"),
        ("floral, no white flowers", "floral", "jasmin"),
        ("oud without the barnyard", "woody", "animal"),
        ("violet leaf, not violet flower", "leafy", "violet"),
    ],
)
def test_a_partial_refusal_spares_what_is_wanted(text, kept, absent):
    brief = parse(text)
    assert kept in brief.lead + brief.ambient
    assert brief.absent == tuple(absent.split())


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("leather, no burnt rubber", "burnt sulfurous"),
        ("woody, not sweet vanilla", "sweet vanilla"),
        ("rose, not too much sweet vanilla", "sweet vanilla"),
        ("rose, not too sweet or vanilla", "sweet vanilla"),
        ("less green tea, more lemon", "tea"),
        ("cedar, none of the sweetness of vanilla", "sweet vanilla"),
    ],
)
def test_a_whole_thing_can_still_be_refused(text, absent):
    assert parse(text).absent == tuple(absent.split())


@pytest.mark.parametrize("text", ["amber, warm and resinous", "oriental amber", "a warm amber"])
def test_a_resinous_amber_is_balsam_and_vanilla(text):
    brief = parse(text)
    assert {"amber", "balsamic", "vanilla"} <= {*brief.lead, *brief.ambient}


def test_amber_alone_is_the_descriptor():
    assert (parse("amber").ambient, notes_in("amber, warm")) == ((), ("amber", "warm"))
