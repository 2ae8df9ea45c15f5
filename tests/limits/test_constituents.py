import csv
import re
from collections import Counter, defaultdict

from attar.limits.constituents import constituents
from attar.materials.table import entries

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


def test_constituents_agree_with_the_public_figures(public_data):
    """Wherever the names match, each constituent of 0.5% or more is here, within a factor of 2."""

    def words(name):
        return frozenset(re.findall(r"\w+", name.casefold()))

    public = defaultdict(dict)
    with (public_data / "ifra_51" / "DB_Naturals.csv").open(encoding="utf-8") as file:
        for line in csv.DictReader(file):
            public[words(line["Natural_Name"])][line["Constituent_CAS"]] = float(line["Percentage"])

    compared, apart = 0, []
    for item in NATURALS:
        spellings = [words(name) for name in (item.name, *item.synonyms)]
        theirs = next((public[name] for name in spellings if name in public), None)
        if theirs is None:
            continue
        compared += 1
        ours = summed(constituents(item.name))
        apart += [
            (item.name, cas, ours[cas], share)
            for cas, share in summed(theirs).items()
            if share >= 0.5 and not share / 2 <= ours[cas] <= share * 2
        ]
    assert compared >= 150
    assert apart == []
