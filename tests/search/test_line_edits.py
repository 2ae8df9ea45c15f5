from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.formula.worksheet import worksheet_of
from attar.search import line_edits


def recipe_of(amounts):
    return attar.read_recipe(amounts).recipe


@pytest.fixture(scope="module")
def palette():
    return attar.prepare()


@given(
    new=st.sampled_from(["osyrol", "geosmin 1% in DPG", "ethanol", "bergamot oil"]),
    amount=st.floats(0.001, 200),
    keep_total=st.booleans(),
)
def test_no_edit_moves_a_pin_and_in_grams_none_moves_another_line(palette, new, amount, keep_total):
    recipe = attar.pin(recipe_of({"citral": 10, "hedione": 60, "vanillin": 30}), 0)
    line, how = recipe_of({new: amount}).lines[0], {"keep_total": keep_total}
    edited = [
        line_edits.set_amount(recipe, 2, amount, clamp=True, **how),
        line_edits.add_line(recipe, line, palette, usual=True, **how),
        line_edits.swap_line(recipe, 2, line, palette, **how),
        line_edits.remove_line(recipe, 2, **how),
    ]
    with suppress(attar.AttarError):  # it may not fit
        edited.append(line_edits.add_line(recipe, line, palette, usual=False, **how))
    for each in edited:
        assert each.lines[0] == recipe.lines[0]
        assert each.total == pytest.approx(100) if keep_total else each.lines[1].amount == 60


@pytest.mark.parametrize(("keep_dose", "amount"), [(True, 20), (False, 2)])
def test_another_dilution_renames_the_bottle(keep_dose, amount):
    recipe = recipe_of({"Ambroxan 10% in DPG": 2, "hedione": 8})
    line = line_edits.dilute_line(recipe, 0, 1, "TEC", keep_total=False, keep_dose=keep_dose).lines[
        0
    ]
    assert (line.name, line.bottle.dilution, line.bottle.solvent) == ("Ambroxan", 1, "TEC")
    assert line.amount == pytest.approx(amount)


def test_a_broken_limit_marks_every_line_that_brings_it_even_inside_an_accord(palette):
    accord = attar.Recipe(recipe_of({"clove bud oil": 1, "linalool": 1}).lines, "Spice")
    lines = (*recipe_of({"eugenol": 20, "hedione": 40}).lines, attar.Premix(accord, 40))
    sheet = worksheet_of(palette.analyse(attar.Recipe(lines), attar.product_for("4", 20)))
    assert [any("Eugenol" in x for x in line.alerts) for line in sheet.lines] == [True, False, True]
    assert [line.percent for line in sheet.lines] == pytest.approx([20, 40, 40])
    assert sum(sheet.stage_percents.values()) == pytest.approx(100)
