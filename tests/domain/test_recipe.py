import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attar import AttarError, Bottle, Material, Portion, Premix, Recipe

BOTTLES = (Bottle("Rose base", price=0.4), Bottle("Rose 10%", 10, "DPG", extra=(("drawer", "2"),)))
ROSE = Material("own:rose base", "Rose base", "base", notes=("rose",), bottles=BOTTLES)
ETHANOL = Material("CCO", "Ethanol", "solvent", "CCO", ("64-17-5",), "Ethanol")

amounts = st.floats(1e-3, 1e3)
marks = {
    "pinned": st.booleans(),
    "stage": st.sampled_from([None, "top", "base"]),
    "reason": st.none() | st.text(max_size=5),
}
portions = st.builds(
    Portion,
    st.sampled_from([ROSE, ETHANOL]),
    st.sampled_from(BOTTLES),
    amounts,
    st.sampled_from([None, BOTTLES[0]]),
    **marks,
)


def recipes_of(lines):
    return st.builds(Recipe, st.lists(lines, min_size=1, max_size=3), st.text(max_size=5))


recipes = recipes_of(
    st.recursive(portions, lambda lines: st.builds(Premix, recipes_of(lines), amounts, **marks))
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(recipes)
def test_a_recipe_survives_json_and_flattening(recipe):
    assert Recipe.from_dict(json.loads(json.dumps(recipe.to_dict()))) == recipe
    flat = recipe.flattened()
    assert flat.total == pytest.approx(recipe.total)
    assert len({(line.material, line.bottle) for line in flat.lines}) == len(flat.lines)


def test_a_premix_opens_in_proportion_and_passes_on_its_marks():
    accord = Recipe([Portion(ROSE, BOTTLES[0], 3), Portion(ETHANOL, Bottle("Ethanol"), 1)])
    whole = Recipe([Premix(accord, 8, stage="heart"), Portion(ROSE, BOTTLES[0], 1)])
    assert [(line.name, line.amount, line.stage) for line in whole.flattened().lines] == [
        ("Rose base", 7, "heart"),
        ("Ethanol", 2, "heart"),
    ]


@pytest.mark.parametrize("stored", [[], {}, {"lines": [{"amount": 1}]}])
def test_damaged_json_is_refused(stored):
    with pytest.raises(AttarError, match="Not a stored recipe"):
        Recipe.from_dict(stored)
