"""The built-in EU rules against the Commission's export of the two annexes."""

import csv
import re

import pytest

from attar.domain.material import Material
from attar.domain.product import PRODUCT_KINDS, product_for
from attar.limits import load_standards
from attar.limits.rules import EU, built_in_rules
from attar.materials.cas import NUMBER
from attar.materials.resolve import resolve
from attar.materials.table import entries

STANDARDS = load_standards()
# Entries that ban only a hair dye's use, or a petroleum product of poor purity.
CONDITIONAL = r"hair (and eyelash )?dye|if (it|they) contain|refining history|Moved or|unless regul"


def of_kind(kind):
    return [rule for rule in built_in_rules() if rule.kind == kind]


def numbers(text):
    def is_valid(cas):
        digits = [int(digit) for digit in reversed(cas.replace("-", ""))]
        return sum(place * digit for place, digit in enumerate(digits)) % 10 == digits[0]

    return set(filter(is_valid, re.findall(r"(?<![\d-])\d{2,7}-\d\d-\d(?!\d)", text)))


def figures(text):
    return {float(n.replace(",", ".")) for n in re.findall(r"(\d+(?:[.,]\d+)?) ?%", text)}


def annex(folder, number):
    with (folder / "eu_cosing" / f"COSING_Annex_{number}_v2.txt").open(encoding="utf-8") as file:
        _, (_, updated), *rows = csv.reader(file)
    assert "-".join(reversed(updated.split()[-1].split("/"))) == EU.date
    return rows[3:]


def is_banned(cas):
    return bool(STANDARDS.standing(Material(f"own:{cas}", cas, cas=(cas,))).eu_ban)


def test_the_bans_are_annex_ii(public_data):
    rows = [r for r in annex(public_data, "II") if not re.search(CONDITIONAL, r[1], re.IGNORECASE)]
    theirs = {cas for row in rows for cas in numbers(row[2])}
    assert len(theirs) > 1300
    assert [cas for cas in theirs if not is_banned(cas)] == []
    by_entry = {row[0]: numbers(row[2]) for row in rows}
    for rule in of_kind("ban"):
        if rule.entry:  # it may add the same plant's or the same molecule's other numbers
            assert by_entry[rule.entry] <= set(rule.cas), rule.name
        elif not rule.about:  # which names another law
            assert set(rule.cas) <= theirs


def test_the_allergens_are_those_of_annex_iii(public_data):
    rows = [row for row in annex(public_data, "III") if 0.001 in figures(row[7])]
    ours = {rule.entry: rule for rule in of_kind("allergen")}
    assert {row[0] for row in rows} == set(ours)

    def letters(text):
        return re.sub(r"[^a-z0-9]", "", text.casefold())

    for row in rows:
        rule = ours[row[0]]
        assert numbers(row[3]) <= set(rule.cas), rule.name
        if rule.entry not in ("89", "368"):  # the export gives these two no common name
            assert letters(rule.name) in letters(row[2] + row[7]), rule.name


def test_the_limits_are_those_of_annex_iii(public_data):
    rows = annex(public_data, "III")
    for rule in of_kind("eu_limit"):
        if rule.name != "Safrole":  # whose figures are in Annex II
            own = [r for r in rows if r[0] in rule.entry.split("|") and numbers(r[3]) & {*rule.cas}]
            assert len(own) == len(rule.entry.split("|")), rule.name
            theirs = {figure for row in own for figure in figures(row[6])}
            ours = set(rule.limits.values()) - {0, float("inf")}
            assert ours <= theirs, rule.name
            # The others are the combined carbonates', hair dyes' and children's mouthwash.
            assert ours == theirs or rule.entry in ("89|173", "173", "297", "324"), rule.name


def test_every_limit_of_annex_iii_on_a_table_material_is_built_in(public_data):
    ours = {cas for rule in of_kind("eu_limit") for cas in rule.cas}
    limited = {cas for row in annex(public_data, "III") if row[6] for cas in numbers(row[3])}
    for item in entries():
        if (limited - ours) & set(item.cas):  # so it is never suggested anyway
            standing = STANDARDS.standing(resolve(item.name))
            assert standing.hazard or standing.prohibition, item.name


def test_every_class_of_a_limit_is_some_products():
    classes = {name for kind in PRODUCT_KINDS for name in (*kind.eu_classes, kind.contact)}
    assert {name for rule in of_kind("eu_limit") for name in rule.limits} == (
        classes - {"not a cosmetic"} | {"other"}
    )


def test_every_number_has_the_right_form():
    assert all(NUMBER.fullmatch(cas) for rule in built_in_rules() for cas in rule.cas)
    assert all(numbers(cas) for rule in built_in_rules() for cas in rule.cas)


@pytest.mark.parametrize(
    ("name", "use", "percent"),
    [
        ("musk ketone", "eau de parfum", 1.4),
        ("musk ketone", "eau de toilette", 0.56),
        ("musk ketone", "soap", 0.042),
        ("tonalide", "aftershave", 1),
        ("tonalide", "solid perfume", 0.5),
        ("tonalide", "lotion", 0.1),
        ("tonalide", "shampoo", 0.2),
        ("methyl salicylate", "toothpaste", 2.52),
        ("methyl salicylate", "lip balm", 0.03),
        ("methyl salicylate", "perfume oil", 0.06),
        ("isoeugenol", "4", 0.02),
    ],
)
def test_a_limit_follows_the_class_of_product(name, use, percent):
    names, loads = STANDARDS.product_loads([resolve(name)], product_for(use))
    (load,) = (row[0] for name, row in zip(names, loads, strict=True) if name.startswith("EU"))
    assert 100 / load == pytest.approx(percent)


@pytest.mark.parametrize(
    "name",
    ["Tonka bean absolute", "Neroli oil", "Laurel leaf oil", "Peru balsam oil", "Verbena absolute"],
)
def test_a_trace_or_a_shared_number_bans_no_natural(name):
    assert STANDARDS.standing(resolve(name)).eu_ban is None


@pytest.mark.parametrize("smiles", ["CN(C)C=O", "CC(C)c1ccccc1", "CC(C)(O)CCCC1=CC[C@H](C=O)CC1"])
def test_a_ban_reaches_a_bare_structure(smiles):
    assert STANDARDS.standing(resolve(smiles)).eu_ban
