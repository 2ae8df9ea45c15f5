"""Single materials, and what every view must do, in real Chromium."""

import re

import attar

from .gestures import drawn, enter, expect, formula_address


def test_a_molecule_shows_its_notes_atoms_substitutes_and_place(page, ask):
    page.goto("/#/molecule")
    enter(page, "Look up a material", "COc1cc(C=O)ccc1O")
    expect(page.get_by_role("heading", name="Vanillin")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"^vanilla.*±")).click()
    assert drawn(page.get_by_alt_text("raise or lower vanilla"))
    closest = ask("similar", material="vanillin")["substitutes"][0]["name"]
    expect(page.locator(".substitutes .material").first).to_have_text(closest)
    expect(page.locator(".placed")).to_have_text("Vanillin")

    page.get_by_role("link", name="Vanillin: ").and_(page.locator("[tabindex='0']")).focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".caption")).not_to_contain_text("Vanillin: ")
    page.goto("/#/molecule?m=qwertyl")
    expect(page.get_by_role("alert")).to_contain_text("not a known name")
    expect(page.get_by_role("alert")).not_to_contain_text("SMILES")


def test_an_owned_oil_is_found_however_it_is_spelled(new_tab, secret, book):
    rows = [{"name": "Patchouli EO (Indonesia)"}, {"name": "Hedione", "notes": "mushroom"}]
    book.shelves.save("Organ", attar.inventory(rows).shelf)
    page = new_tab(f"/#token={secret}")
    page.goto("/#/molecule?m=8014-09-3")
    expect(page.locator(".identity h2")).to_have_text("Patchouli oil")
    expect(page.locator(".identity")).to_contain_text("On the shelf, as Patchouli EO (Indonesia)")
    page.goto("/#/molecule?m=hedione")
    expect(page.locator(".identity")).to_contain_text("outrank this prediction: mushroom.")


def test_no_message_speaks_of_the_terminal(page):
    messages = {
        "X: taken from your 10% bottle. If it is neat, say so (--neat).": (
            "X: taken from your 10% bottle."
        ),
        "Kept within the limits for 2.5%; --use and --strength change that.": (
            "Kept within the limits for 2.5%."
        ),
        "Name a note; `attar descriptors` lists the notes.": "Name a note.",
        "formula, row 1, 'Q': unknown; give a SMILES or a CAS number.": (
            "Q: unknown; give a structure or a CAS number."
        ),
        "(E)-2-hexenal is at 0.5%. Use less.": "(E)-2-hexenal is at 0.5%. Use less.",
    }
    script = "async texts => texts.map((await import('/static/wording.js')).plain)"
    assert page.evaluate(script, [*messages]) == [*messages.values()]


def test_every_view_fits_a_phone_and_names_its_controls(new_tab, secret, book, inventory):
    book.shelves.save("Organ", attar.read_shelf(inventory))
    lines = {"Hedione": 50, "Ambroxan 10% in DPG": 5, "alpha-Isomethyl ionone": 5, "Eugenol": 40}
    attar.save(lines, "A name that is rather long for so small a screen", notebook=book)
    page = new_tab(f"/#token={secret}")
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    saved = "/#/formula?saved=A name that is rather long for so small a screen"
    for view, last in {
        "/#/shelf": ".rows",
        "/#/": ".examples",
        "/#/find?q=smoky+vanilla&use=4&strength=1": "article",
        "/#/compose?q=smoky+vanilla": ".stages",
        formula_address(lines): ".pyramid",
        f"{saved}&tab=weigh": ".sheet",
        f"{saved}&tab=product": ".bottle-label",
        f"{saved}&tab=notes": ".versions",
        "/#/buy?q=fig": ".goals li",
        "/#/notebook": ".entries li",
        "/#/nose": ".bench",
        "/#/molecule?m=Calone": ".map",
        "/docs": ".operation",
    }.items():
        page.goto(view)
        expect(page.locator(last).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        nameless = page.locator("a, button, input, select, textarea").evaluate_all(
            """all => all.filter(one => !(one.ariaLabel || one.labels?.length
                || (one.matches("a, button") && one.textContent))).map(one => one.outerHTML)"""
        )
        assert not nameless
    expect(page.locator("html")).to_have_css("background-color", "rgb(24, 21, 18)")
    expect(page.get_by_text("POST /api/find")).to_be_visible()
