import sqlite3
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from attar.support.cache import Cache


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTAR_CACHE", str(tmp_path))
    return Cache("lengths")


class Counter:
    def __init__(self):
        self.asked = []

    def __call__(self, keys):
        self.asked += keys
        return np.array([[len(key), 0.5] for key in keys])


def test_only_missing_rows_are_computed(store):
    compute = Counter()
    store.rows(["a", "bb", "a"], 2, compute)
    rows = store.rows(["bb", "ccc", "a"], 2, compute)
    assert compute.asked == ["a", "bb", "ccc"]
    assert rows[:, 0].tolist() == [2, 3, 1]


@pytest.mark.parametrize("damage", [b"", b"not a database" * 500, "half"])
def test_a_damaged_file_is_rebuilt(store, damage):
    keys = ["x" * length for length in range(1, 400)]
    store.rows(keys, 2, Counter())
    whole = store.path.read_bytes()
    store.path.write_bytes(whole[: len(whole) // 2] if damage == "half" else damage)
    assert store.rows(keys, 2, Counter())[:, 0].tolist() == list(range(1, 400))
    again = Counter()
    store.rows(keys, 2, again)
    assert again.asked == []


def test_a_changed_row_is_not_believed(store):
    store.rows(["a"], 2, Counter())
    with sqlite3.connect(store.path) as database:
        database.execute("UPDATE rows SET row = ?", [np.float32([9, 9]).tobytes()])
    assert store.rows(["a"], 2, Counter()).tolist() == [[1, 0.5]]


def test_concurrent_users_all_get_right_rows(store):
    def use(start):
        keys = ["x" * length for length in range(start, start + 50)]
        return store.rows(keys, 2, Counter())[:, 0].tolist()

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(use, range(1, 17)))
    assert found == [list(range(start, start + 50)) for start in range(1, 17)]


def test_a_cache_that_cannot_be_made_costs_no_result(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ATTAR_CACHE", str(tmp_path / "file" / "cache"))
    assert Cache("lengths").rows(["abc"], 2, Counter()).tolist() == [[3, 0.5]]


def test_a_value_is_computed_once_and_can_be_replaced(store):
    answers = [b"second", b"first"]
    assert [store.value("key", answers.pop) for _ in range(2)] == [b"first"] * 2
    store.write({"key": b"third"})
    assert store.read(["key", "other"]) == {"key": b"third"}
