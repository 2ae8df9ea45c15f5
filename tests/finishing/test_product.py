import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar import AttarError, product, product_for
from attar.cli.main import main
from attar.limits import CATEGORIES

CLOVE = {"Eugenol": 10, "Hedione": 90}


def allergens(*arguments):
    return {each.inci: each.percent for each in product(*arguments).allergens}


def codes(made):
    return [remark.code for remark in made.remarks]


@pytest.mark.parametrize(
    ("use", "category"),
    [("Eau de Parfum", "4"), ("EdT", "4"), ("eau-de-cologne", "4"), ("Candles", "12"), (9, "9"),
     ("reed_diffuser", "10A"), ("room spray", "10B"), ("body lotion", "5A"), ("cat 7b", "7B")],
)  # fmt: skip
def test_products_by_name_or_category(use, category):
    assert product_for(use).category == category


def test_every_name_is_one_product_and_every_category_has_one():
    for kind in attar.PRODUCT_KINDS:
        assert {product_for(name).kind for name in (kind.name, *kind.synonyms)} == {kind}
    assert {kind.category for kind in attar.PRODUCT_KINDS} == set(CATEGORIES)


@pytest.mark.parametrize(
    ("formula", "use", "strength", "verdicts"),
    [
        (CLOVE, "edp", 25, ("within", "within", "within")),
        (CLOVE, "edp", 25.01, ("over", "over", "within")),
        ({"Hydroxycitronellal": 1, "Hedione": 9}, "edp", 15, ("over", "within", "over")),
        ({"Lyral": 1, "Hedione": 99}, "edp", 10, ("prohibited", "within", "prohibited")),
        ({"Lyral": 1, "Hedione": 99}, "candle", 10, ("within", "within", "not applicable")),
        ({"Lilial": 1}, "lip balm", 0.001, ("prohibited", "prohibited", "prohibited")),
        ({"Rose base": 1, "Hedione": 9}, "edp", 10, ("unknown", "unknown", "unknown")),
        ({"Rose base": 1, "Eugenol": 9}, "edp", 10, ("over", "over", "unknown")),
        ({"Grandmother's secret": 9, "Hedione": 1}, "soap", 1, ("unknown", "unknown", "unknown")),
        ({"Hydrogen sulfide": 1}, "edp", 1, ("unknown", "within", "within")),
        ({"Vanillin 10% in DMSO": 1}, "edp", 1, ("prohibited", "within", "prohibited")),
        ({"Lavender oil": 3, "Oud oil": 1, "Ambroxan": 1}, "edt", 10, ("within",) * 3),
    ],
)
def test_verdicts(formula, use, strength, verdicts):
    made = product(formula, use, strength)
    assert (made.verdict, made.ifra.verdict, made.eu.verdict) == verdicts
    assert (made.ifra.date, made.eu.date) == ("2023-06-30", "2025-12-08")
    assert (made.remedy is not None) == (made.verdict in ("over", "prohibited"))


def test_a_doubt_gives_its_share_of_the_weight():
    made = product({"Rose base": 1, "Hedione": 3}, "edp", 10)
    assert made.unknown_percent == pytest.approx(25)
    assert {"composition_unknown", "label_incomplete"} <= set(codes(made))


def test_the_lines_that_bind_and_the_smallest_change():
    made = product({"Eugenol": 15, "Clove stem oil": 5, "Hedione": 80}, "edp", 20)
    limit = made.ifra.limits[0]
    assert (limit.name, limit.percent) == ("Eugenol", pytest.approx(3.88))
    assert [source.name for source in limit.lines] == ["Eugenol", "Clove stem oil"]
    assert made.remedy.cuts == (("Eugenol", pytest.approx(15), 8.1),)
    assert made.remedy.strength_percent == 12.88


NAMES = ["Eugenol", "Clove bud oil", "Bergamot oil", "Lime oil 5 fold", "Rose oil", "Lyral",
         "Isoeugenol 10% in benzyl benzoate", "Citral", "Hedione", "Oakmoss absolute"]  # fmt: skip


@given(
    st.dictionaries(st.sampled_from(NAMES), st.floats(0.01, 100), min_size=1),
    st.sampled_from(["edp", "lotion", "soap", "candle", "lip balm"]),
    st.floats(0.1, 100),
)
def test_a_remedy_passes_and_cuts_no_more_than_it_must(formula, use, strength):
    made = product(formula | {"Ambroxan": 1}, use, strength)
    assert sum(line.grams for line in made.lines) == pytest.approx(made.size.grams)
    if not (remedy := made.remedy):
        assert made.verdict == "within"
        return
    passed = product(remedy.recipe, use, strength)
    assert passed.verdict == "within"
    assert remedy.recipe.total == pytest.approx(100)
    if remedy.strength_percent:
        assert product(made.recipe, use, remedy.strength_percent).verdict == "within"
    limits = (*passed.ifra.limits, *passed.eu.limits)
    at_a_limit = {source.name for limit in limits if limit.used > 0.998 for source in limit.lines}
    assert {cut.name for cut in remedy.cuts if cut.to_percent} <= at_a_limit


def test_sizes_by_weight_and_by_volume():
    made = product(CLOVE, "candle", 8, "0.2 kg")
    assert [(line.name, round(line.grams, 6)) for line in made.lines] == [
        ("Eugenol", 1.6), ("Hedione", 14.4), ("Wax", 184),
    ]  # fmt: skip
    perfume = product(CLOVE, "edp", 18, "30ml")
    assert perfume.size == (pytest.approx(25.1, abs=0.1), pytest.approx(30))
    assert perfume.concentrate_grams == pytest.approx(0.18 * perfume.size.grams)
    assert product(CLOVE, "edp", 18, "1 fl. oz").size.ml == pytest.approx(29.57, abs=0.01)
    assert [line.name for line in product(CLOVE, "edp", 100).lines] == list(CLOVE)


def test_either_strength_can_be_asked_for():
    weak = {"Hedione 25% in DPG": 1}
    as_weighed = product(weak, "edp", 18)
    assert as_weighed.aromatics_percent == pytest.approx(4.5)
    assert "weak_concentrate" in codes(as_weighed)
    for made in (product(weak, "edp", 18, aromatic=True), product(weak, "edp")):
        assert (made.product.strength_percent, made.aromatics_percent) == pytest.approx((72, 18))
    assert product({"Hedione 10%": 1}, "edp").product.strength_percent == 100
    with pytest.raises(AttarError, match="only 25% aromatic"):
        product(weak, "edp", 30, aromatic=True)


def test_allergens_are_summed_over_chemicals_naturals_and_solvents():
    formula = {"Linalool": 10, "Lavender oil": 10, "Hedione 50% in benzyl benzoate": 80}
    found = allergens(formula, "edp", 10)
    assert found["Linalool"] == pytest.approx(1 + 0.31)
    assert found["Lavandula Oil/Extract"] == pytest.approx(1)
    assert found["Benzyl Benzoate"] == pytest.approx(4)
    assert list(found.values()) == sorted(found.values(), reverse=True)
    made = product(formula, "edp", 10)
    assert made.label.startswith("Parfum, Benzyl Benzoate, Linalool, Lavandula")
    typical = {each.inci for each in made.allergens if each.is_typical}
    assert "Linalool" in typical
    assert "Benzyl Benzoate" not in typical


def test_the_threshold_depends_on_the_contact():
    formula = {"Citral": 0.5, "Coumarin": 0.1, "Geraniol": 2, "Hedione": 97.4}
    assert list(allergens(formula, "lotion", 1)) == ["Geraniol", "Citral"]
    assert list(allergens(formula, "soap", 1)) == ["Geraniol"]
    candle = product(formula, "candle", 10)
    assert (candle.allergens, candle.label) == ((), None)


def test_isomers_share_a_name_and_other_parts_of_a_plant_do_not():
    assert allergens({"alpha-Damascone": 1, "Damascenone": 1}, "edp", 0.01) == {
        "Rose Ketones": pytest.approx(0.01)
    }
    assert not allergens({"Nerol": 1}, "edp", 10)
    assert not any("Citrus" in name for name in allergens({"Petitgrain oil": 1}, "edp", 5))


def test_the_cost_of_a_batch():
    shelf = [{"name": "Eugenol", "price per gram": 0.5}, {"name": "Hedione", "price per gram": 0.1}]
    made = product(CLOVE, "edp", 20, "100g", shelf)
    assert made.cost == pytest.approx(2 * 0.5 + 18 * 0.1)
    assert "carrier_unpriced" in codes(made)
    with_alcohol = [*shelf, {"name": "Ethanol", "price per gram": 0.01}]
    assert product(CLOVE, "edp", 20, "100g", with_alcohol).cost == pytest.approx(3.6)
    assert product(CLOVE, "candle", 20, "100g", shelf, carrier_price=0.02).cost == pytest.approx(
        4.4
    )
    assert product(CLOVE, "edp", 20, "100g", shelf[:1]).cost is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("candel",), "Did you mean 'candle'"),
        (("4",), "--strength"),
        (("edp", 0), "above 0"),
        (("edp", float("nan")), "above 0"),
        (("edp", 10, "30"), "with its unit"),
        (("edp", 10, "0ml"), "above 0"),
        (("edp", 10, "1,000 ml"), "1,000"),
    ],
)
def test_bad_requests(arguments, message):
    with pytest.raises(AttarError, match=message):
        product(CLOVE, *arguments)


def test_names_stay_text_in_the_report():
    made = product({"<b>x</b>": 1, "=1+1": 1, "Hedione": 1}, "edp", 10)
    page = made.as_bytes("report.html").decode()
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    assert "never a certificate" in page
    assert b",=1+1" not in made.as_bytes("report.csv")


def test_the_command_prints_the_contract_and_exits_with_0(tmp_path, capsys):
    path = tmp_path / "clove.csv"
    path.write_text("material,grams\nEugenol,1\nHedione,1\n")

    def run(*options):
        with pytest.raises(SystemExit) as exit:
            main(["product", str(path), "--use", "4", "--strength", "20%", *options])
        return exit.value.code, capsys.readouterr().out

    code, printed = run("--size", "50g", "--json")
    answer = json.loads(printed)
    assert (code, answer["verdict"]) == (0, "over")
    assert [(each["inci"], each["percent"]) for each in answer["allergens"]] == [("Eugenol", 10)]
    assert [line["grams"] for line in answer["lines"]] == [5, 5, 40]
    assert "cut Eugenol from 50% to 12.5%" in run()[1]
    assert run("-o", str(path))[0] == 2
    assert path.read_text().startswith("material,grams")
