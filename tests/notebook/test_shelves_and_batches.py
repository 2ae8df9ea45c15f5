import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar


def stock(book):
    return book.shelves.get("Organ").stock_grams()


def test_a_saved_shelf_is_an_inventory(run, organ):
    by_file, by_name = (run("find", "rose", "-i", x, "--json") for x in ("organ.csv", "organ"))
    assert by_name == by_file
    assert run("inventory", "Organ")[0] == run("similar", "nerol", "-i", "Organ")[0] == 0


def test_a_stale_shelf_is_not_written(book, organ):
    mine, theirs = (attar.inventory([name]).shelf for name in ("Hedione", "Calone"))
    newer = book.shelves.save("Organ", theirs, organ.revision)
    for revision in (organ.revision, ""):
        with pytest.raises(attar.StaleError):
            book.shelves.save("Organ", mine, revision)
    assert book.shelves.get("Organ") == newer
    book.shelves.delete("Organ")
    with pytest.raises(attar.StaleError, match="deleted"):
        book.shelves.save("Organ", mine, newer.revision)


def test_a_replaced_shelf_can_be_brought_back(book, organ):
    book.shelves.save("Organ", attar.inventory(["Hedione"]).shelf)
    book.trash.undo()
    assert book.shelves.get("Organ (restored)").rows == organ.rows


def test_an_overpour_is_named_checked_rescaled_and_taken_from_stock(run, book, organ):
    Path("trial.csv").write_text("material,grams,poured\nEugenol,0.2,0.25\nHedione,1.8,1.8\n")
    _, out, err = run("notebook", "batch", "trial.csv", "--use", 4, "--strength", 24, "--json")
    pouring = json.loads(out)["pouring"]
    assert pouring["verdict"] == "over"
    assert [(x["code"], x["fields"]) for x in pouring["remarks"][:2]] == [
        ("overpoured", {"name": "Eugenol", "grams": 0.05}),
        ("limit_lowered", {"max_percent": 20.5}),
    ]
    assert [line["to_add"] for line in pouring["lines"]] == [0, 0.45]
    assert "rescale 1" in err
    assert "Hedione" in err  # whose stock is not known
    rescaled = json.loads(run("notebook", "rescale", 1, "--json")[1])["pouring"]
    assert (rescaled["grams"], rescaled["verdict"]) == (2.5, "within")
    assert rescaled["limits"]["categories"]["4"]["max_percent"] == 25
    assert stock(book) == [20, 0.875, 2, 5, None]
    assert run("notebook", "rescale", 1)[0] == 2
    assert run("notebook", "batch", "trial.csv", "--rescale")[0] == 0
    assert [(x.number, x.grams) for x in book.batches.list("trial")] == [(1, 2.5), (1, 2.5)]


def test_stock_runs_on_into_the_next_bottle_and_never_below_nothing(book, organ, rose):
    book.formulas.save("Rose", rose)
    made = book.batches.record("Rose", attar.pour("Rose", batch="20g"))
    assert stock(book) == [8, 0, 0, 1, None]
    assert [x.fields for x in made.stock_remarks if x.code == "stock_short"] == [
        {"name": "Eugenol", "grams": 0.875}
    ]
    assert "out_of_stock" in [x.code for x in attar.blend("Rose", "Organ")[0].sheet.remarks]
    with pytest.raises(attar.StaleError):
        book.shelves.save("Organ", organ.shelf, organ.revision)
    book.batches.delete(made.id)
    assert stock(book) == [20, 1.125, 2, 5, None]


def test_a_dilution_made_for_the_scale_draws_on_its_source(book, organ):
    attar.save({"Geraniol": 9998, "Eugenol": 2}, "Trace")
    book.batches.record("Trace", attar.pour("Trace", batch=10))
    assert stock(book)[1] == pytest.approx(1.125 - 0.002, abs=1e-4)


def test_a_file_of_grams_gives_the_batch_and_names_a_stray_line(rose, book):
    Path("p.csv").write_text("material,g\nGeraniol,3\nEugenol,0.7\nCalone 10%,1.5\nHedione,0.1\n")
    pouring = attar.pour(rose, "p.csv")
    assert pouring.plan.total == pytest.approx(5)
    assert [remark.code for remark in pouring.slips] == ["overpoured", "unplanned"]


def test_what_is_unclear_is_refused_and_not_recorded(run, book, organ, rose):
    book.formulas.save("Rose", rose)
    Path("other.csv").write_text("material,grams,poured\nGeraniol,1,1\nEugenol,1,1.2\n")
    Path("neat.csv").write_text("material,grams\nCalone,1\n")
    for options, reason in {
        "--poured eugenol=1": "--batch",
        "--batch 5 --poured nerol=1": "No line",
        "--batch 5 --poured eugenol=-1": "not a weight",
        "--poured other.csv": "not those of",
        "--batch 5 --poured neat.csv": "another dilution",
    }.items():
        code, _, err = run("notebook", "batch", "Rose", *options.split())
        assert (code, reason in err) == (2, True)
    assert run("notebook", "batch", "Rose", "--batch", 5, "--dry-run")[0] == 0
    book.shelves.save("Second", organ.shelf)
    assert "several shelves" in run("notebook", "batch", "Rose", "--batch", 5)[2]
    assert (book.batches.list(), book.shelves.get("Organ")) == ([], organ)


@given(st.lists(st.integers(0, 9000), min_size=3, max_size=3).filter(any))
def test_a_rescale_only_adds_and_restores_the_proportions(rose, milligrams):
    before = attar.pour(rose, {at: mg / 1000 for at, mg in enumerate(milligrams)}, batch=10)
    after = before.rescaled()
    assert not after.slips
    assert all(new.poured >= old.poured for old, new in zip(before.lines, after.lines, strict=True))
    assert [x.poured / after.poured.total for x in after.lines] == pytest.approx(
        [0.6, 0.3, 0.1], 0.02
    )
