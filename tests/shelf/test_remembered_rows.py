from attar.shelf.cached import cached_shelf
from attar.shelf.read import read_shelf, shelf_from_records


def test_a_row_that_was_read_before_follows_its_new_table():
    row = {"name": "Vanillin", "dilution": "0.1", "price per g": "1,500"}

    def bottle(*others):
        read = shelf_from_records([*others, row]).rows[-1]
        assert read.row == len(others) + 1
        return read.bottle.dilution, read.bottle.price

    assert bottle({"name": "Hedione", "dilution": "50", "price per g": "2,5"}) == (0.1, 1.5)
    assert bottle({"name": "Hedione", "dilution": "50", "price per g": "2.5"}) == (0.1, None)
    neat = {"name": "Hedione", "dilution": "1", "price per g": "2,5"}
    assert bottle(neat, neat) == (10, 1.5)


def test_a_kept_shelf_is_the_shelf_that_was_read(tmp_path):
    path = tmp_path / "shelf.csv"
    path.write_text(
        "name,dilution,stock (g),box\nVanillin,10%,5,A\nVanilin,,2,B\nHedione,,0,\nQzx,,1,C\n"
        "Rose oil,lots,1,\nMy rose base,,3,D\n"
    )
    cached_shelf(path)
    kept, read = cached_shelf(path), read_shelf(path)
    assert kept == read and (kept.columns, kept.remarks) == (read.columns, read.remarks)
    assert [row.known.remarks for row in kept.rows] == [row.known.remarks for row in read.rows]
    assert len(kept.rows[0].material.bottles) == 2 and kept.rows[3].material is None


def test_a_typed_number_is_not_taken_for_the_same_text():
    def price_per_gram(size):
        row = {"name": "Hedione", "price": "9", "size (g)": size}
        return (
            shelf_from_records([row, {"name": "Vanillin", "size (g)": "2,5"}]).rows[0].cells.price
        )

    assert [*map(price_per_gram, ("1.125", 1.125, "1.125"))] == [None, 8, None]
