from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import attar

SHELF = attar.prepare(
    ["Geraniol", "Vanillin", "Citral", "Hedione", "Geosmin 0.1%", "Skatole", "Galaxolide", "DPG"]
)
NAMES = [material.name for material in SHELF.shelf.materials]


def recipe_of(**amounts):
    return attar.blend(amounts, SHELF)[0].recipe


def amounts_of(recipe):
    return {line.name: line.amount for line in recipe.lines}


START = attar.pin(recipe_of(Geraniol=6, Vanillin=3, Citral=1), "citral")

positions, names = st.integers(0, 3), st.sampled_from(NAMES)
edits = st.one_of(
    st.tuples(st.just(attar.set_percent), positions, st.floats(0.01, 120)),
    st.tuples(st.just(attar.pin), positions),
    st.tuples(st.just(attar.remove), positions),
    st.tuples(st.just(attar.add), names, st.just(SHELF)),
    st.tuples(st.just(attar.swap), positions, names, st.just(SHELF)),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(edits, max_size=6))
def test_pins_and_the_total_hold_and_no_line_is_crushed(steps):
    recipe = START
    for edit, *arguments in steps:
        before = recipe
        with suppress(attar.AttarError):
            recipe = edit(recipe, *arguments)
        assert recipe.total == pytest.approx(10)
        after = amounts_of(recipe)
        for line in (line for line in before.lines if line.name in after):
            if line.pinned:
                assert after[line.name] == line.amount
            elif edit in (attar.add, attar.swap):
                assert after[line.name] >= 0.4999 * line.amount


def test_the_free_lines_make_room_in_proportion():
    assert amounts_of(attar.set_percent(START, "vanillin", 50)) == pytest.approx(
        {"Geraniol": 4, "Vanillin": 5, "Citral": 1}
    )
    assert amounts_of(attar.add(START, "hedione", SHELF, percent=30)) == pytest.approx(
        {"Geraniol": 4, "Vanillin": 2, "Citral": 1, "Hedione": 3}
    )
    assert amounts_of(attar.scale(START, 50)) == {"Geraniol": 30, "Vanillin": 15, "Citral": 5}


def test_a_swap_is_dosed_by_strength():
    assert amounts_of(attar.swap(START, "geraniol", "skatole", SHELF))["Skatole"] < 0.5


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda: attar.set_percent(START, "citral", 5), "pinned"),
        (lambda: attar.set_percent(START, 0, 95), "under 90%"),
        (lambda: attar.remove(attar.pin(START, 0), 1), "unpin"),
        (lambda: attar.remove(START, "musk"), "No line is named"),
        (lambda: attar.add(START, "121-33-5", SHELF), "already"),
        (lambda: attar.add(START, "eugenol", SHELF), "not on the shelf"),
    ],
)
def test_an_impossible_edit_is_refused(edit, reason):
    with pytest.raises(attar.AttarError, match=reason):
        edit()


def test_rebalancing_follows_the_brief_and_leaves_pins_and_solvents():
    recipe = attar.pin(recipe_of(Geraniol=1, Vanillin=4, Citral=1, DPG=4), "citral")
    rosy = attar.rebalance(recipe, "rose", SHELF)
    assert [amounts_of(rosy)[name] for name in ("Citral", "DPG")] == [1, 4]
    assert rosy.total == pytest.approx(10)
    assert SHELF.analyse(rosy).profile["rose"] > SHELF.analyse(recipe).profile["rose"] + 0.1
    limited = attar.rebalance(recipe_of(Citral=5, Hedione=5), "lemon", use="4", strength=20)
    assert attar.blend(limited)[0].limits.levels["4"].percent >= 20
