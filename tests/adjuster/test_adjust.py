from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import attar
from attar import AttarError, Premix, Recipe
from attar.benchmarks.adjust import broken_bounds

GOURMAND = {
    "Iso E Super": 280, "Ethylene brassylate": 170, "Hedione": 200, "Vanillin": 80,
    "Ethyl vanillin": 30, "Coumarin": 30, "Ethyl maltol": 20, "Linalool": 70,
    "Bergamot oil FCF": 50, "Benzoin resinoid": 40, "Sandalore": 30,
}  # fmt: skip
MUGUET = {
    "Lilial": 120, "Hedione": 200, "Phenethyl alcohol": 100, "Citronellol": 50, "Linalool": 80,
    "Calone 10%": 20, "Galaxolide": 150, "Iso E Super": 174, "Indole 10%": 6, "DPG": 100,
}  # fmt: skip


@pytest.fixture(scope="module")
def shelf():
    return attar.prepare()


def recipe(amounts):
    return attar.read_recipe(amounts).recipe


def amounts(result):
    return {line.name: line.amount for line in result.recipe.lines}


def codes(answer):
    return {remark.code for remark in answer.remarks}


def test_less_sweet_cuts_sweet_lines_and_leaves_the_rest_as_they_were(shelf):
    before = recipe(GOURMAND)
    best = attar.adjust(before, "less sweet", shelf).results[0]
    assert best.profile["sweet"] < 0.95 * shelf.predict(before).profile["sweet"]
    changed = {change.name: change for change in best.changes}
    assert changed.keys() <= {"Vanillin", "Ethyl vanillin", "Ethyl maltol", "Coumarin"}
    assert all(c.after <= 0.7 * c.before and c.reason and c.effect for c in changed.values())
    kept = [line for line in before.lines if line.name not in changed]
    assert [line for line in best.recipe.lines if line.name not in changed] == kept


def test_several_wishes_are_met_at_once(shelf):
    before = shelf.analyse(recipe(GOURMAND))
    answer = attar.adjust(before, "less sweet, more lift, lasts longer", shelf)
    assert not answer.unmet
    for result in answer.results:
        old, new = (x.timeline_at([0.05, 8]).strength for x in (before, result))
        assert (new > old).all()
        assert result.profile["sweet"] < before.profile["sweet"]
        assert result.kept_percent >= 70


def test_a_removed_material_has_stand_ins_that_keep_its_note(shelf):
    before = shelf.predict(recipe(MUGUET))
    results = attar.adjust(MUGUET, "without Lilial", shelf).results
    assert len({frozenset(amounts(result)) for result in results}) == len(results) > 1
    for result in results:
        assert "Lilial" not in amounts(result)
        assert result.profile["muguet"] > 0.6 * before.profile["muguet"]


def test_a_named_stand_in_takes_the_job(shelf):
    best = attar.adjust(MUGUET, "replace the Lilial with Bourgeonal", shelf, use="none").results[0]
    assert next(c.name for c in best.changes if c.action == "added") == "Bourgeonal"
    assert len(best.wishes) == 1


def test_a_line_that_is_too_loud_is_halved_and_the_solvent_keeps_the_total(shelf):
    best = attar.adjust(MUGUET, "the Calone is too loud", shelf).results[0]
    assert amounts(best) == MUGUET | {"Calone 10%": 10, "DPG": 110}


def test_a_named_line_is_cut_even_where_other_changes_dilute_it(shelf):
    best = attar.adjust(MUGUET, "the Calone is too loud, more lift, more rose", shelf).results[0]
    assert amounts(best)["Calone 10%"] < 15


def test_an_addition_comes_from_the_shelf_and_from_a_bottle_that_can_be_weighed():
    own = ["Hedione", "Birch tar oil rectified", "Birch tar oil rectified 10%", "Geraniol"]
    best = attar.adjust(GOURMAND, "add a touch of smoke", own).results[0]
    (added,) = best.changes
    assert (added.name, added.before) == ("Birch tar oil rectified 10%", 0)
    assert 0.1 < added.percent_after < 3


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("add some smoke", "Nothing on the shelf"),
        ("less Ambroxan", "holds no Ambroxan"),
        ("cheaper", "price"),
        ("more Vanillin", "pinned"),
        ("without Vanillin", "pinned"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(text, why):
    answer = attar.adjust(attar.pin(recipe(GOURMAND), "Vanillin"), text, ["Hedione", "Geraniol"])
    (remark,) = (remark for remark in answer.remarks if remark.code == "wish_unmet")
    assert why in remark.message
    assert (answer.results, len(answer.unmet)) == ((), 1)


def test_words_that_are_not_understood_are_named(shelf):
    with pytest.raises(AttarError, match="Not understood: zxqv"):
        attar.adjust(GOURMAND, "zxqv", shelf)
    answer = attar.adjust(GOURMAND, "less sweet, zxqv", shelf)
    assert answer.results
    assert "not_understood" in codes(answer)


def test_cheaper_takes_a_cheaper_bottle_or_a_stand_in():
    prices = {"Sandalwood oil": 9, "Sandalore": 0.3, "Hedione": 0.1, "Iso E Super": 0.1}
    own = [{"name": name, "price per g": price} for name, price in prices.items()]
    formula = {"Sandalwood oil": 10, "Hedione": 45, "Iso E Super": 45}
    best = attar.adjust(formula, "cheaper", own).results[0]
    assert best.cost_per_gram < 0.5 * attar.blend(formula, own)[0].cost_per_gram
    assert "Sandalore" in amounts(best)
    own += [{"name": "Sandalwood oil (bulk)", "price per g": 0.4}]
    capped = attar.adjust(formula, "", own, max_cost=0.2).results[0]
    assert capped.cost_per_gram <= 0.2
    assert amounts(capped)["Sandalwood oil (bulk)"] == 10


def test_a_product_brings_every_line_within_its_limits(shelf):
    formula = MUGUET | {"Eugenol": 200}
    for result in attar.adjust(formula, "for an eau de parfum at 20%", shelf).results:
        assert attar.product(result.recipe, "eau de parfum", strength=20).verdict == "within"
        assert 0 < amounts(result)["Eugenol"] < 200


def test_a_candle_gets_a_solvent_that_mixes_with_wax(shelf):
    best = attar.adjust(MUGUET, "fit for a candle", shelf).results[0]
    assert (amounts(best).get("DPG"), amounts(best)["Isopropyl myristate"]) == (None, 100)
    answer = attar.adjust(GOURMAND, "fit for a candle", shelf)
    assert (answer.results[0].changes, "already_met" in codes(answer)) == ((), True)


def test_a_limit_that_held_stops_a_raise_unless_it_is_lifted(shelf):
    formula = {"Hedione": 50, "Iso E Super": 30, "Linalool": 19.3, "Isoeugenol": 0.7}
    (remark,) = attar.adjust(formula, "more isoeugenol", shelf).remarks
    assert "limit on Isoeugenol" in remark.message
    lifted = attar.adjust(formula, "more isoeugenol", shelf, use="none")
    assert amounts(lifted.results[0])["Isoeugenol"] > 1


def test_a_nested_accord_changes_as_a_whole_or_inside_but_stays_nested(shelf):
    spice = replace(recipe({"Eugenol": 6, "Cinnamyl alcohol": 3, "Linalool": 1}), name="Kitchen 2")
    outer = Recipe((*recipe(GOURMAND).lines, Premix(spice, 20, stage="heart")))
    halved = attar.adjust(outer, "Kitchen 2 is too loud", shelf).results[0]
    assert halved.recipe.lines[-1] == Premix(spice, 10, stage="heart")
    assert [change.name for change in halved.changes] == ["Kitchen 2"]
    assert attar.adjust(outer, "less sweet", shelf).results[0].recipe.lines[-1] == outer.lines[-1]
    opened = attar.adjust(outer, "without cinnamyl alcohol", shelf).results[0]
    (inner,) = (line for line in opened.recipe.lines if isinstance(line, Premix))
    assert [(x.name, x.amount) for x in inner.recipe.lines] == [("Eugenol", 6), ("Linalool", 1)]
    assert (inner.amount, opened.changes[0].within) == (14, "Kitchen 2")


def test_the_options_of_compose_apply(shelf):
    options = {"pins": {"Vanillin": 5}, "include": ["Ambroxan"], "exclude": ["Coumarin"]}
    best = attar.adjust(GOURMAND, "more lift", shelf, **options).results[0]
    percents = {line.name: line.percent for line in best.lines}
    assert percents["Vanillin"] == pytest.approx(5)
    assert ("Ambroxan" in percents, "Coumarin" in percents) == (True, False)
    assert len(attar.adjust(GOURMAND, "lasts longer", shelf, max_materials=8).results[0].lines) == 8
    plain = attar.adjust(GOURMAND, "more lift", shelf, raw=True).results
    assert all(amounts(result).keys() == GOURMAND.keys() for result in plain)
    weighed = attar.adjust(GOURMAND, "less sweet", shelf, batch="20g").results[0]
    assert weighed.recipe.total == pytest.approx(20)


WISHES = [
    *("less sweet", "more lift", "lasts longer", "stronger", "softer", "add rose", "no musk"),
    *("without Hedione", "much more Coumarin", "less woody", "more citrus in the top"),
]


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(WISHES), min_size=1, max_size=3, unique=True),
    st.lists(st.floats(0.3, 3), min_size=len(GOURMAND), max_size=len(GOURMAND)),
    st.sampled_from(["Linalool", "Sandalore"]),
    st.sampled_from([0, 200]),
)
def test_pins_top_doses_and_limits_hold_whatever_is_wished(wishes, factors, pinned, solvent):
    parts = {name: round(x * f, 1) for (name, x), f in zip(GOURMAND.items(), factors, strict=True)}
    before = attar.blend(attar.pin(recipe(parts | {"DPG": solvent}), pinned))[0]
    (percent,) = (line.percent for line in before.lines if line.pinned)
    for result in attar.adjust(before, ", ".join(wishes)).results:
        assert [line.percent for line in result.lines if line.pinned] == [pytest.approx(percent)]
        assert broken_bounds(result) <= broken_bounds(before) | {pinned}
        old, new = amounts(before), amounts(result)
        differing = {name for name in old | new if old.get(name, 0) != new.get(name, 0)}
        assert differing == {change.name for change in result.changes}


def test_what_is_left_of_a_gutted_formula_is_carried_in_mild_bulk(shelf):
    formula = {"Galaxolide": 45, "Hedione": 45, "Vanillin": 8, "Ethyl maltol": 2}
    best = attar.adjust(formula, "no musk, no jasmine", shelf).results[0]
    assert (amounts(best)["Vanillin"], amounts(best)["Ethyl maltol"]) == (8, 2)
    assert not broken_bounds(best)
    cramped = attar.adjust(formula, "no musk, no jasmine", ["Vanillin"]).results[0]
    assert amounts(cramped) == {"Vanillin": 8, "Ethyl maltol": 2}
    assert "bound_passed" in codes(cramped)


def test_a_formula_of_nothing_but_limited_lines_is_diluted_for_a_product():
    formula = {"Eugenol": 60, "Cinnamaldehyde": 40}
    best = attar.adjust(formula, "for an eau de parfum at 20%", ["Eugenol", "DPG"]).results[0]
    assert (best.verdict, best.recipe.total) == ("within", pytest.approx(100, rel=0.05))


def test_a_perfume_is_a_product_once_it_has_a_strength(shelf):
    assert attar.adjust(MUGUET, "for a parfum at 30%", shelf).results[0].verdict == "within"
    assert attar.parse("a perfume with 60% rose").target.product is None
