import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.domain.material import Bottle
from attar.domain.recipe import Portion, Recipe
from attar.formula.formula import predict_formula
from attar.materials.resolve import resolve
from attar.shelf.read import shelf_from_records
from attar.shelf.starter import starter_shelf

MATERIALS = [*starter_shelf().materials[::6], resolve("Bergamot oil"), resolve("Rose absolute")]
FORMULAS = st.lists(
    st.tuples(st.sampled_from(MATERIALS), st.floats(0.01, 100)), min_size=1, max_size=6
).map(lambda lines: [Portion(one, Bottle(one.name), amount) for one, amount in lines])


def compose(portions, correction):
    return predict_formula(Recipe(portions), attar.SmellModel(pair_correction=correction))


def profile(portions, correction):
    return compose(portions, correction).profile.array


@given(FORMULAS, st.booleans(), st.randoms())
def test_order_does_not_matter(portions, correction, random):
    shuffled = random.sample(portions, len(portions))
    np.testing.assert_allclose(
        profile(shuffled, correction), profile(portions, correction), atol=1e-9
    )


@given(FORMULAS, st.booleans(), st.floats(0.01, 0.99))
def test_splitting_a_line_changes_nothing_even_into_a_weaker_bottle(portions, correction, part):
    material, bottle, amount = portions[0].material, portions[0].bottle, portions[0].amount
    halves = [
        Portion(material, bottle, amount * part),
        Portion(material, Bottle("weak", 10), amount * (1 - part) * 10),
    ]
    np.testing.assert_allclose(
        profile([*portions[1:], *halves], correction), profile(portions, correction), atol=1e-9
    )


@given(FORMULAS, st.booleans(), st.sampled_from(MATERIALS))
def test_a_vanishing_dose_has_a_vanishing_effect(portions, correction, extra):
    trace = Portion(extra, Bottle("trace"), 1e-13)
    np.testing.assert_allclose(
        profile([*portions, trace], correction), profile(portions, correction), atol=1e-4
    )


@pytest.mark.parametrize("correction", [False, True])
def test_two_at_equal_strength_are_the_papers_model(correction):
    pair = compose([Portion(one, Bottle(one.name), 1) for one in MATERIALS[:2]], correction)
    masses = pair.doses.masses(np.arange(2), np.full(2, 0.5))
    equal = [
        Portion(one, Bottle(one.name), mass)
        for one, mass in zip(pair.materials, masses, strict=True)
    ]
    np.testing.assert_allclose(
        profile(equal, correction), pair.profiles.paired.mean(axis=0), atol=1e-6
    )


def test_one_new_molecule_is_its_prediction():
    (alone,) = attar.blend({"CCCC(C)C(C)CC=O": 1, "DPG": 9}, pair_correction=True)
    np.testing.assert_allclose(
        alone.profile.array, attar.predict("CCCC(C)C(C)CC=O")[0].profile.array, atol=1e-4
    )


def test_equal_weights_of_a_thiol_and_a_musk_smell_of_the_thiol():
    (one,) = attar.blend({"furfuryl mercaptan": 1, "galaxolide": 1})
    assert one.profile["musk"] < 0.05
    assert one.drivers()["coffee"][0] == "furfuryl mercaptan"


def test_the_top_note_leaves_and_the_base_stays():
    (one,) = attar.blend({"limonene": 30, "galaxolide": 10})
    stages = one.timeline_at([0.05, 0.5, 2, 8])
    assert stages.profile(0)["citrus"] > stages.profile(0)["musk"]
    assert stages.profile(-1)["citrus"] < stages.profile(-1)["musk"]
    np.testing.assert_allclose(stages.notes[1], one.profile.array, atol=1e-6)


def read(tmp_path, text, shelf=None):
    path = tmp_path / "mine.csv"
    path.write_text(text, "utf-8")
    return attar.blend(path, shelf)


@pytest.mark.parametrize(
    "text",
    [
        "ingredient,concentration,dilutant,quantity\nLinalool,100,None,2.5\nVanillin,10,DPG,5\n",
        "My trial\n\nMaterial;Amount;Dilution %\nlinalool;2,5;\n\nVANILLIN;5;10\nTotal;7,5;\n",
        "name,weight\nLinalool,2.5 g\nVanillin 10% in DPG,5000 mg\n",
        "Material\t%\n78-70-6\t25%\nCOc1cc(C=O)ccc1O\t5%\nDPG\t70%\n",
        "Linalool,2.5\nVanillin,0.5\n",
        "material,amount,unit\nLinalool,1,g\nVanillin,200,mg\n",
        "Material,%,Grams\nLinalool,100,1\nVanillin,10,2\n",
        "Material,%,Grams\nLinalool,83.3,5\nVanillin,16.7,1\n",
        "material,amount,strength\nLinalool,1,\nVanillin,20,1%\n",
        "Material,Drops\nTop notes,\nLinalool,10\nBase:,\nVanillin,2\n",
        "material,formula,amount,notes\nLinalool,C10H18O,5,lifts the rose\nVanillin,C8H8O3,1,\n",
    ],
)
def test_formulas_as_people_write_them(tmp_path, text):
    (found,) = read(tmp_path, text)
    (clean,) = attar.blend({"linalool": 5, "vanillin": 1})
    np.testing.assert_allclose(found.profile.array, clean.profile.array, atol=1e-6)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Vanillin,-1", "row 3, 'Vanillin': the amount -1 is negative"),
        ("Vanillin,", "row 3.*no amount"),
        ("Vanillin,lots", "row 3.*not a number"),
        ("Vanillin,3 drops", "row 3.*another unit"),
        ("Vanillin (Eugenol),1", "row 3.*says both"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with pytest.raises(attar.AttarError, match=message):
        read(tmp_path, f"material,amount\nLinalool,5\n{line}\n")


def test_many_formulas_keep_their_order_and_their_own_status(tmp_path):
    text = "formula,material,amount\nb,citral,1\n,vanillin,1\na,nonsense,1\n"
    text += "c,CC(=O)[O-].[Na+],1\nd,DPG,1\n"
    found = read(tmp_path, text)
    assert [one.id for one in found] == ["b", "a", "c", "d"]
    assert [one.formula is not None for one in found] == [True, False, True, False]
    assert (found[0].status, len(found[0].formula.lines), found[2].status) == (
        "ok",
        2,
        "unfamiliar",
    )


def test_names_may_be_those_of_the_shelf(tmp_path):
    shelf = shelf_from_records(
        [
            {"name": "House base 7", "dilution": "", "notes": "smoky, leather"},
            {"name": "Vanillin", "dilution": "10", "notes": ""},
        ]
    )
    (found,) = read(tmp_path, "material,amount\nhouse base 7 10%,10\nVanillin,1\n", shelf)
    assert [line.bottle.dilution for line in found.formula.lines] == [10, 10]
    assert found.profile["smoky"] > 0.4


def test_use_levels_count_naturals_shared_standards_and_diluents():
    def level(lines):
        return attar.blend(lines)[0].limits.levels["4"]

    assert level({"eugenol": 10, "DPG": 90}).percent == 25
    assert level({"eugenol": 10, "clove oil": 10, "DPG": 80}).percent < 15
    assert level({"alpha-damascone": 0.5, "beta-damascone": 0.5, "DPG": 99}).percent == 4.3
    assert level({"hedione 10% in benzyl benzoate": 1}).standard == "Benzyl benzoate"
    assert level({"hedione": 1}).percent == 100
