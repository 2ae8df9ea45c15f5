"""The page's main paths, in real headless Chromium."""

import csv
import re

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

HOSTILE = "<img src=x onerror=alert(1)>"
FORMULA = (
    "/#/formula?q=rose+and+vanilla&line=60|100|Geraniol&line=30|100|Vanillin&line=10|100|Citral"
)


def chips(page, role):
    return page.get_by_role("list", name=f"{role} notes").locator("[aria-expanded]")


def first_formula(page):
    return page.get_by_role("article").first.locator(".material")


def best(ask, **body):
    return [line["name"] for line in ask("find", **body)["results"][0]["materials"]]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def load(page, inventory):
    page.goto("/#/shelf")
    page.get_by_label("Drop your inventory").set_input_files(inventory)
    expect(page.get_by_text("can use 8 of 11 rows")).to_be_visible()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))


def drawn(image):
    image.scroll_into_view_if_needed()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")


def test_results_follow_the_chips_and_the_address_holds_them(page, ask):
    page.goto("/")
    page.get_by_role("link", name="vanilla and smoke").click()
    expect(chips(page, "Lead")).to_have_text(["vanilla", "smoky"])
    expect(first_formula(page)).to_have_text(best(ask, text="vanilla and smoke"))
    assert drawn(page.get_by_role("article").first.get_by_role("img").first)

    press(page, "Move smoky")
    press(page, "Move to absent")
    page.get_by_label("Add a note to lead").fill("roses")
    page.keyboard.press("Enter")
    expect(chips(page, "Lead")).to_have_text(["vanilla", "rose"])
    chips(page, "Lead").first.drag_to(page.get_by_role("heading", name="ambient"))
    expect(chips(page, "Ambient")).to_have_text(["vanilla"])
    press(page, "Remove vanilla")
    wanted = best(ask, lead=["rose"], absent=["smoky"])
    expect(first_formula(page)).to_have_text(wanted)

    page.reload()
    expect(chips(page, "Absent")).to_have_text(["smoky"])
    expect(first_formula(page)).to_have_text(wanted)
    page.go_back()
    expect(chips(page, "Ambient")).to_have_text(["vanilla"])


def test_a_late_answer_never_replaces_a_newer_one(page, ask):
    held = []
    page.route("**/api/find", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/find"):
        page.goto("/#/find?q=coffee")
    page.evaluate(
        """() => new MutationObserver(() => window.seen += document.body.textContent)
            .observe(document.body, { childList: true, subtree: true })"""
    )
    page.get_by_label("Describe a smell").fill("lemon")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(first_formula(page)).to_have_text(best(ask, text="lemon"))
    assert best(ask, text="coffee")[0] not in page.evaluate("window.seen")

    page.get_by_label("Describe a smell").fill("the quarterly report")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No smell was found")
    expect(page.get_by_role("article")).to_have_count(0)


def test_the_keyboard_alone_goes_from_a_brief_to_a_dose(page):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("one => one === document.activeElement"):
                break
        expect(target).to_be_focused()
        expect(target).to_have_css("outline-style", "solid")

    page.goto("/")
    expect(page.get_by_label("Describe a smell")).to_be_focused()
    page.keyboard.insert_text("rose, musk and mint")
    page.keyboard.press("Enter")
    tab_to(page.get_by_label("Move mint", exact=True))
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(chips(page, "Ambient")).to_have_text(["mint"])
    expect(page.get_by_label("Move mint", exact=True)).to_be_focused()
    expect(page.locator("article [data-note=mint]").first).to_contain_text("ambient")

    for rank in (1, 2):
        tab_to(page.get_by_label(f"Compare formula {rank}", exact=True))
        page.keyboard.press("Space")
    expect(page.get_by_role("dialog", name="Formulas 1 and 2").locator(".timeline")).to_have_count(
        2
    )
    page.keyboard.press("Escape")
    tab_to(page.get_by_label("Adjust and weigh formula 2"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("slider").first)
    dose = page.get_by_label("Percent of").first
    before = float(dose.input_value())
    page.keyboard.press("PageDown")
    assert float(dose.input_value()) < before


def test_a_formula_is_adjusted_and_weighed(page, ask):
    def shows(**percents):
        lines = [{"material": name, "amount": amount} for name, amount in percents.items()]
        value = ask("blend", lines=lines)["profile"]["vanilla"]
        expect(page.locator(".watched [data-note=vanilla] .value")).to_have_text(f"{value:.2f}")

    page.goto(FORMULA)
    shows(Geraniol=60, Vanillin=30, Citral=10)
    press(page, "Pin Citral")
    page.get_by_label("Dose of Vanillin").fill("0")  # even odds
    expect(page.get_by_label("Percent of Geraniol")).to_have_value("40")
    shows(Geraniol=40, Vanillin=50, Citral=10)

    page.get_by_label("Batch (g)").fill("25")
    expect(page.locator(".sheet .grams")).to_have_text(
        ["12.500 g", "10.000 g", "2.500 g", "25.000 g"]
    )
    assert [row["grams"] for row in downloaded(page, "Download CSV")] == ["12.5", "10.0", "2.5"]
    expect(page.locator(".weighing .limit")).to_contain_text(
        "up to 6% of the product, set by Citral"
    )
    expect(page.locator(".weighing .limit")).to_contain_text("Not checked: Vanillin")
    page.emulate_media(media="print")
    expect(page.get_by_role("columnheader", name="Weighed")).to_be_visible()
    expect(page.get_by_label("Dose of Vanillin")).to_be_hidden()
    page.emulate_media(media="screen")

    names = page.locator(".doses .material")
    press(page, "Swap Geraniol")
    press(page, "Use Citronellol")
    expect(names).to_have_text(["Citronellol", "Vanillin", "Citral"])
    page.get_by_label("Add a material").fill("hedione")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Percent of Hedione")).to_have_value("15")
    press(page, "Rebalance for the brief")
    expect(page.get_by_label("Percent of Hedione")).not_to_have_value("15")
    press(page, "Remove Hedione")
    expect(names).to_have_count(3)
    page.reload()
    expect(names).to_have_count(3)
    expect(page.get_by_label("Percent of Citral")).to_have_value("10")
    expect(page.get_by_label("Batch (g)")).to_have_value("25")

    page.get_by_role("link", name="Search again around the pins").click()
    expect(
        page.get_by_role("article").first.get_by_role("listitem").filter(has_text="Citral")
    ).to_contain_text("10%")


def test_a_shelf_is_fixed_in_place_and_survives_a_reload(page, inventory):
    def row(name):
        return page.locator(".rows > li").filter(has_text=name)

    load(page, inventory)
    expect(row("Vanillin, but")).to_contain_text("conflict")
    press(page, "Fix row 5")
    page.get_by_label("Smells like").fill("rose, honey")
    page.keyboard.press("Enter")
    expect(row("House base 7")).to_contain_text("described")
    press(page, "Helional")
    expect(page.get_by_text("can use 10 of 11 rows")).to_be_visible()

    page.reload()
    expect(row("Galaxolide")).to_contain_text("repaired")
    cleaned = downloaded(page, "Download the cleaned CSV")
    assert [one["attar status"] for one in cleaned[2:5]] == ["conflict", "described", "molecule"]

    page.goto("/#/find?q=rose+and+honey")
    expect(first_formula(page).first).to_have_text("House base 7")
    expect(page.get_by_text("1 row of your shelf could not be used")).to_be_visible()
    page.get_by_text("1 material on the shelf is not suggested").click()
    expect(page.get_by_text(re.compile("Musk ambrette: prohibited"))).to_be_visible()

    page.evaluate("localStorage.setItem('attar.shelf', JSON.stringify({ format: 99, rows: [] }))")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("saved shelf cannot be read")
    page.get_by_role("link", name="Shelf").click()
    press(page, "Use the starter shelf")
    assert page.evaluate("localStorage.length") == 0


def test_markup_in_a_name_stays_text_in_every_view(page, inventory):
    def is_text_in(selector):
        expect(page.locator(selector).first).to_contain_text(HOSTILE)
        expect(page.locator("[onerror]")).to_have_count(0)

    page.goto("/#/shelf")
    dropped = page.evaluate_handle(
        """text => {
            const data = new DataTransfer();
            data.items.add(new File([text], "<i>.csv"));
            return data;
        }""",
        inventory.read_text("utf-8"),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    is_text_in(".rows")
    page.goto("/#/find?q=smoky+leather")
    is_text_in("article")
    page.get_by_text("Over time, and all use limits").first.click()
    is_text_in(".timeline")
    page.get_by_label("Adjust and weigh formula 1", exact=True).click()
    is_text_in(".sheet")
    expect(page.locator(".sheet")).to_contain_text("drawer: <b>top</b>")
    page.get_by_role("link", name=HOSTILE).click()
    is_text_in(".placed")
    expect(page.get_by_role("heading", name="From your notes")).to_be_visible()


def test_a_molecule_shows_its_notes_atoms_substitutes_and_place(page, ask):
    page.goto("/#/molecule")
    page.get_by_label("Look up a molecule").fill("COc1cc(C=O)ccc1O")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Vanillin")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"^vanilla.*±")).click()
    assert drawn(page.get_by_alt_text("raise or lower vanilla"))
    closest = ask("similar", material="vanillin")["substitutes"][0]["name"]
    expect(page.locator(".substitutes .material").first).to_have_text(closest)
    expect(page.locator(".placed")).to_have_text("Vanillin")

    page.get_by_role("link", name="Vanillin: ").and_(page.locator("[tabindex='0']")).focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".caption")).not_to_contain_text("Vanillin: ")
    page.goto("/#/molecule?m=C1CC(")
    expect(page.get_by_role("alert")).to_contain_text("valid SMILES")


def test_every_view_fits_a_phone_and_names_its_controls(page, inventory):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    load(page, inventory)
    for view, last in {
        "/#/shelf": ".rows",
        "/#/": ".examples",
        "/#/find?q=smoky+vanilla&use=4&strength=1": "article",
        FORMULA: ".sheet",
        "/#/molecule?m=Calone": ".map",
        "/docs": ".operation",
    }.items():
        page.goto(view)
        expect(page.locator(last).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        nameless = page.locator("a, button, input, select").evaluate_all(
            """all => all.filter(one => !(one.ariaLabel || one.labels?.length
                || (one.matches("a, button") && one.textContent))).map(one => one.outerHTML)"""
        )
        assert not nameless
    expect(page.locator("html")).to_have_css("background-color", "rgb(24, 21, 18)")
    expect(page.get_by_text("POST /api/find")).to_be_visible()
