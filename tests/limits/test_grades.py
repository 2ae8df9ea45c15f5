"""Folded citrus oils, Schiff bases, nested accords and suppliers' limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import attar
from attar.domain.material import Bottle, Material
from attar.domain.recipe import Portion, Premix, Recipe
from attar.limits.constituents import Fold, composition
from attar.limits.supplier import supplier_limits
from attar.materials.resolve import resolve


def limits(formula, shelf=None):
    return attar.blend(formula, shelf)[0].limits


def level(name, shelf=None):
    return limits({name: 10, "Hedione": 90}, shelf).levels["4"].percent


@pytest.mark.parametrize(
    ("name", "percent"),
    [
        ("Lime oil expressed", 7),
        ("Lime oil 5 fold", 1.4),
        ("Lime oil five-fold", 1.4),
        ("Lemon oil 10 fold", 2),
        ("Lemon oil 5x", 4),
        ("Lemon 10X", 2),
        ("lemon oil tenfold", 2),
        ("Lemon oil x5", 4),
        ("Lemon oil folded", 2),
        ("Lemon oil 5 fold distilled", 4),
        ("Grapefruit oil 10 fold", 4),
        ("Bitter orange oil 5-fold", 2.5),
        ("Bergamot oil terpeneless", 0.4),
        ("Lime oil terpeneless", 0.7),
        ("Lemon oil terpeneless", 2),
    ],
)
def test_the_phototoxic_limit_falls_with_the_fold(name, percent):
    assert level(name) == percent


@pytest.mark.parametrize(
    "name", ["Bergamot oil terpeneless FCF", "Lemon oil 5 fold FCF", "Lime oil distilled 5x"]
)
def test_a_folded_oil_can_be_free_of_furocoumarins(name):
    standards = limits({name: 1}).materials[0].standards
    assert "Citral" in standards
    assert not any("oil" in standard for standard in standards)


def test_folding_concentrates_the_constituents_too():
    plain, folded = (limits({name: 1}).levels["9"] for name in ("Lime oil", "Lime oil 5 fold"))
    assert plain.percent == pytest.approx(5 * folded.percent, rel=1e-3)


@given(st.sampled_from(["Bergamot oil", "Lemon oil folded", "Tangerine oil"]), st.floats(1, 100))
def test_a_folded_oil_never_holds_more_than_itself(entry, times):
    percents = composition(entry, Fold(times)).values()
    assert min(percents) >= -1e-9
    assert sum(percents) <= 100 + 1e-9


def test_an_assumed_fold_is_told_and_a_pack_size_is_no_fold():
    (analysis,) = attar.blend({"Bergamot oil terpeneless": 1, "Lime oil 5 fold": 1})
    assert [r.fields["name"] for r in analysis.remarks if r.code == "assumed_fold"] == [
        "Bergamot oil terpeneless"
    ]
    standards = attar.load_standards()
    lemon = Material(
        "table:Lemon oil", "Lemon oil 2 x 10 ml", "natural", None, ("8008-56-8",), "Lemon oil"
    )
    assert standards.use_limits([lemon], [1]).levels["4"].percent == 2


def test_a_plain_and_a_folded_bottle_of_one_oil_keep_their_own_limits():
    shelf = ["Lime oil", "Lime oil 5 fold", "Hedione"]
    assert (level("Lime oil", shelf), level("Lime oil 5 fold", shelf)) == (7, 1.4)


def test_a_schiff_bases_aldehyde_counts():
    found = limits({"Aurantiol": 30, "Hydroxycitronellal": 5, "Hedione": 65}).levels["4"]
    assert (found.percent, found.standard) == (pytest.approx(9.6, abs=0.05), "Hydroxycitronellal")


@pytest.mark.parametrize(
    ("smiles", "standard", "percent"),
    [
        ("COC(=O)c1ccccc1N=CC=C(C)CCC=C(C)C", "Citral", 0.6 / 0.533),
        ("CCOC(=O)c1ccccc1N=CC=Cc1ccccc1", "Cinnamic aldehyde", 0.25 / 0.473),
        ("COC(=O)c1ccccc1NC=CC(C)CCCC(C)(C)O", "Hydroxycitronellal", 2.1 / 0.564),
    ],
)
def test_any_schiff_base_is_known_by_its_structure(smiles, standard, percent):
    found = attar.load_standards().use_limits([resolve(smiles)], [1]).levels["4"]
    assert (found.standard, found.percent) == (standard, pytest.approx(percent, rel=0.01))


@pytest.mark.parametrize(
    "name", ["Verdantiol", "Lyrame", "CCOC(=O)c1ccccc1N=CC(C)Cc1ccc(C(C)(C)C)cc1"]
)
def test_a_schiff_base_shares_its_parents_ban(name):
    assert attar.product({name: 1, "Hedione": 99}, "eau de parfum", 1).eu.verdict == "prohibited"


def test_a_bare_structure_has_its_figures_without_any_data(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTAR_DATA", str(tmp_path))
    formula = {"CC(C=O)Cc1cccc(C(C)(C)C)c1": 50, "Eugenol": 1}
    assert limits(formula).levels["4"].percent == 1.836


@pytest.mark.parametrize(
    ("name", "standard"), [("Buchu oil", "Methyl eugenol"), ("Petitgrain oil", "2-Hexenal")]
)
def test_a_trace_constituent_can_bind(name, standard):
    found = limits({name: 1}).levels["4"]
    assert found.standard == standard
    assert found.percent < 9


def test_an_accord_inside_a_formula_keeps_its_limits(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path / "home"))
    (tmp_path / "both.csv").write_text(
        "formula,material,amount\nWarm,Eugenol,1\nWarm,Cinnamaldehyde,1\n"
        "Whole,Warm,1\nWhole,Hedione,9\n"
    )
    (tmp_path / "warm.csv").write_text("material,amount\nEugenol,1\nCinnamaldehyde,1\n")
    (tmp_path / "by_file.csv").write_text("material,amount\nwarm.csv,1\nHedione,9\n")
    (tmp_path / "by_name.csv").write_text("material,amount\nKept,1\nHedione,9\n")
    book = attar.Notebook()
    book.formulas.save("Kept", attar.read_recipe(tmp_path / "warm.csv").recipe)
    for name in ("both.csv", "by_file.csv", "by_name.csv"):
        assert attar.blend(tmp_path / name)[-1].limits.levels["4"].percent == 5
        assert attar.product(tmp_path / name, "4", 6).verdict == "over"


def test_a_formula_that_holds_itself_is_refused(tmp_path):
    (tmp_path / "loop.csv").write_text("material,amount\nloop.csv,1\nHedione,9\n")
    with pytest.raises(attar.AttarError, match="itself"):
        attar.product(tmp_path / "loop.csv", "4", 10)


BOTTLES = [
    (resolve(name), Bottle(name, dilution, solvent, price))
    for name, dilution, solvent, price in [
        ("Eugenol", 100, None, 0.1),
        ("Eugenol", 10, "benzyl benzoate", 0.02),
        ("Lime oil 5 fold", 100, None, 0.4),
        ("Lime oil", 100, None, 0.2),
        ("Rose oil", 1, "DPG", 0.5),
        ("Aurantiol", 50, "DPG", 0.1),
        ("Hedione", 100, None, 0.05),
        ("Rose base", 100, None, 0.3),
        ("Lyral", 100, None, 0.1),
    ]
]
AMOUNTS = st.floats(0.01, 100)
PORTIONS = st.builds(lambda owned, x: Portion(*owned, x), st.sampled_from(BOTTLES), AMOUNTS)


def recipes(lines):
    return st.lists(lines, min_size=1, max_size=4).map(lambda each: Recipe(tuple(each), "Accord"))


NESTED = recipes(
    st.recursive(PORTIONS, lambda lines: st.builds(Premix, recipes(lines), AMOUNTS), max_leaves=6)
)


@settings(max_examples=30)
@given(NESTED, st.sampled_from(["eau de parfum", "soap", "candle"]))
def test_flattening_changes_no_smell_cost_limit_or_label(nested, use):
    def figures(recipe):
        (analysis,) = attar.blend(recipe)
        made = attar.product(recipe, use, 10)
        levels = (*analysis.limits.levels.values(), *analysis.limits.eu.levels.values())
        exact = {**analysis.profile, "cost": analysis.cost_per_gram, "batch": made.cost}
        exact |= {each.inci: each.percent for each in made.allergens}
        return (
            made.verdict,
            exact,
            [-1 if each.percent is None else each.percent for each in levels],
        )

    (verdict, exact, levels), flat = figures(nested), figures(nested.flattened())
    assert flat == (verdict, pytest.approx(exact, abs=1e-6), pytest.approx(levels, rel=1.1e-3))


@pytest.mark.parametrize(
    ("header", "cell", "expected"),
    [
        ("IFRA cat 4", "2.5", ("4", 2.5)),
        ("ifra_category_5a", "0,8 %", ("5A", 0.8)),
        ("IFRA 51 Cat. 9 (%)", "No restriction", ("9", 100)),
        ("Supplier's limit", "12%", ("4", 12)),
        ("cat12", "40", ("12", 40)),
        ("cat4", "100", None),
        ("IFRA", "51", None),
        ("IFRA category", "4", None),
        ("IFRA cat 4", "ask", None),
        ("Shelf 4", "3", None),
        ("Max stock", "30", None),
    ],
)
def test_a_suppliers_limit_is_read_from_a_column(header, cell, expected):
    base = Material("own:x", "x", "base", bottles=(Bottle("x", extra=((header, cell),)),))
    assert supplier_limits(base) == ((expected,) if expected else ())
