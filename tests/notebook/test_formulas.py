import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import attar
from attar import AttarError


def test_save_and_list_follow_the_contract(run):
    Path("a.csv").write_text("material,amount\nEugenol,1\nHedione,9\n")
    Path("b.csv").write_text("material,amount\nEugenol,5\nHedione,5\n")
    for file, name in (("a.csv", "Spice  1"), ("b.csv", "spice 1")):
        assert run("notebook", "save", file, "--name", name)[0] == 0
    Path("a.csv").unlink()
    (listed,) = json.loads(run("notebook", "list", "--json")[1])["formulas"]
    assert (listed["name"], listed["versions"]) == ("Spice 1", 2)
    for name, percent in (("Spice 1@1", 10), ("SPICE 1", 50)):
        (formula,) = json.loads(run("blend", name, "--json")[1])["formulas"]
        assert formula["materials"][0]["percent"] == pytest.approx(percent)
    assert run("find", "--like", "Spice 1@1", "--top", "1")[0] == 0
    assert "its latest is 2" in run("blend", "Spice 1@3")[2]


def test_reading_creates_nothing(run, book):
    for command in ("notebook list", "notebook search rose", "nose list", "find rose --top 1"):
        assert run(*command.split())[0] == 0
    for command in ("notebook show Rose", "blend Rose", "notebook undo", "notebook delete Rose"):
        assert run(*command.split())[0] == 2
    assert run("notebook", "trash", "--empty")[0] == 0
    assert not book.path.parent.exists()


def test_a_file_comes_before_a_saved_name(book, rose):
    book.formulas.save("mine.csv", rose)
    assert len(attar.read_recipe("mine.csv").recipe.lines) == 3
    Path("mine.csv").write_text("material,amount\nHedione,1\n")
    assert len(attar.read_recipe("mine.csv").recipe.lines) == 1


def test_a_version_opens_as_saved_when_the_shelf_and_the_table_have_changed(book):
    shelf = [{"name": "House base 7", "notes": "smoky, leather", "dilution": 20, "price": 2}]
    recipe = attar.read_recipe({"House base 7": 3, "Bergamot oil": 1}, shelf).recipe
    base, oil = recipe.lines
    gone = replace(oil, material=replace(oil.material, entry="Since removed"))
    book.formulas.save("Old", replace(recipe, lines=(base, gone)))
    (opened,) = attar.blend("Old", [{"name": "House base 7", "notes": "lemon"}])
    assert opened.recipe.lines[0] == base
    assert {"smoky", "bergamot"} <= {*opened.profile.leading()}


def test_a_saved_formula_is_a_line_in_a_file_but_never_shadows_a_material(book, rose):
    book.formulas.save("Spice accord", attar.read_recipe({"Eugenol": 1, "Hedione": 1}).recipe)
    book.formulas.save("Vanillin", rose)
    Path("f.csv").write_text("material,amount\nSpice accord,10\nVanillin,70\nVanillin@1,20\n")
    (saved,), remarks = attar.save("f.csv", "Final")
    assert [type(line).__name__ for line in saved.recipe.lines] == ["Premix", "Portion", "Premix"]
    assert "material_not_formula" in [remark.code for remark in remarks]
    book.formulas.delete("Spice accord")
    lines = attar.read_recipe("Final").recipe.flattened().lines
    assert {line.name: line.amount for line in lines}["Eugenol"] == pytest.approx(5 + 2)


def test_a_file_of_several_formulas_is_saved_whole_or_not_at_all(book):
    Path("f.csv").write_text("formula,material,amount\nA,Eugenol,1\nB,Hedione,1\n")
    assert [each.reference for each in attar.save("f.csv").versions] == ["A@1", "B@1"]
    assert [each.comment for each in attar.save("f.csv", "Both").versions] == ["A", "B"]
    Path("f.csv").write_text("formula,material,amount\nC,Eugenol,1\nD@2,Hedione,1\n")
    with pytest.raises(AttarError, match="stand for a version"):
        attar.save("f.csv")
    assert not book.formulas.has("C")


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "Rose@2", "a\x1b[31m", "\udcff"])
def test_bad_names_are_refused(book, rose, name):
    with pytest.raises(AttarError):
        book.formulas.save(name, rose)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text("'\"%_;/\\.@é߷İ[] -x", min_size=1, max_size=12).filter(str.strip))
def test_any_name_is_only_text(book, rose, name):
    saved = book.formulas.save(name, rose)
    assert book.formulas.get(saved.reference) == saved
    assert saved.name in [each.name for each in book.formulas.search(name)]


def test_search_needs_every_word_somewhere(filled):
    def found(text):
        return [each.number for each in filled.formulas.search(text)]

    assert found("ROSE") == found("97-53-0") == [2, 1]
    assert found("watery geraniol") == found("first") == [1]
    assert found("watery hedione") == found("r_se") == []


def test_compare_goes_line_by_line_and_by_smell(run, book):
    attar.save({"Geraniol": 8, "Eugenol": 1, "Vanillin 10%": 1}, "Rose")
    attar.save({"Geraniol": 160, "Vanillin": 2, "Calone": 4, "DPG": 34}, "Rose")
    changed = json.loads(run("notebook", "compare", "Rose", "--json")[1])
    assert {line["name"]: line["change"] for line in changed["lines"]} == {
        "Geraniol": "same",
        "Eugenol": "removed",
        "Vanillin": "same",
        "Calone": "added",
        "DPG": "added",
    }
    moves = {note["note"]: note["after"] - note["before"] for note in changed["notes"]}
    assert moves["clove"] < 0 < moves["marine"]
    assert changed["distance"] > attar.differences("Rose@1", "Rose@1").distance


def test_rename_keeps_everything_and_takes_no_other_name(filled, rose):
    filled.formulas.rename("rose", "Tea rose")
    assert len(filled.notes.list("Tea rose")) == len(filled.batches.list("Tea rose@1")) == 1
    filled.formulas.save("Other", rose)
    with pytest.raises(AttarError, match="already"):
        filled.formulas.rename("Other", "TEA ROSE")


@pytest.mark.parametrize(
    "command",
    [
        "notebook delete Rose",
        "notebook delete Rose@1",
        "notebook delete Organ",
        "notebook delete --note 1",
        "notebook delete --batch 1",
        "nose reset",
        "nose reset galaxolide",
    ],
)
def test_undo_brings_back_exactly_what_was_there(run, filled, command):
    def contents():
        whole = json.loads(filled.export_json())
        return whole | {"shelves": [(x["name"], x["rows"]) for x in whole["shelves"]]}

    before = contents()
    assert run(*command.split())[0] == 0
    assert contents() != before
    assert run("notebook", "undo")[0] == 0
    assert contents() == before


def test_numbers_are_not_reused_and_undo_replaces_nothing(filled, rose):
    version = filled.formulas.delete("Rose@2")
    assert filled.formulas.save("Rose", rose).number == 3
    filled.formulas.delete("Rose")
    with pytest.raises(AttarError, match="first"):
        filled.trash.undo(version.id)
    filled.formulas.save("Rose", rose)
    filled.trash.undo()
    assert {x.name: x.versions for x in filled.formulas.list()} == {"Rose": 1, "Rose (restored)": 2}


def test_emptying_the_trash_leaves_no_trace(filled):
    filled.formulas.delete("Rose")
    assert b"watery" in filled.path.read_bytes()
    assert filled.trash.empty() == 1
    assert b"watery" not in filled.path.read_bytes()


def test_users_text_stays_text_in_the_terminal(run, filled):
    filled.notes.add("Rose", "[red]x\x1b[2J")
    assert "[red]x\ufffd[2J" in run("notebook", "show", "Rose")[1]


def test_a_prohibited_line_is_named_wherever_it_is_shown(run):
    Path("f.csv").write_text("material,amount\nMusk ambrette,1\nHedione,9\n")
    for command in ("save f.csv", "show f", "show f --json", "compare f f", "batch f --batch 5"):
        assert "prohibited" in "".join(run("notebook", *command.split())[1:])
    run("notebook", "export", "copy")
    assert "prohibited" in Path("copy/formulas/f@1.csv").read_text()
