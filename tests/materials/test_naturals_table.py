import csv
import re
from collections import Counter, defaultdict
from importlib.resources import files

import pytest

from attar.domain.descriptors import DESCRIPTORS


def read(name):
    with (files("attar") / "materials" / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def items(cell):
    return cell.split("|") if cell else []


def make_up(row):
    return {cas: float(share) for cas, share in (c.split(":") for c in items(row["constituents"]))}


def names(rows):
    texts = (text for row in rows for text in (row["name"], *items(row["synonyms"])))
    return [" ".join(re.findall(r"\w+", text.casefold())) for text in texts]


ROWS = read("naturals.csv")
BY_NAME = {row["name"]: row for row in ROWS}


def test_covers_the_trade():
    kinds = Counter(row["kind"] for row in ROWS)
    assert set(kinds) == {"natural", "base"}
    assert kinds["natural"] >= 350
    assert kinds["base"] >= 100


def test_cas_check_digits():
    def valid(cas):
        digits = [int(digit) for digit in reversed(cas.replace("-", ""))]
        total = sum(place * digit for place, digit in enumerate(digits))
        return re.fullmatch(r"[1-9]\d{1,6}-\d\d-\d", cas) and total % 10 == digits[0]

    numbers = {cas for row in ROWS for cas in (*items(row["cas"]), *make_up(row))}
    assert sorted(cas for cas in numbers if not valid(cas)) == []


def test_no_name_is_given_twice():
    assert [name for name, count in Counter(names(ROWS)).items() if count > 1] == []


def test_no_name_or_number_belongs_to_a_chemical():
    chemicals = read("chemicals.csv")
    assert set(names(ROWS)) & set(names(chemicals)) == set()
    numbers = {cas for row in chemicals for cas in items(row["cas"])}
    assert numbers & {cas for row in ROWS for cas in items(row["cas"])} == set()


def test_rows_are_well_formed():
    for row in ROWS:
        notes = items(row["notes"])
        assert 3 <= len(set(notes)) == len(notes) <= 6, row
        assert set(notes) <= set(DESCRIPTORS), row
        assert 0 < float(row["dose"]) <= 50, row
        assert row["volatility"] in {"top", "middle", "base"}, row


def test_constituents_sum_to_100_at_most():
    for row in ROWS:
        shares = make_up(row)
        assert len(shares) == len(items(row["constituents"])), row
        assert all(share > 0 for share in shares.values()), row
        assert sum(shares.values()) <= 100, row


@pytest.mark.parametrize(
    ("bare", "grade"),
    [
        ("Cade oil", "Cade oil rectified"),
        ("Birch tar", "Birch tar oil rectified"),
        ("Styrax", "Styrax resinoid"),
        ("Peru balsam", "Peru balsam resinoid"),
        ("Lime oil", "Lime oil expressed"),
        ("Bergamot oil expressed", "Bergamot oil"),
    ],
)
def test_a_bare_name_is_the_grade_on_sale(bare, grade):
    assert bare in items(BY_NAME[grade]["synonyms"])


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
    for row in ROWS:
        spellings = [words(name) for name in (row["name"], *items(row["synonyms"]))]
        theirs = next((public[name] for name in spellings if name in public), None)
        if theirs is None:
            continue
        compared += 1
        ours = summed(make_up(row))
        apart += [
            (row["name"], cas, ours[cas], share)
            for cas, share in summed(theirs).items()
            if share >= 0.5 and not share / 2 <= ours[cas] <= share * 2
        ]
    assert compared >= 150
    assert apart == []
