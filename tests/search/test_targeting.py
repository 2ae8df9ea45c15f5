import numpy as np
import pytest

import attar

NAMES = [
    *("Patchouli heart", "Vetiver oil", "Cedarwood Virginia", "Iso E Super", "Oud accord"),
    *(
        "Lemon oil",
        "Litsea cubeba oil",
        "Citral",
        "d-Limonene",
        "Citronellyl nitrile",
        "Orange oil",
    ),
    *("Rose oil", "Phenethyl alcohol", "Hedione", "Benzyl acetate", "Coffee absolute", "Fig base"),
    *("l-Menthol", "l-Carvone", "d-Carvone", "Galaxolide", "Javanol", "Stemone", "Lilial"),
]


@pytest.fixture(scope="module")
def shelf():
    return attar.prepare(NAMES)


def shares(result):
    return {m.name: s for m, s in zip(result.formula.materials, result.formula.shares, strict=True)}


def used(findings):
    return {name for result in findings.results for name in shares(result)}


def codes(findings):
    return {remark.code for remark in findings.remarks}


@pytest.mark.parametrize(
    ("text", "bottle"),
    [
        ("patchouli", "Patchouli heart"),
        ("oud and rose", "Oud accord"),
        ("fig", "Fig base"),
        ("lemon with hedione", "Hedione"),
    ],
)
def test_a_wanted_material_on_the_shelf_is_a_real_part_of_every_result(shelf, text, bottle):
    assert all(shares(result)[bottle] > 0.25 for result in attar.find(text, shelf).results)


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("lemon without citral", {"Citral", "Litsea cubeba oil"}),
        ("jasmine, no hedione", {"Hedione"}),
        ("woody, no iso e super or patchouli", {"Iso E Super", "Patchouli heart"}),
        ("woody, no oud", {"Oud accord"}),
        ("rose, naturals only", {"Phenethyl alcohol"}),
    ],
)
def test_a_refused_material_is_never_used(shelf, text, banned):
    unrefused = text.replace(",", " without").partition(" without")[0]
    assert banned & used(attar.find(unrefused, shelf, top=30))
    assert banned.isdisjoint(used(attar.find(text, shelf, top=30)))


def test_a_natural_that_the_brief_names_outlives_its_refused_constituent(shelf):
    assert "Lemon oil" in used(attar.find("lemon, no limonene", shelf))
    assert "Orange oil" not in used(attar.find("lemon, no limonene", shelf, top=30))


def test_an_exclusion_covers_every_isomer_that_the_word_names(shelf):
    def mints(exclude):
        return used(attar.find("mint", shelf, top=30, exclude=exclude))

    assert {"l-Menthol", "l-Carvone", "d-Carvone"}.isdisjoint(mints("menthol, carvone"))
    assert {"l-Carvone", "d-Carvone"} & mints("l-carvone") == {"d-Carvone"}


def test_an_exclusion_that_removes_no_bottle_says_so(shelf):
    assert "nothing_excluded" in codes(attar.find("rose", shelf, exclude="vanillin"))
    assert "nothing_excluded" in codes(attar.find("rose, no coumarin or calone", shelf))
    assert "nothing_excluded" not in codes(attar.find("rose", shelf, exclude="limonene"))


def test_a_wanted_material_that_may_not_be_used_is_not(shelf):
    findings = attar.find("lilial and rose", shelf)
    assert "Lilial" not in used(findings)
    assert "stand_in" in codes(findings)


@pytest.mark.parametrize("percent", [30, 60, 80])
def test_stated_shares_are_those_of_the_smell(shelf, percent):
    best = shares(attar.find(f"{percent}% rose, {100 - percent}% coffee", shelf).results[0])
    assert best["Coffee absolute"] == pytest.approx(1 - percent / 100, abs=0.07)


def test_a_drydown_has_its_full_weight_and_compose_is_suggested(shelf):
    findings = attar.find("lemon opening, rose heart, musk drydown", shelf)
    assert shares(findings.results[0])["Galaxolide"] > 0.2
    assert "suits_compose" in codes(findings)
    assert "suits_compose" not in codes(attar.find("lemon and rose", shelf))


def test_tenacity_is_a_goal(shelf):
    def log_hours(text):
        formula = attar.find(text, shelf).results[0].formula
        return formula.shares @ np.log(formula.doses.half_life)

    assert log_hours("long-lasting citrus") > log_hours("citrus") + 0.5


def test_the_product_of_the_brief_sets_the_limits_unless_an_option_does(shelf):
    assert attar.find("lemon, for a candle", shelf).product.category == "12"
    assert attar.find("lemon, for a candle", shelf, use="4", strength=10).product.category == "4"


def test_a_brief_that_rules_out_the_whole_shelf_says_why():
    with pytest.raises(attar.AttarError, match="naturals"):
        attar.find("rose, naturals only", ["Geraniol", "Citronellol"])
