"""Names as suppliers write them, and the standards that follow a plant into its other forms."""

import pytest

import attar
from attar.limits import load_standards
from attar.shelf.cleaned import cleaned_rows
from attar.shelf.read import shelf_from_records
from attar.shelf.row import identify

STANDARDS = load_standards()


def shelf_of(*names):
    return shelf_from_records([{"name": name} for name in names])


def limited_by(name):
    material = identify(name, notes="woody").material
    return STANDARDS.use_limits([material], [1.0]).levels["4"].standard


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("3-Methyl-3-Methoxy Butanol (MMB)", "MMB"),
        ("3-(Methylthio)-1-propanol", "Methionol"),
        ("4-Methyl-2-methoxyphenol", "Creosol"),
        ("Acetic acid, glacial, ReagentPlus®, ≥99%", "Acetic acid"),
        ("Cyclohexanone, puriss. p.a., ≥99.5% (GC)", "Cyclohexanone"),
        ("Berryflor (G)", "Berryflor"),
        ("Decalactone (G)", "gamma-Decalactone"),
        ("Fructalate® (Firmenich)", "Fructalate"),
        ("Cold pressed rosehip oil", "Rosehip oil"),
        ("Lavendelolie", "Lavender oil"),
        ("Rosemary ct cineole", "Rosemary oil"),
        ("Thyme ct. linalool", "Thyme linalool oil"),
        ("Mastic (Pistacia lentiscus) absolute", "Mastic absolute"),
        ("Lemon verbena (Aloysia citriodora) absolute", "Verbena absolute"),
        ("Cade (Juniperus oxycedrus), wild, crude", "Cade oil crude"),
        ("Sandalwood, Royal Hawaiian (Santalum paniculatum)", "Hawaiian sandalwood oil"),
    ],
)
def test_suppliers_names(name, entry):
    assert identify(name).material.key == identify(entry).material.key
    assert identify(name).material.entry == entry


@pytest.mark.parametrize("name", ["3-Methoxy-2-methylbutanol", "3-Methyl-2-butanethiol", "Lierral"])
def test_a_neighbour_is_not_taken(name):
    assert identify(name).material is None


def test_a_weight_percent_is_a_dilution():
    assert identify("Trimethylamine solution, 25 wt. % in H2O").dilution == 25


def test_an_unknown_variety_is_reported_as_a_guess():
    assert "nearest entry" in identify("Lavender, Quillayute").problems[0]


BARRED = ["Costus tincture", "Fig leaf CO2", "Boldo absolute", "Grandma's massoia infusion"]


@pytest.mark.parametrize("name", BARRED)
def test_a_prohibited_plant_is_prohibited_in_every_form(name):
    assert STANDARDS.prohibition(identify(name, notes="woody").material)


def test_a_search_leaves_them_out():
    found = attar.find("animal, green, coconut", shelf_of(*BARRED, "Hedione", "Vanillin"))
    used = {line["name"] for result in found.to_dict()["results"] for line in result["materials"]}
    assert used
    assert used <= {"Hedione", "Vanillin"}


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("Oakmoss tincture", "Oakmoss absolute"),
        ("Lavender and oakmoss tincture", "Oakmoss absolute"),
        ("Sassafras absolute", "Sassafras oil"),
        ("Styrax tincture", "Styrax resinoid"),
    ],
)
def test_a_limited_plant_is_limited_in_every_form(name, listed):
    assert limited_by(name) == limited_by(listed) is not None


@pytest.mark.parametrize(
    "name", ["Costus oil synthetic", "Fig leaf fragrance oil", "Oakmoss absolute replacer"]
)
def test_an_imitation_has_none_of_the_plants_standards(name):
    assert limited_by(name) is None


def test_a_plants_number_shows_that_a_bare_name_is_no_accord():
    assert not STANDARDS.prohibition(identify("Fig leaf").material)
    assert STANDARDS.prohibition(identify("Fig leaf", "68916-52-9").material)


def test_another_form_stays_its_own_material_through_a_cleaned_copy():
    shelf = shelf_of("Oakmoss tincture", "Oakmoss absolute", "Mace CO2")
    assert len(shelf.materials) == 3
    assert shelf_from_records(cleaned_rows(shelf)).materials == shelf.materials
