"""What the words around a brief's subject do to its formula."""

from collections import Counter

import pytest

import attar
from attar.materials.table import starters

WITH_ABSOLUTE = attar.prepare([*(entry.name for entry in starters()), "Jasmine absolute"])


def doses(text):
    lines = attar.compose(text, WITH_ABSOLUTE, top=1).results[0].lines
    return Counter({line.material.entry: line.active_percent for line in lines})


@pytest.mark.parametrize("text", ["a lemony, waxy magnolia", "frankincense, dry and lemony"])
def test_an_adjective_only_colours_its_subject_wherever_it_stands(text):
    assert 0 < doses(text)["Lemon oil"] < 10


def test_an_adjective_does_not_turn_down_the_note_that_it_describes():
    plain = "bergamot opening, jasmine heart, sandalwood drydown"
    assert doses(f"bright {plain}")["Bergamot oil FCF"] > 0.7 * doses(plain)["Bergamot oil FCF"]


def test_an_adjective_chooses_a_style_from_a_distance():
    assert doses("dirty vintage musk")["Indole"] > 0 == doses("vintage musk")["Indole"]


def test_a_tree_in_flower_has_its_own_blossom():
    assert doses("a lemon tree in flower")["Methyl anthranilate"] > 0


def test_a_place_does_not_outweigh_the_things_that_are_named_in_it():
    street = doses("a street: jasmine garlands and incense sticks")
    assert street["Benzyl acetate"] > 5
    assert street["Guaiacol"] < 0.1


@pytest.mark.parametrize(
    ("text", "has_it"),
    [
        ("jasmine", True),
        ("jasmine for a soap", False),
        ("a cheap jasmine", False),
        ("jasmine absolute, for a soap", True),
    ],
)
def test_a_soap_or_a_cheap_formula_has_no_absolute_that_was_not_asked_for(text, has_it):
    assert (doses(text)["Jasmine absolute"] > 0) == has_it


@pytest.mark.parametrize("family", ["fougere", "chypre", "attar", "unisex"])
def test_no_guess_at_an_occasion_outweighs_a_named_family(family):
    notes = attar.parse(f"sweet modern {family} for clubbing, has to project").target.notes
    assert max(notes, key=lambda note: note.weight).accord.startswith(family)


def test_a_smell_that_several_passing_words_imply_is_heard():
    assert doses("dry sand, sagebrush and a distant mesquite fire")["Guaiacwood oil"] > 0


def test_no_bottle_is_advised_for_a_refused_smell():
    advised = attar.compose("solar floral, no coconut", WITH_ABSOLUTE).to_buy
    assert "gamma-Octalactone" not in [purchase.name for purchase in advised]


def test_no_guess_outweighs_an_accord_that_is_named_in_full():
    assert doses("old-fashioned bay rum aftershave")["Lime oil distilled"] > 3


def test_a_sort_of_thing_is_the_sort_that_the_brief_names():
    assert doses("zen temple garden, wet moss and bamboo")["Citronellol"] < 2


def test_a_text_that_opens_under_a_tree_is_about_the_tree():
    assert doses("under a fig tree on a Greek island, sea breeze")["Stemone"] > 1


def test_no_guess_outweighs_a_named_note():
    assert doses("spicy carnation floral like L'Air du Temps")["Eugenol"] > 5
