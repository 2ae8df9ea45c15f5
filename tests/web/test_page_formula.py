"""Editing, weighing and finishing one formula, in real Chromium."""

import re

from openpyxl import load_workbook

import attar

from .gestures import (
    dose,
    downloaded,
    downloaded_rows,
    enter,
    expect,
    field,
    follow,
    formula_address,
    line_names,
    press,
    printed,
)  # fmt: skip

SMALL = {"Geraniol": 60, "Vanillin": 30, "Citral": 10}


def test_an_address_of_the_release_opens_and_no_edit_moves_a_pin(page, ask):
    page.goto(formula_address(SMALL, q="rose and vanilla", pin="Citral=10", batch=25))
    enter(page, "Dose of Vanillin", "50")
    expect(dose(page, "Geraniol")).to_have_value("40")
    lines = [{"material": name, "amount": n} for name, n in zip(SMALL, (40, 50, 10), strict=True)]
    level = ask("blend", lines=lines)["profile"]["vanilla"]
    expect(page.locator(".watched [data-note=vanilla] .value")).to_have_text(f"{level:.2f}")
    field(page, "Slide Vanillin").fill("1.3")  # further than the pin leaves room for
    expect(dose(page, "Vanillin")).to_have_value("89.9")
    press(page, "Undo")
    expect(dose(page, "Vanillin")).to_have_value("50")

    press(page, "Swap Geraniol")
    press(page, "Use Citronellol")
    expect(line_names(page)).to_have_text(["Citronellol", "Vanillin", "Citral"])
    for count, name in enumerate(["Hedione", "Linalool", "Galaxolide", "Coumarin"], 4):
        before = float(dose(page, "Vanillin").input_value())
        enter(page, "Add a material", name)
        expect(line_names(page)).to_have_count(count)
        assert float(dose(page, "Vanillin").input_value()) >= before / 2.01
    page.get_by_role("button", name="Remove Hedione").dblclick(delay=150)
    expect(line_names(page)).to_have_count(6)
    page.keyboard.press("Control+z")
    expect(line_names(page)).to_have_count(7)
    press(page, "Redo")
    expect(line_names(page)).to_have_count(6)
    expect(dose(page, "Citral")).to_have_value("10")

    follow(page, "Weigh")
    expect(field(page, "Batch (g)")).to_have_value("25")
    follow(page, "← Search again around the pins")
    pinned = page.get_by_role("article").first.get_by_role("listitem").filter(has_text="Citral")
    expect(pinned).to_contain_text("10%")


def test_a_trial_asked_for_in_words_is_used_and_undone(page):
    page.goto(
        formula_address({"Hedione": 50, "Iso E Super": 30, "Ethyl maltol": 5, "Linalool": 15})
    )
    enter(page, "Adjust it in words", "qzxv")
    expect(page.locator(".adjuster .notice").first).to_contain_text("qzxv")
    enter(page, "Adjust it in words", "less sweet, fit for a candle")
    lessened = page.get_by_label("Trial 1", exact=True).locator("tr", has_text="Ethyl maltol")
    expect(lessened).to_have_attribute("data-change", "lowered")
    press(page, "Use trial 1")
    expect(page.get_by_label("Meant for")).to_have_value("candle")
    assert float(dose(page, "Ethyl maltol").input_value()) < 5
    press(page, "Undo")
    expect(dose(page, "Ethyl maltol")).to_have_value("5")


def test_ten_lines_are_rebalanced(page):
    names = "Geraniol Vanillin Citral Hedione Linalool Coumarin Nerol Eugenol Citronellol Calone"
    page.goto(formula_address(dict.fromkeys(names.split(), 10), q="rose", use="none"))
    press(page, "Rebalance for the brief")
    expect(dose(page, "Calone")).not_to_have_value("10")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_typed_dose_outlives_a_link_back_and_a_reload(page, new_tab):
    page.goto(formula_address(SMALL))
    dose(page, "Citral").fill("1,5")
    follow(page, "Geraniol")
    expect(page.get_by_role("heading", name="Predicted notes")).to_be_visible()
    page.go_back()
    expect(dose(page, "Citral")).to_have_value("1.5")
    page.reload()
    expect(page).to_have_url(re.compile(r"1\.5%7C100%7CCitral"))
    expect(dose(new_tab(page.url), "Citral")).to_have_value("1.5")
    press(page, "Undo")
    expect(dose(page, "Citral")).to_have_value("10")


def test_ones_own_formula_is_pasted_edited_saved_smelled_and_compared(page, book):
    follow(page, "Notebook")
    field(page, "Paste a formula").fill("Iso E Super 3 g\nAmbroxan 10% in DPG 0.5 g\nLinalol 1 g")
    press(page, "Open it")
    expect(page.locator(".notice").filter(has_text="Linalol")).to_be_visible()  # a guess
    for name, grams in {"Osyrol": "0.2", "Ethanol": "2"}.items():  # neither is on the shelf
        field(page, "Add a material").fill(name)
        enter(page, "Amount", grams)
        expect(dose(page, name)).to_have_value(grams)
    enter(page, "Add a material", "Qwertyl")
    expect(page.get_by_role("alert")).to_contain_text("Qwertyl")
    expect(page.get_by_role("alert")).not_to_contain_text(re.compile("SMILES|row 1"))
    press(page, "Dilution of Osyrol")
    field(page, "Dilution (%)").fill("20")
    enter(page, "Solvent", "TEC")
    expect(dose(page, "Osyrol")).to_have_value("1")
    expect(dose(page, "Iso E Super")).to_have_value("3")

    press(page, "Save")
    enter(page, "Name", "Woods")
    expect(page.get_by_role("heading", name="Woods")).to_be_visible()
    dose(page, "Iso E Super").fill("6")
    press(page, "Save")
    enter(page, "What changed", "more cedar")
    follow(page, "Notes")
    page.get_by_label("How version 2 smells").fill("dry and thin")
    press(page, "4 of 5 stars")
    page.get_by_label("One material").select_option("Osyrol")
    press(page, "Add the note")
    expect(page.locator(".written")).to_contain_text("dry and thin")
    press(page, "Compare with version 1")
    expect(page.locator("[data-change=raised] th")).to_have_text(["Iso E Super"])
    page.keyboard.press("Escape")
    saved = book.formulas.get("Woods@2").recipe.lines
    assert [line.amount for line in saved] == [6, 0.5, 1, 1, 2]
    assert (saved[3].bottle.dilution, saved[3].bottle.solvent) == (20, "TEC")

    follow(page, "your nose")
    expect(page.locator(".entries").last).to_contain_text("too loud")
    follow(page, "Notebook")
    assert b"dry and thin" in downloaded(page, "↓ Export everything").read_bytes()
    press(page, "Delete Woods")
    press(page, "Undo that")
    page.get_by_label("Search names").fill("thin")
    expect(page.locator(".entries")).to_contain_text("version 2")
    follow(page, "Woods")
    expect(dose(page, "Iso E Super")).to_have_value("6")


def test_a_file_of_two_formulas_opens_both(page, tmp_path):
    path = tmp_path / "trials.csv"
    path.write_text("formula,material,parts\nA,hedione,600\nA,citral,400\nB,nerol,1\n", "utf-8")
    follow(page, "Notebook")
    page.get_by_label("Open a formula file").set_input_files(path)
    expect(dose(page, "hedione")).to_have_value("600")
    follow(page, "← Notebook")
    press(page, "B")
    expect(line_names(page)).to_have_text(["nerol"])


def test_a_broken_limit_shows_on_its_line_the_sheet_the_paper_and_the_label(page):
    page.goto(formula_address({"Eugenol": 75, "Hedione": 25}, use=4, strength=20))
    alarm = "6 times IFRA's limit on Eugenol"
    expect(page.locator(".doses [data-alarm]")).to_have_count(1)
    expect(page.locator(".doses [data-alarm]")).to_contain_text(alarm)
    expect(page.locator(".bench-bar .verdict")).to_have_text("Over a limit")

    follow(page, "Weigh")
    expect(page.locator(".sheet [data-alarm]")).to_contain_text(alarm)
    paper = printed(page)
    assert all(text in paper for text in (alarm, "Weighed", "7.500 g", "predictions"))
    assert "Download" not in paper and "Undo" not in paper
    assert page.pdf().startswith(b"%PDF")
    rows = downloaded_rows(page, "Download CSV")
    assert [row["grams"] for row in rows] == ["7.5", "2.5"]
    assert "Over IFRA's limit" in rows[0]["warnings"]
    with downloaded(page, "Download XLSX").open("rb") as workbook:
        assert load_workbook(workbook).active["A2"].value == "Eugenol"
    assert "Over IFRA" in downloaded(page, "Download HTML").read_text("utf-8")

    follow(page, "Product")
    expect(page.locator(".bottle-label")).to_contain_text("Parfum, Eugenol")
    assert "Over a limit" in printed(page)
    press(page, "Make these cuts")
    expect(page.locator(".bench-bar .verdict")).to_have_text("Within known limits")
    enter(page, "Size", "100 g")
    expect(page.locator(".figures dd")).to_have_text(["20.00 g", "80.00 g"])
    assert "Eugenol" in downloaded(page, "Download HTML").read_text("utf-8")


def test_remarks_reach_the_screen_and_the_paper(page):
    page.goto(formula_address({"Geosmin": 99.99, "Hedione": 0.01}, use="none", batch=1))
    expect(page.get_by_text("Very strong")).to_be_visible()
    follow(page, "Weigh")
    expect(page.get_by_text("as strong as the formula")).to_be_visible()
    paper = printed(page)
    assert all(text in paper for text in ("Very strong", "as strong as the formula", "first:"))


def test_an_overpour_on_a_phone_is_scaled_for_and_comes_off_the_stock(page, book):
    rows = [{"name": name, "stock (g)": 50} for name in SMALL]
    book.shelves.save("Organ", attar.inventory(rows).shelf)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(formula_address(SMALL, use="none", tab="weigh"))
    page.reload()
    press(page, "Start weighing")
    field(page, "Poured Geraniol").check()
    enter(page, "Grams of Vanillin", "3.3")
    expect(page.get_by_text("Vanillin was overpoured by 0.3 g")).to_be_visible()
    press(page, "Scale the rest up by 10%")
    page.reload()  # a phone may do so at any moment
    expect(page.get_by_text("Add 0.600 g to the 6.000 g")).to_be_visible()
    expect(field(page, "Grams of Citral")).to_have_value("1.100")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for name in ("Geraniol", "Citral"):
        field(page, f"Poured {name}").check()
    enter(page, "Record it as a batch of", "Rose")
    expect(page.get_by_text("Recorded 11.000 g of Rose")).to_be_visible()
    assert book.shelves.get("Organ").stock_grams() == [43.4, 46.7, 48.9]
