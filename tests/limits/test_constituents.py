import csv
import re
from collections import Counter, defaultdict

import numpy as np

from attar.domain.material import Material
from attar.limits import load_standards
from attar.limits.constituents import constituents, has_constituents
from attar.limits.levels import BARRED
from attar.limits.rules import data_lines
from attar.materials.table import entries, material_of

NATURALS = [item for item in entries() if item.kind == "natural"]


def test_constituents_sum_to_100_at_most():
    for item in NATURALS:
        shares = constituents(item.name)
        assert all(share > 0 for share in shares.values()), item.name
        assert sum(shares.values()) <= 100, item.name


# Isomers that one standard sums, and that the two tables split differently.
SUMMED = {
    "141-27-5": "5392-40-5", "106-26-3": "5392-40-5", "72203-98-6": "55722-59-3",
    "72203-97-5": "55722-59-3", "106-28-5": "4602-84-0", "7540-51-4": "106-22-9",
    "6728-26-3": "505-57-7", "106-44-5": "1319-77-3", "78277-23-3": "103-41-3",
    "5932-68-3": "97-54-1", "1134-95-8": "97-42-7",
}  # fmt: skip


def summed(shares):
    totals = Counter()
    for cas, share in shares.items():
        totals[SUMMED.get(cas, cas)] += share
    return totals


def same_naturals(public_data):
    """Each entry that has a natural of the same name in the public table, with its figures."""

    def words(name):
        return frozenset(re.findall(r"\w+", name.casefold()))

    public = defaultdict(dict)
    with (public_data / "ifra_51" / "DB_Naturals.csv").open(encoding="utf-8") as file:
        for line in csv.DictReader(file):
            public[words(line["Natural_Name"])][line["Constituent_CAS"]] = float(line["Percentage"])
    for item in NATURALS:
        spellings = [words(name) for name in (item.name, *item.synonyms)]
        if theirs := next((public[name] for name in spellings if name in public), None):
            yield item, theirs


def test_constituents_agree_with_the_public_figures(public_data):
    """Wherever the names match, each constituent of 0.5% or more is here, within a factor of 2."""
    pairs = list(same_naturals(public_data))
    assert len(pairs) >= 150
    assert [
        (item.name, cas, share)
        for item, theirs in pairs
        for cas, share in summed(theirs).items()
        if share >= 0.5 and not share / 2 <= summed(constituents(item.name))[cas] <= share * 2
    ] == []


def test_no_constituent_is_too_small_to_count(public_data):
    """An entry's highest use level is within a factor of 1.5 of what the public figures give."""
    standards, compared = load_standards(), 0
    for item, theirs in same_naturals(public_data):
        compared += 1
        parts = [Material(f"own:{cas}", cas, cas=(cas,)) for cas in theirs]
        for use in ("4", "5A", "9"):
            _, loads = standards.loads(parts, use)
            public = np.where(loads < BARRED, loads, 0) @ np.array([*theirs.values()]) / 100
            ours = standards.loads([material_of(item)], use)[1].max(initial=1)
            assert public.max(initial=0) <= 1.5 * ours, (item.name, use)
    assert compared >= 150


def test_every_row_names_an_entry_and_most_naturals_have_one():
    rows = {line.split(",")[0] for line in data_lines("constituents.csv")[1:]}
    strays = rows - {item.name for item in entries()}
    assert all(name.endswith(" oil terpeneless") for name in strays)
    assert sum(not has_constituents(item.name) for item in NATURALS) < 0.03 * len(NATURALS)
