"""The built-in figures against IFRA's overview, and a later overview in their place."""

import csv
import math
import re
from contextlib import closing

import pytest
from openpyxl import Workbook, load_workbook

import attar
from attar.chemistry.structure import canonical, without_stereo
from attar.domain.material import Material
from attar.limits import CATEGORIES, Standards, UseLevel, load_standards
from attar.limits.overview import amended, read_overview
from attar.limits.rules import built_in_rules
from attar.materials.resolve import resolve
from attar.materials.table import entries, material_of
from attar.support.errors import AttarError

BUILT_IN = Standards(built_in_rules())
IFRA_RULES = [rule for rule in built_in_rules() if rule.kind in ("prohibition", "restriction")]
OVERVIEW = "ifra_51/ifra-51st-amendment-ifra-standards-overview.xlsx"
HEADER = [
    "Amendment number",
    "Name of the IFRA Standard",
    "CAS numbers",
    "IFRA Standard type",
    *(f"Category {name} (%)" for name in CATEGORIES),
]


def numbered(cas):
    return Material(key=f"own:{cas}", name=cas, cas=(cas,))


def numbers(row):
    return re.findall(r"\d+-\d\d-\d", row["CAS numbers"])


def figures(row):
    """Read apart from attar's own reader, with another library."""
    cells = [str(row[f"Category {name} (%)"]) for name in CATEGORIES]
    if cells[0].startswith("See Notebox"):
        note = row["Restricted ingredients: notes"]
        return (float(re.findall(r"0\.\d+", note)[-1]),) * len(cells)
    return tuple(
        math.inf if cell.startswith("No") else float(cell.split()[0].replace(",", "."))
        for cell in cells
    )


@pytest.fixture(scope="module")
def overview(public_data):
    with closing(load_workbook(public_data / OVERVIEW, read_only=True)) as book:
        header, *rows = book.active.iter_rows(3, 300, max_col=37, values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows if row[0]]


def of_type(overview, kind):
    return [row for row in overview if kind in row["IFRA Standard type"]]


def test_the_prohibited_numbers_are_the_overviews(overview):
    theirs = {cas for row in of_type(overview, "PROHIBITION") for cas in numbers(row)}
    permitted = {
        "80-54-6",  # p-BMHCA: categories 1 and 6 only
        "91722-29-1",  # Tagetes patula
        "91770-75-1",  # Tagetes minuta
        "68916-94-9",  # Juniperus phoenicea, under savin oil
        "90046-03-0",
    }
    everything = {cas for row in overview for cas in numbers(row)}
    assert {cas for cas in everything if BUILT_IN.prohibition(numbered(cas))} == theirs - permitted


def test_every_built_in_figure_is_the_overviews(overview):
    restrictions = of_type(overview, "RESTRICTION")
    for rule in IFRA_RULES:
        if not rule.limits:
            continue
        # Bergapten's row has no number; the other rules begin with one of their row's.
        wanted = "Not applicable" if rule.cas == ("484-20-8",) else rule.cas[0]
        row = next(r for r in restrictions if re.search(rf"\b{wanted}\b", r["CAS numbers"]))
        assert tuple(rule.limits.values()) == figures(row), rule.name
        assert set(numbers(row)) - set(rule.cas) <= {"90131-43-4"}, rule.name  # T. erecta


def test_every_restriction_of_the_overview_is_built_in(overview):
    for row in of_type(overview, "RESTRICTION"):
        for material in map(numbered, numbers(row)):
            if not BUILT_IN.prohibition(material):
                levels = BUILT_IN.use_limits([material], [1]).levels.values()
                expected = [min(figure, 100) for figure in figures(row)]
                assert [level.percent for level in levels] == expected, material.name


def test_every_specification_of_the_overview_is_built_in(overview):
    theirs = {
        n for row in overview if row["IFRA Standard type"] == "SPECIFICATION" for n in numbers(row)
    }
    assert len(theirs) > 10
    assert {BUILT_IN.standing(numbered(cas)).status for cas in theirs} == {"specification"}


def test_the_overview_changes_nothing_even_under_a_later_number(public_data, overview):
    rows = read_overview(public_data / OVERVIEW)
    later = Standards(*amended(built_in_rules(), [row | {"amendment": 52} for row in rows]))
    assert later.ifra.name == "IFRA 52nd Amendment"
    materials = [material_of(item) for item in entries()]
    materials += [numbered(cas) for row in overview for cas in numbers(row)]
    for standards in (load_standards(public_data / OVERVIEW), later):
        for use in ("1", "4", "9", "12"):
            theirs, ours = (
                each.loads(materials, use)[1].max(axis=0) for each in (standards, BUILT_IN)
            )
            assert [m.name for m, a, b in zip(materials, theirs, ours, strict=True) if a != b] == []


def test_structures_agree_with_goodscents(public_data):
    def read(name):
        with (public_data / "goodscents" / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    by_cid = {row["CID"]: row["IsomericSMILES"] for row in read("molecules.csv")}
    by_cas = {row["Stimulus"]: by_cid.get(row["CID"]) for row in read("stimuli.csv")}
    apart = {
        cas
        for rule in IFRA_RULES
        for cas in rule.cas
        if rule.structures and by_cas.get(cas)
        for part in by_cas[cas].split(".")
        if without_stereo(part) not in map(without_stereo, rule.structures)
    }
    # GoodScents draws these as positional isomers of the molecules that IFRA names.
    assert apart == {"80-54-6", "97-54-1"}


def test_every_restriction_reaches_a_bare_structure():
    for rule in IFRA_RULES:
        for smiles in map(canonical, rule.structures):
            assert rule in BUILT_IN.coverage.shares(Material(smiles, smiles, smiles=smiles))


def saved(path, *rows):
    book = Workbook()
    for row in (["A title"], [], HEADER, *rows):
        book.active.append(row)
    book.save(path)
    return path


def test_a_supplied_sheet_adds_and_never_overrides(tmp_path):
    path = saved(
        tmp_path / "overview.xlsx",
        [51, "New limit", "111-11-5\n112-12-9", "RESTRICTION", *["0,40"] * 17, "No restriction"],
        [51, "New ban", "e.g.: 110-42-9", "PROHIBITION"],
        [49, "Eugenol", "97-53-0", "RESTRICTION", *[50] * 18],
    )
    for _ in ("parsed", "cached"):
        standards = load_standards(path)
        pair = standards.use_limits([numbered("111-11-5"), numbered("112-12-9")], [0.1, 0.1])
        assert pair.levels["4"] == UseLevel(2.0, "New limit")
        assert pair.levels["12"] == UseLevel(100.0, None)
        assert "New ban" in standards.prohibition(numbered("110-42-9"))
        assert standards.use_limits([numbered("97-53-0")], [1]).levels["4"].percent == 2.5
    with pytest.raises(AttarError, match="no standard"):
        load_standards(saved(path))


def test_a_later_amendment_takes_the_place_of_the_built_in_one(tmp_path):
    path = saved(
        tmp_path / "overview.xlsx",
        [52, "Eugenol", "97-53-0", "RESTRICTION", *[1] * 18],
        [52, "Geraniol", "106-24-1", "PROHIBITION"],
        [52, "Toluene", "108-88-3", "RESTRICTION", *[0.5] * 18],
        [52, "Hedione", "24851-98-7", "RESTRICTION", *[20] * 18],
        [49, "Coumarin", "91-64-5", "RESTRICTION", *[3] * 18],
    )
    standards = load_standards(path)
    levels = {
        name: standards.use_limits([resolve(name)], [1]).levels["4"].percent
        for name in ("eugenol", "geraniol", "Cc1ccccc1", "hedione", "coumarin", "citral")
    }
    assert list(levels.values()) == [1, 0, 0.5, 20, 3, 0.6]
    assert standards.use_limits([resolve("clove stem oil")], [1]).levels["4"].percent < 1.2
    (analysis,) = attar.blend({"geraniol": 1}, ifra_sheet=path)
    assert analysis.to_dict()["limits"]["amendment"] == "IFRA 52nd Amendment"
    assert "52nd" in analysis.limits.prohibited[0].reason
    assert b"52nd" in analysis.sheet.as_bytes("sheet.html")


def test_a_sheet_that_cannot_be_trusted_is_refused(tmp_path):
    row = [51, "Odd", "111-11-5", "RESTRICTION", *[1] * 17, "ask"]
    with pytest.raises(AttarError, match="row 4: 'ask' is not a limit"):
        load_standards(saved(tmp_path / "overview.xlsx", row))
    with pytest.raises(AttarError, match="not a type of standard"):
        load_standards(saved(tmp_path / "overview.xlsx", [52, "Eugenol", "97-53-0", "", *[1] * 18]))


def test_other_files_are_refused(tmp_path):
    Workbook().save(tmp_path / "empty.xlsx")
    (tmp_path / "text.xlsx").write_text("name,cas\n")
    for name, message in [
        ("empty", "no column"),
        ("text", "not a workbook"),
        ("no", "Cannot read"),
    ]:
        with pytest.raises(AttarError, match=message):
            load_standards(tmp_path / f"{name}.xlsx")
