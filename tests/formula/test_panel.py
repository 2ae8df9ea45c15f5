import csv
from dataclasses import replace

import numpy as np
import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from attar.chemistry.structure import canonical
from attar.cli.blend import blend
from attar.domain.material import Bottle, Material
from attar.domain.recipe import Portion, Recipe
from attar.formula.formula import predict_formula
from attar.formula.panel import TERMS, PanelModel, panel_ratings
from attar.materials.resolve import resolve
from attar.support.model_folder import SHIPPED

# Molecules that the panel smelled, molecules that it did not, and naturals.
NAMES = (
    "linalool", "eugenol", "SCc1ccco1", "CCCC(=O)OCC", "Galaxolide",
    "vanillin", "Hedione", "CCCCCCCOC(=O)C1CC1", "Bergamot EO", "Patchouli oil",
)  # fmt: skip
OWN = Material("own:house base", "House base", "base", notes=("smoky",), notes_source="user")

materials = st.sampled_from(NAMES).map(resolve) | st.just(OWN)
dilutions = st.sampled_from([100.0, 10.0, 1.0, 0.01])
lines = st.lists(st.tuples(materials, st.floats(0.01, 100), dilutions), min_size=1, max_size=12)


def formula(*lines):
    found = [(resolve(one) if isinstance(one, str) else one, *rest) for one, *rest in lines]
    return predict_formula(
        Recipe([Portion(one, Bottle(one.name, part), amount) for one, amount, part in found])
    )


def rated(*lines):
    return panel_ratings(formula(*lines))


def numbers(*lines):
    found = rated(*lines)
    return np.array([*found.terms.values(), found.intensity, found.pleasantness])


def leading(*lines):
    terms = rated(*lines).terms
    return sorted(terms, key=terms.get, reverse=True)[:3]


@given(lines)
def test_ratings_stay_on_their_scales(lines):
    found = numbers(*lines)
    assert (found >= 0).all()
    assert (found[:-2] <= 5).all()
    assert (found[-2:] <= 10).all()


@given(lines, st.randoms())
def test_order_does_not_matter(lines, random):
    assert numbers(*random.sample(lines, len(lines))) == pytest.approx(numbers(*lines), abs=1e-6)


@given(lines, st.floats(0.01, 0.99))
def test_splitting_a_line_changes_nothing(lines, part):
    (material, amount, dilution), *rest = lines
    split = [(material, amount * part, dilution), *rest, (material, amount * (1 - part), dilution)]
    assert numbers(*split) == pytest.approx(numbers(*lines), abs=1e-6)


@given(lines, materials, st.sampled_from([0.0, 1e-16]))
def test_a_vanishing_dose_has_a_vanishing_effect(lines, added, amount):
    assert numbers(*lines, (added, amount, 100.0)) == pytest.approx(numbers(*lines), abs=1e-3)


@given(lines, st.sampled_from(["Ethanol", "DPG", "Castor oil"]))
def test_a_solvent_only_dilutes(lines, solvent):
    total = sum(amount for _, amount, _ in lines)
    weaker = [(material, amount, dilution / 10) for material, amount, dilution in lines]
    assert numbers(*lines, (solvent, 9 * total, 100.0)) == pytest.approx(numbers(*weaker), abs=1e-6)


@given(materials)
def test_dilution_weakens_a_material_to_nothing(material):
    found = [rated((material, 1, 10.0**power)) for power in range(2, -13, -2)]
    assert (np.diff([one.intensity for one in found]) < 0).all()
    assert found[0].intensity > 3.5
    assert max(found[-1].intensity, *found[-1].terms.values()) < 0.01
    assert found[-1].pleasantness == pytest.approx(5, abs=0.01)


@pytest.mark.parametrize(
    ("material", "term"),
    [
        ("eugenol", "BrownSpice"),
        ("vanillin", "Vanilla"),
        ("Hexyl isobutyrate", "Fruity"),
        ("Bergamot EO", "Citrus"),
        ("Cedarwood oil Virginia", "Woody"),
        (OWN, "Smoky"),
    ],
)
def test_familiar_materials_lead_with_their_term(material, term):
    assert term in leading((material, 1, 10.0))


def test_a_thiol_spoils_a_musk_unless_it_is_a_trace():
    strong, faint = ([("Galaxolide", 1, 100.0), ("SCc1ccco1", one, 100.0)] for one in (1, 1e-10))
    assert leading(*strong)[0] == "Garlic.Onion"
    assert "Floral" in leading(*faint)
    assert rated(*strong).pleasantness < rated(*faint).pleasantness - 1


def test_identity_is_stereo_aware_first_and_stereo_free_after():
    molecules = PanelModel.load(SHIPPED / "panel").molecules

    def rows(smiles):
        return molecules[canonical(smiles)]

    left, right = rows("CC1=CC[C@H](CC1=O)C(=C)C"), rows("CC1=CC[C@@H](CC1=O)C(=C)C")
    assert len(left) == len(right) == 1
    assert left != right
    assert rows("CC1=CCC(CC1=O)C(=C)C") == sorted(left + right)
    assert rows("CC(C)=CCC[C@](C)(O)C=C") == rows("CC(C)=CCCC(C)(O)C=C")
    assert rows("CC/C=C\\CCC=CC=O") == rows("CC/C=C\\CC/C=C/C=O")


def test_a_saved_model_predicts_the_same(tmp_path):
    model, blended = PanelModel.load(SHIPPED / "panel"), formula(("linalool", 1, 10.0))
    model.save(tmp_path)
    assert PanelModel.load(tmp_path).predict(blended) == panel_ratings(blended)
    assert replace(model, molecules={}).predict(blended) != panel_ratings(blended)


def test_blend_writes_panel_ratings_for_smiles_at_dilutions(tmp_path):
    source, output = tmp_path / "mixtures.csv", tmp_path / "ratings.csv"
    source.write_text(
        "formula,material,amount,dilution\n"
        "known,CCCCCC=O,1,1\n"
        "known,COC1=C(C=CC(=C1)CC=C)O,1,0.001\n"
        "new,CCCCCCCOC(=O)C1CC1,1,10\n"
        "salt,CN(C)C.Cl,1,1e-04\n"
    )
    app = typer.Typer()
    app.command()(blend)
    result = CliRunner().invoke(app, [str(source), "--scale", "panel", "-o", str(output)])
    assert result.exit_code == 0, result.output
    header, *rows = csv.reader(output.read_text("utf-8-sig").splitlines())
    assert header == ["formula", "status", *TERMS]
    assert [row[:2] for row in rows] == [["known", "ok"], ["new", "ok"], ["salt", "unfamiliar"]]
    table = np.array([row[2:] for row in rows], float)
    assert table[0] == pytest.approx(
        numbers(("hexanal", 1, 1), ("eugenol", 1, 0.001))[:-2], abs=1e-4
    )
    assert (table.max(axis=1) > 0).all()
