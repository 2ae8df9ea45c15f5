import csv
import re
from collections import Counter
from importlib.resources import files

import pytest

from attar.domain.descriptors import DESCRIPTORS


def read(name):
    with (files("attar") / "materials" / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def items(cell):
    return cell.split("|") if cell else []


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

    numbers = {cas for row in ROWS for cas in items(row["cas"])}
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
