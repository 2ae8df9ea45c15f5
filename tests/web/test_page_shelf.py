"""The shelf and its files, in real Chromium."""

import json
import re

import pytest
from openpyxl import Workbook

import attar
from attar.api.inventories import cleaned_rows

from .gestures import (
    HOSTILE,
    bottle,
    downloaded_rows,
    drop,
    enter,
    expect,
    field,
    first_formula,
    follow,
    press,
)  # fmt: skip


@pytest.fixture
def shelf_page(new_tab, secret, book, inventory):
    book.shelves.save("Organ", attar.read_shelf(inventory))
    page = new_tab(f"/#token={secret}")
    follow(page, "Shelf")
    expect(page.get_by_text("can use 8 of 11 bottles")).to_be_visible()
    return page


def cells(book, name):
    return next(row for row in book.shelves.get("Organ").rows if row["name"] == name)


def test_a_file_is_not_dropped_by_leaving_and_its_bottles_are_fixed_in_place(page, inventory):
    held = []
    page.route("**/shelf/read*", lambda route: held.append(route), times=1)
    follow(page, "Shelf")
    with page.expect_request("**/shelf/read*"):
        page.get_by_label("Drop your inventory").set_input_files(inventory)
    follow(page, "Compose")
    held[0].continue_()
    follow(page, "bottles.csv")

    expect(bottle(page, "Vanillin, but")).to_contain_text("conflict")
    press(page, "Fix House base 7")
    enter(page, "Smells like", "rose, honey")
    press(page, "Helional")
    expect(page.get_by_text("can use 10 of 11 bottles")).to_be_visible()
    press(page, "Add a bottle")
    typed = {"Name": "Calone", "Dilution (%)": "1", "Solvent": "TEC", "Stock (g)": "12"}
    for label, text in typed.items():
        field(page, label).fill(text)
    enter(page, "Price per gram", "dear")
    expect(page.get_by_role("alert")).to_contain_text("not a price")
    enter(page, "Price per gram", "0.25")
    expect(bottle(page, "Calone")).to_contain_text("at 1% in TEC · 0.25 a gram · 12 g left")
    press(page, "Undo")
    expect(bottle(page, "Calone")).to_have_count(0)
    press(page, "Redo")
    expect(bottle(page, "Calone")).to_have_count(1)

    page.reload()
    expect(bottle(page, "Galaxolide")).to_contain_text("repaired")
    press(page, re.compile("^To fix"))
    field(page, "Find a bottle").fill("1222-05-5")
    expect(page.locator(".rows .material")).to_have_text(["Galaxolide"])
    page.get_by_text("Download, rename or delete").click()
    cleaned = downloaded_rows(page, "Download the cleaned CSV")
    assert [row["attar status"] for row in cleaned[2:5]] == ["conflict", "described", "molecule"]

    page.goto("/#/find?q=rose+and+honey")
    expect(first_formula(page).first).to_have_text("House base 7")
    expect(page.get_by_text("1 bottle on your shelf could not be used")).to_be_visible()


def test_no_file_replaces_the_shelf_unasked(shelf_page, book, tmp_path):
    page, before = shelf_page, book.shelves.get("Organ").rows
    others = {"logo.svg": '<svg xmlns="x"><path d="M0 0"/></svg>', "note.txt": "Dear Rose,\nThanks"}
    for name, text in {**others, "list.txt": "Citral\nNerol"}.items():
        drop(page, name, text)
        expect(page.get_by_role("dialog", name=name)).to_be_visible()
        press(page, "Close")
    assert book.shelves.get("Organ").rows == before

    workbook = Workbook()
    workbook.active.title = "Wanted"
    tabs = {"Wanted": [["Civet", 9]], "Owned": [["Hedione", 0.5], ["Nerol", 0.2]]}
    workbook.create_sheet("Owned")
    for title, rows in tabs.items():
        for row in (["name", "price per g"], *rows):
            workbook[title].append(row)
    workbook.save(path := tmp_path / "order.xlsx")
    page.get_by_label("Drop your inventory").set_input_files(path)
    page.get_by_label("The workbook’s tab").select_option("Owned")
    expect(page.get_by_role("dialog")).to_contain_text("Hedione, Nerol")
    press(page, "Add to “Organ”")
    expect(page.get_by_text("can use 9 of 12 bottles")).to_be_visible()
    assert (cells(book, "Hedione")["price per g"], cells(book, "Hedione")["drawer"]) == (0.5, "A1")
    press(page, "Undo that")
    expect(page.get_by_text("can use 8 of 11 bottles")).to_be_visible()
    assert book.shelves.get("Organ").rows == before


def test_two_tabs_keep_each_others_edits_and_a_stopped_server_loses_none(shelf_page, new_tab, book):
    first, second = shelf_page, new_tab("/#/shelf")
    for page in (first, second):
        press(page, "Edit Hedione")
    enter(first, "Price per gram", "0.7")
    expect(bottle(first, "Hedione")).to_contain_text("0.7 a gram")
    enter(second, "Stock (g)", "30")
    expect(second.get_by_role("alert")).to_contain_text("changed or removed elsewhere")
    expect(field(second, "Price per gram")).to_have_value("0.7")
    press(second, "Save")
    expect(bottle(second, "Hedione")).to_contain_text("0.7 a gram · 30 g left")

    first.route("**/api/**", lambda route: route.abort("connectionrefused"))
    press(first, "Edit DPG")
    enter(first, "Price per gram", "0.02")
    expect(first.get_by_role("alert").first).to_contain_text("does not answer")
    first.unroute("**/api/**")
    press(first, "Save")
    expect(bottle(first, "0.02 a gram")).to_contain_text("DPG")
    assert cells(book, "Hedione")["stock (g)"] == "30"


def test_an_edit_changes_only_what_was_typed_and_a_new_name_is_a_new_material(page, book):
    two_lines = "127-41-3\n14901-07-6"
    rows = [{"name": "My ionones", "cas": two_lines}, {"name": "Hedione", "cas": "24851-98-7"}]
    book.shelves.save_rows("Organ", [rows[0], *cleaned_rows(attar.inventory(rows).shelf)[1:]])
    page.goto("/#/shelf")
    page.reload()
    page.get_by_role("button", name=re.compile("(Edit|Fix) My ionones")).click()
    enter(page, "Price per gram", "1")
    expect(bottle(page, "My ionones")).to_contain_text("1 a gram")
    assert cells(book, "My ionones")["cas"] == two_lines

    press(page, "Edit Hedione")
    enter(page, "Name", "Linalool")
    expect(bottle(page, "Linalool")).to_contain_text("molecule")
    assert book.shelves.get("Organ").shelf.rows[1].material.cas[0] == "78-70-6"


def test_the_releases_stored_shelf_serves_while_locked_and_moves_whole(new_tab, secret, book):
    records = [
        {"name": "Mine", "cas": "", "odour description": "rose, honey", "drawer": "A1"},
        {"name": "Galaxolide", "cas": "1222-05-5", "dilution %": 50, "drawer": None},
        {"name": "Qwertyl", "cas": "", "dilution %": None, "drawer": "B2"},
    ]
    rows = [{"number": at + 2, "record": row, "repairs": []} for at, row in enumerate(records)]
    rows[1]["repairs"] = ["its CAS number was mended"]
    page = new_tab("/#/find?q=rose")
    stored = json.dumps({"format": 1, "file": "old.xlsx", "rows": rows})
    page.evaluate("text => localStorage.setItem('attar.shelf', text)", stored)
    page.reload()
    expect(first_formula(page).first).to_have_text("Mine")

    follow(page, "Unlock it")
    enter(page, "attar’s link", "http://127.0.0.1/#token=not-the-secret")
    expect(page.get_by_role("alert")).to_contain_text("not the link")
    enter(page, "attar’s link", f"http://127.0.0.1/#token={secret}")
    expect(page.get_by_text("has moved from this browser")).to_be_visible()
    follow(page, "Shelf")
    expect(bottle(page, "Galaxolide")).to_contain_text("its CAS number was mended")
    kept = book.shelves.get("old.xlsx").rows
    assert all(old.items() <= new.items() for old, new in zip(records, kept, strict=True))
    assert page.evaluate("localStorage.getItem('attar.shelf')") is None
    assert not page.context.cookies()

    page.evaluate("localStorage.setItem('attar.shelf', '{\"format\": 99}')")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not be moved")
    assert page.evaluate("localStorage.getItem('attar.shelf')")


def test_a_bottle_to_buy_within_a_budget_goes_on_the_shelf(shelf_page, book):
    page = shelf_page
    follow(page, "What to buy next")
    page.get_by_label("What you want to make").fill("rose")
    drop(page, "shop.csv", "name,size,price\nRose absolute,5 g,90\nCitronellol,10 g,4\n")
    enter(page, "Budget", "10")
    press(page, "Find bottles")
    expect(page.locator(".entries .material")).to_have_text(["Citronellol"])
    press(page, "I bought Citronellol")
    expect(page.get_by_text("Citronellol added")).to_be_visible()
    assert book.shelves.get("Organ").shelf.rows[-1].bottle.price == 0.4


def test_markup_in_a_name_stays_text_in_every_view(shelf_page):
    def is_text_in(selector):
        expect(page.locator(selector).first).to_contain_text(HOSTILE)
        expect(page.locator("[onerror]")).to_have_count(0)

    page = shelf_page
    is_text_in(".rows")
    page.goto("/#/find?q=smoky+leather")
    is_text_in("article")
    page.get_by_text("Over time, and all use limits").first.click()
    is_text_in(".timeline")
    follow(page, "Adjust and weigh formula 1")
    is_text_in(".doses")
    follow(page, "Weigh")
    is_text_in(".sheet")
    expect(page.locator(".sheet")).to_contain_text("drawer: <b>top</b>")
    follow(page, "Formula")
    follow(page, HOSTILE)
    is_text_in(".placed")
    expect(page.get_by_role("heading", name="From your notes")).to_be_visible()
