"""What searches may suggest: no ban, no hazard, and under a limit nothing unchecked."""

import random

import pytest

import attar
from attar.limits.rules import built_in_rules
from attar.materials.resolve import resolve
from attar.materials.table import entries, material_of

STANDARDS = attar.load_standards()
LABORATORY = [
    {"name": name, "smiles": smiles}
    for name, smiles in {
        "prussic acid": "C#N",
        "propenal": "C=CC=O",
        "methanal": "C=O",
        "nitrotoluene": "Cc1ccccc1[N+](=O)[O-]",
        "benzaldehyde": "O=Cc1ccccc1",
    }.items()
]


def suggested(findings):
    return {line.name for result in findings.results for line in result.lines}


def reasons(findings):
    return dict(findings.left_out)


@pytest.mark.parametrize("options", [{}, {"use": "4", "strength": 20}, {"use": "candle"}])
def test_nothing_that_the_eu_bans_is_suggested(options):
    banned = {"Lyral", "Lilial", "Verdantiol", "Lyrame", "Karanal"}
    findings = attar.find("lily of the valley", [*banned, "Hedione", "Linalool"], **options)
    assert suggested(findings) <= {"Hedione", "Linalool"}
    assert {name for name, reason in findings.left_out if "banned in EU" in reason} == banned


def test_a_ban_gives_way_to_a_name_except_in_a_cosmetic():
    shelf = ["Lyral", "Hedione"]
    for options in ({}, {"use": "candle"}):
        best = attar.find("muguet", shelf, include="Lyral", **options).results[0]
        assert "eu_banned" in [remark.code for remark in best.remarks]
    with pytest.raises(attar.AttarError, match="banned in EU"):
        attar.find("muguet", shelf, include="Lyral", use="lotion")


def test_a_laboratorys_poisons_are_left_out():
    findings = attar.find("bitter almond", LABORATORY, allow_unfamiliar=True)
    assert suggested(findings) == {"benzaldehyde"}
    assert [reason.split(":")[0] for _, reason in findings.left_out] == ["hazardous"] * 4


def test_only_a_name_lets_a_hazard_in_and_nothing_advises_smelling_it():
    shelf = ["Hydrogen sulfide", "Hedione"]
    assert suggested(attar.find("rotten eggs", shelf, batch="10g")) == {"Hedione"}
    assert suggested(attar.find("hydrogen sulfide", shelf)) == {"Hedione"}
    for result in attar.find("rotten eggs", shelf, include="Hydrogen sulfide", batch=10).results:
        for said in (str(result.to_dict()), result.sheet.as_bytes("sheet.html").decode()):
            assert "toxic gas" in said
            assert "smell it" not in said


def test_no_pennyroyal_in_oral_care():
    findings = attar.find("mint", ["Pennyroyal oil", "Peppermint oil"], use="6", strength=0.2)
    assert suggested(findings) == {"Peppermint oil"}


@pytest.mark.parametrize(
    "smiles",
    ["CN=C=O", "CC(=O)Cl", "BrCc1ccccc1", "ClCCSCCCl", "CCN(CC)N=O", "C=C", "CCCN", "C[Hg]C",
     "Nc1ccc(CC)cc1", "CC(O)(C)C#N", "CC(C)OP(C)(=O)F", "CC(C)(C)OO", "[2H]S[2H]", "CCO.C=O"],
)  # fmt: skip
def test_a_hazard_is_known_by_its_structure(smiles):
    assert STANDARDS.standing(resolve(smiles)).hazard


@pytest.mark.parametrize(
    "smiles",
    [
        "CCCOC(=O)c1ccccc1N",
        "CC(=O)c1ccccc1N",
        "CCCCCCCCCCCCCC#N",
        "CN(C)C.Cl",
        "CCCCCCC",
        "O",
        "NCC(=O)O",
        "N.CC(=O)O",
    ],
)
def test_a_look_alike_is_no_hazard(smiles):
    assert STANDARDS.standing(resolve(smiles)).hazard is None


def test_a_hazard_is_known_by_its_number_alone():
    shelf = [{"name": "Bottle 7", "cas": "107-02-8", "notes": "burnt"}, {"name": "Guaiacol"}]
    assert "hazardous" in reasons(attar.find("burnt", shelf))["Bottle 7"]


def test_a_structure_that_is_no_fragrance_material_is_marked():
    names = ("CCCCCCCOC(=O)C1CC1", "C=C[C@](C)(O)CCC=C(C)C", "C[C@H]1CCCC(=O)O1", "hedione")
    (analysis,) = attar.blend(dict.fromkeys(names, 1))
    marked = [r.fields["name"] for r in analysis.remarks if r.code == "unlisted_structure"]
    assert marked == [names[0]]


def test_a_bottle_in_a_banned_solvent_is_not_used():
    bad = {"name": "Vanillin", "dilution": "50%", "solvent": "dibutyl phthalate"}
    good = {"name": "Vanillin", "dilution": "10%", "solvent": "DPG"}
    other = {"name": "Hedione"}
    assert "Dibutyl phthalate" in reasons(attar.find("vanilla", [bad, other]))["Vanillin"]
    (line,) = attar.find("vanilla", [bad, good], top=1).results[0].lines
    assert line.bottle.solvent == "DPG"


@pytest.mark.parametrize("solvent", ["almond oil", "coconut oil", "beeswax", "vodka"])
def test_a_carrier_is_not_taken_for_a_fragrance_of_its_name(solvent):
    line = {"material": "Hedione", "amount": 1, "dilution": "10%", "solvent": solvent}
    made = attar.product([line], "edp", 50)
    assert (made.verdict, made.allergens) == ("within", ())


SPICES = [
    {"name": "House spice", "notes": "cinnamon, clove, spicy"},
    *({"name": name} for name in ("Cinnamaldehyde", "Eugenol", "Cinnamyl acetate", "Hedione")),
]


def test_a_use_limit_does_not_escape_into_a_base():
    assert "House spice" in suggested(attar.find("cinnamon and clove", SPICES))
    findings = attar.find("cinnamon and clove", SPICES, use="4", strength=20)
    assert {result.verdict for result in findings.results} == {"within"}
    assert "unknown composition" in reasons(findings)["House spice"]
    asked = attar.find("cinnamon and clove", SPICES, use="4", strength=20, include="House spice")
    assert {result.verdict for result in asked.results} == {"unknown"}


def test_a_base_is_used_up_to_its_suppliers_limit():
    shelf = [SPICES[0] | {"IFRA cat 4": "5%"}, *SPICES[1:]]
    results = attar.find("cinnamon and clove", shelf, use="4", strength=20).results
    doses = [line.percent for each in results for line in each.lines if line.name == "House spice"]
    assert 20 < max(doses) <= 25
    assert {result.screening.ifra.verdict for result in results} == {"within"}
    assert "House spice" in reasons(attar.find("cinnamon and clove", shelf, use="soap"))


def test_muguet_holds_hydroxycitronellal_up_to_its_limit():
    best = attar.find("muguet", use="4", strength=20).results[0]
    doses = {line.name: line.active_percent for line in best.lines}
    assert 4 < doses["Hydroxycitronellal"] <= 5  # the EU's 1% of the product
    assert doses.get("Floralozone", 0) < 50


def test_hazards_name_only_well_formed_classes():
    from rdkit import Chem

    assert all(Chem.MolFromSmarts(rule.pattern) for rule in built_in_rules() if rule.pattern)
    assert all(Chem.MolFromSmiles(s) for rule in built_in_rules() for s in rule.structures)


def run_searches(count, seed=0):
    """Search and compose over shelves full of what must not be suggested; count the formulas."""
    table = [material_of(item) for item in entries() if item.kind != "solvent"]
    standings = {material.name: STANDARDS.standing(material) for material in table}
    bad = [
        name for name, each in standings.items() if each.prohibition or each.eu_ban or each.hazard
    ]
    assert {"Lyral", "Lilial", "Musk ambrette", "Hydrogen sulfide", "Pennyroyal oil"} <= {*bad}
    notes = {item.name: item.notes for item in entries()}
    rng, formulas = random.Random(seed), 0
    for at in range(count):
        if at % 10 == 0:
            held = rng.sample(bad, 25)
            palette = attar.prepare([*held, *rng.sample(sorted(standings.keys() - {*bad}), 40)])
        lure = rng.choice(held)  # ask for just what a forbidden material smells of, or for itself
        text = lure if at % 4 == 0 else " and ".join(notes[lure][:2])
        findings = (attar.compose if at % 2 else attar.find)(text, palette, top=3)
        formulas += len(findings.results)
        assert suggested(findings).isdisjoint(bad), text
    return formulas


def test_no_search_suggests_what_is_banned_or_hazardous(request):
    count = request.config.getoption("--searches")
    assert run_searches(count) >= count
