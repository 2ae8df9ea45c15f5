"""Formulas as people keep them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.formula.reading import read_formulas
from attar.tables import Upload


def read(text, name="mine.txt", **options):
    return read_formulas(Upload(name, text.replace(" / ", "\n").encode()), **options)


def lines(formula):
    """Each line as "entry amount", or "entry@dilution amount"."""
    assert formula.recipe, formula.error
    return ", ".join(
        f"{line.material.entry}{f'@{line.bottle.dilution:g}'.removesuffix('@100')} {line.amount:g}"
        for line in formula.recipe.portions()
    )


def codes(formula):
    return [remark.code for remark in formula.remarks]


@pytest.mark.parametrize(
    "text",
    [
        "Material,Dilution,Grams / Linalool,1,6 / Citral,0.1,4",
        "Ingredient,Pre-dilution (%),Weight to add (g) / Linalool,100.00,6 / Citral,10.00,4",
        "Material,Purity %,Grams,Concentration % / Linalool,100,6,60 / Citral,10,4,4",
        "Material,Concentration,Dilution,Grams / Linalool,60%,,6 / Citral,40%,10%,4",
        "Material,Grams,Active % / Linalool,6,60 / Citral 10%,4,4",
        "Material,Dilution,Pure (g) / Linalool,100,6 / Citral,10,0.4",
        "Material,Dilution,Parts,% / Linalool,100%,6,60 / Citral,10%,4,40 / ,,10,100",
        "Material,Amount / Linalool,6 g / Citral 10%,4000 mg / Total weight,10 g",
        "Material,%,Grams / Linalool,6, / Citral 10%,4,",
        "Ingredient,Purity %,Dilutant,Quantity (g),Cost ($) / Linalool,100,None,6,1 / "
        "Citral,10,DPG,4,2 / Ingredients: 2,,,Total: 10.000,Total: $3",
        "| Name | g | / |---|--:| / | Linalool | 6 | / | Citral 10% | 4 | / | **Total** | 10 |",
        "Linalool,6,100% / Citral,4,10%",
        "6 Linalool / 4 Citral 10%",
        "Linalool 6 / Citral (10%) 4",
        "Linalool 6 / Citral 4 @ 10% in DPG",
        "Linalool 6,0 / Citral 10% 4,0",
        "Linalool ... 6% / Citral 10% … 4%",
        "Linalool 6 (60%) / Citral 10% 4 (40%)",
        "Linalool 6, Citral 10% 4",
        "1. Linalool: 6g / 2. Citral 10%: 4g",
        "Trial 3 / ---- / - Linalool - 6 - lifts it / - Citral 10% - 4 / Total 10 / Age 2 weeks",
    ],
)
def test_each_layout_gives_the_same_formula(text):
    (formula,) = read(text)
    assert (formula.id, lines(formula)) == ("mine", "Linalool 6, Citral@10 4")


@given(
    st.lists(st.integers(1, 400), min_size=3, max_size=3, unique=True),
    st.sampled_from(["%", "Concentration", "Conc. %", "Strength", "Active %"]),
    st.sampled_from([100, 20, 15]),
)
def test_a_column_that_restates_the_amounts_is_never_a_dilution(amounts, header, whole):
    rows = zip(("Linalool", "Citral", "Eugenol"), amounts, strict=True)
    body = " / ".join(f"{name},{n},{whole * n / sum(amounts):.2f}" for name, n in rows)
    (formula,) = read(f"Material,Grams,{header} / {body}")
    assert "@" not in lines(formula)
    assert [remark.fields["column"] for remark in formula.remarks] == [header]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Material,Grams,Concentration / Linalool,1,10 / Citral,1,10", "dilution, or each line"),
        ("Material,Grams,Concentration / Linalool,5,50 / Citral,2,25 / Nerol,3,25", "share"),
        ("Material,Grams,Dilution / Linalool,5, / Citral,1,0.1", "may mean 10%"),
        ("Linalool,10,5 / Citral,100,7", "no header"),
        ("Linalool 10% 10 / Citral 1% 1", "dilution, or each line"),
        ("Linalool 50 / Citral 10%", "another unit"),
        ("Linalool 5 / Citral / Nerol 1", "'Citral': it has no amount"),
        ("Linalool 5 / DPG q.s.", "to what"),
        ("Material,% / Linalool,120 / DPG,q.s.", "more than 100"),
        ("formula,material,amount / A1,B1,1 / B1,A1,1", "cannot hold itself"),
        ("Zorblax 5 / Quuxal 1", "not in the table"),
        ("Dear Sam, / we met on 12 May. / Love, Rose", "no amount column"),
    ],
)
def test_doubt_is_refused_with_its_cause(text, cause):
    with pytest.raises(attar.AttarError, match=cause):
        attar.blend(text.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Material,g / Nerol,5 / Citral,2 / Total,7 / Nerol,1 / Eugenol,3", ["mine", "mine (2)"]),
        (
            "Day, / Material,g / Nerol,5 / Citral,2 / Night, / Material,g / Nerol,1 / Eugenol,3",
            None,
        ),
        (
            "Day, / Material,g / Nerol,5 / Citral,2 / Night, / Parts,Name / 1,Nerol / 3,Eugenol",
            None,
        ),
        ("Material,g / Day, / Nerol,5 / Citral,2 / Night, / Nerol,1 / Eugenol,3", None),
        ("Day,,,Night, / Material,g,,Material,g / Nerol,5,,Nerol,1 / Citral,2,,Eugenol,3", None),
        ("Material,Day,Night,Price / Nerol,5,1,9 / Citral,2,-,9 / Eugenol,,3,9", None),
        (
            ",Day,,Night, / Material,g,%,g,% / Nerol,5,71,1,25 / Citral,2,29,, / Eugenol,,,3,75",
            None,
        ),
        ("Material,Grams,Mod 2 / Nerol,5,1 / Citral,2, / Eugenol,,3", ["Grams", "Mod 2"]),
        (
            "Name,Ingredient,Qty / Day,Nerol,5 / Day,Citral,2 / Night,Nerol,1 / Night,Eugenol,3",
            None,
        ),
        ("Day / Nerol 5 / Citral 2 /  / Night / Nerol 1 / Eugenol 3", None),
    ],
)
def test_several_formulas_stay_apart(text, ids):
    formulas = read(text)
    assert [formula.id for formula in formulas] == (ids or ["Day", "Night"])
    assert [*map(lines, formulas)] == ["Nerol 5, Citral 2", "Nerol 1, Eugenol 3"]


@pytest.mark.parametrize(
    "text",
    [
        "Material,g / Top notes, / Citral,1 / Subtotal,1 / Base:, / Vanillin,2 / Grand total,3",
        "Material,g / Top, / Citral,1 / Total,1 / Base, / Vanillin,2 / Total,2",
        "Note,Material,g / Top,Citral,1 / Base,Vanillin,2",
        "Top: Citral 1 / Base: Vanillin 2",
    ],
)
def test_stages_are_kept_and_sums_skipped(text):
    (formula,) = read(text)
    assert lines(formula) == "Citral 1, Vanillin 2"
    assert [line.stage for line in formula.recipe.lines] == ["top", "base"]


@pytest.mark.parametrize(
    ("text", "expected", "code"),
    [
        ("Material,% / Nerol,15 / DPG,q.s.", "Nerol 15, Dipropylene glycol 85", None),
        ("Nerol 15 / DPG ad 1000", "Nerol 15, Dipropylene glycol 985", None),
        ("Nerol 99% / Citral 10 ppt", "Nerol 99, Citral 1", None),
        ("Nerol 2 g / Citral 2 drops", "Nerol 2, Citral 0.06", "drop_weight"),
        ("Nerol 1000 / Indole trace", "Nerol 1000, Indole 1", "trace_amount"),
        ("Material,g,Mystery / Nerol,1,7 / Citral,2,3", "Nerol 1, Citral 2", "column_unused"),
    ],
)
def test_amounts(text, expected, code):
    (formula,) = read(text)
    assert (lines(formula), codes(formula)) == (expected, [code] * bool(code))


def test_numbers_in_names_are_no_amounts():
    assert lines(read("2 Hyacinth Body No 3 / 5 Nerol")[0]) == "Hyacinth body 2, Nerol 5"
    assert lines(read("Oakmoss IFRA 43 50% ETH 2 / Nerol 5")[0]) == "Oakmoss absolute@50 2, Nerol 5"


def test_what_was_poured_counts_and_a_rescale_is_offered():
    (formula,) = read("material,grams,actual / Citral,1,1.5 / Nerol,4,")
    assert lines(formula) == "Citral 1.5, Nerol 4"
    assert [line.amount for line in formula.planned.lines] == [1, 4]
    assert "add 2 Nerol" in formula.remarks[0].message


def test_parfumvault_formulas_are_read_and_written(tmp_path):
    keys = (
        "name",
        "ingredient",
        "concentration",
        "dilutant",
        "quantity",
        "exclude_from_calculation",
    )
    rows = [("A", "Nerol", 100, "None", 6, 0), ("A", "Citral", 10, "DPG", 4, 0)]
    rows += [("A", "Indole", 100, "None", 1, 1), ("B", "Nerol", 1, "DPG", 2, 0)]
    export = {
        "formulasMetaData": [{"name": "A", "notes": "None"}, {"name": "B", "notes": "None"}],
        "formulas": [dict(zip(keys, row, strict=True)) for row in rows],
    }
    first, second = read(json.dumps(export), "vault.json")
    assert (lines(first), lines(second)) == ("Nerol 6, Citral@10 4", "Nerol@1 2")
    assert codes(first) == ["line_excluded"]
    attar.save_for_parfumvault(first.recipe, tmp_path / "out.csv")
    written = (tmp_path / "out.csv").read_text()
    assert written.startswith("ingredient,concentration,dilutant,quantity\nNerol,100,None,6")
    assert lines(read(written)[0]) == lines(first)


def test_a_line_may_be_another_formula_of_the_file_even_diluted():
    _, final = read("Spice / Eugenol 3 / Citral 1 /  / Final / Spice 10% in TEC 40 / Nerol 60")
    assert lines(final) == "Eugenol 3, Citral 1, Triethyl citrate 36, Nerol 60"


def test_a_line_may_be_a_file_but_not_from_an_upload(tmp_path):
    (tmp_path / "spice.csv").write_text("material,amount\nEugenol,1\nCitral,1\n")
    (tmp_path / "final.csv").write_text(text := "material,amount\nspice.csv,10\nNerol,90\n")
    assert lines(read_formulas(tmp_path / "final.csv")[0]) == "Eugenol 5, Citral 5, Nerol 90"
    assert "Eugenol" not in lines(read(text.replace("spice", str(tmp_path / "spice")))[0])
    (tmp_path / "spice.csv").write_text("material,amount\nfinal.csv,1\n")
    assert "cannot hold itself" in read_formulas(tmp_path / "final.csv")[0].error


def test_a_formula_named_after_its_material_does_not_hold_itself():
    (formula,) = read("formula,material,amount / Vanillin,Vanillin,1 / Vanillin,DPG,9")
    assert lines(formula) == "Vanillin 1, Dipropylene glycol 9"


def test_formulas_that_double_at_each_level_are_refused():
    body = "".join(f"mix{n},mix{n - 1},1\n" * 9 for n in range(1, 9))
    assert "opens into" in read(f"formula,material,amount\nmix0,Nerol,1\n{body}")[-1].error


def test_an_unknown_name_costs_only_its_own_line():
    (found,) = attar.blend({"Eugenol": 1, "Zorblax 12": 9})
    (diluted,) = attar.blend({"Eugenol": 1, "DPG": 9})
    assert [line.share for line in found.lines] == [1, 0]
    assert found.profile.array == pytest.approx(diluted.profile.array)
    assert "Zorblax 12" in str(found.limits.not_checked)
    assert "unknown_material" in codes(found)
    json.dumps(found.to_dict(), allow_nan=False)


SHELF = [
    {"name": "Vanillin", "dilution": 10, "price per g": 0.5, "stock (g)": 1},
    {"name": "Nerol", "dilution": 100, "price per g": 1, "stock (g)": 50},
    {"name": "Citral", "dilution": 100, "price per g": 1, "stock (g)": 0},
    {"name": "DPG", "dilution": 100, "price per g": 0, "stock (g)": 50},
]


def test_neat_parts_come_from_the_users_dilutions_with_their_cost():
    (found,) = attar.blend("Vanillin 2\nNerol 8\nDPG 90", SHELF)
    sheet = found.sheet("10g")
    grams = {row["material"]: row["grams"] for row in sheet.rows()}
    assert (grams, sheet.total_cost) == ({"DPG": 7.2, "Vanillin": 2, "Nerol": 0.8}, 1.8)


def test_grams_are_of_the_bottle_of_that_name_unless_said_to_be_neat():
    amounts = {"Vanillin": 1, "Nerol": 10}
    (weighed,), (neat,) = attar.blend(amounts, SHELF), attar.blend(amounts, SHELF, neat=True)
    assert (weighed.lines[0].amount, neat.lines[0].amount) == (1, 10)
    assert "bottle_assumed" in codes(weighed)
    assert "weaker_from_shelf" in codes(neat)


def test_a_sheet_says_what_the_shelf_lacks():
    (found,) = attar.blend({"Vanillin": 2, "Nerol": 7, "Citral": 1}, SHELF)
    short = {row["material"]: row.get("shortage") for row in found.sheet("10g").rows()}
    assert short == {
        "Nerol": None,
        "Vanillin": "2 g is needed, but only 1 g is in stock.",
        "Citral": "1 g is needed, but the bottle is empty.",
    }
    assert codes(found.sheet("1g")) == ["out_of_stock"]


WORDS = [
    "Nerol",
    "Citral",
    "10%",
    "5",
    "0",
    "1,5",
    "g",
    "Total",
    "Top",
    "q.s.",
    "trace",
    "Material",
]


@given(st.lists(st.sampled_from([*WORDS, "Grams", "%", *" ,\n\n;:("]), max_size=30).map(" ".join))
def test_any_text_gives_formulas_or_a_reason(text):
    try:
        assert all(formula.recipe or formula.error for formula in read(text))
    except attar.AttarError as error:
        assert "mine.txt" in str(error)
