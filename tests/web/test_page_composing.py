"""Briefs, chips and their formulas, in real Chromium."""

import re

from .gestures import chips, drawn, enter, expect, field, first_formula, follow, line_names, press


def best(ask, route="find", **body):
    return [line["name"] for line in ask(route, **body)["results"][0]["materials"]]


def test_a_perfume_is_composed_by_default_and_its_stages_can_be_corrected(page, ask):
    text = "bergamot on top, a rose heart, patchouli in the base"
    enter(page, "Describe a smell", text)
    expect(chips(page, "Heart")).to_have_text(["rose"])
    expect(chips(page, "Base")).to_have_text(["patchouli"])
    composed = best(ask, "compose", text=text)
    expect(first_formula(page)).to_have_count(len(composed))
    assert sorted(first_formula(page).all_inner_texts()) == sorted(composed)

    enter(page, "Add a note to base", "vetiver")
    press(page, "Remove patchouli")
    expect(chips(page, "Base")).to_have_text(["vetiver"])
    expect(field(page, "Add a note to base")).to_be_focused()
    press(page, "Find formulas")
    field(page, "Insist on").fill("calone")
    page.keyboard.press("Tab")
    expect(first_formula(page).filter(has_text="Calone")).to_have_count(1)
    expect(page.get_by_role("article").first.get_by_label("Base")).to_contain_text("Vetiver")
    expect(chips(page, "Base")).to_have_text(["vetiver"])

    follow(page, "Adjust and weigh formula 1")
    expect(line_names(page).filter(has_text="Calone")).to_have_count(1)
    expect(page.get_by_label("Predicted pyramid")).to_contain_text("of the weight")
    expect(page.locator(".watched .timeline")).to_be_visible()


def test_results_follow_the_chips_and_back_undoes_each_step(page, ask):
    page.goto("/#/find")
    field(page, "Describe a smell").fill("vanilla and rose")  # no Enter
    expect(first_formula(page)).to_have_text(best(ask, text="vanilla and rose"))
    assert drawn(page.get_by_role("article").first.get_by_role("img").first)

    chips(page, "Lead").first.drag_to(page.get_by_role("heading", name="ambient"))
    expect(chips(page, "Ambient")).to_have_text(["vanilla"])
    enter(page, "Add a note to absent", "lime")
    expect(chips(page, "Absent")).to_have_text(["lime"])
    field(page, "Add a note to lead").fill("fig")
    field(page, "Add a note to absent").fill("qzxv")
    expect(chips(page, "Lead")).to_have_text(["rose", "fig"])
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("qzxv")
    expect(field(page, "Add a note to absent")).to_have_value("qzxv")

    page.reload()
    expect(chips(page, "Lead")).to_have_text(["rose", "fig"])
    for _ in range(3):
        page.go_back()
    expect(chips(page, "Lead")).to_have_text(["vanilla", "rose"])
    expect(field(page, "Describe a smell")).to_have_value("vanilla and rose")


def test_leaving_out_needs_no_enter_and_claims_only_what_it_does(page, ask):
    page.goto("/#/find?lead=vanilla&absent=smoky&without=osyrol")  # an address of version 0.1
    expect(chips(page, "Absent")).to_have_text(["smoky"])
    expect(page.locator(".held")).to_contain_text("osyrol: not on this shelf")
    used = first_formula(page).first.inner_text()
    field(page, "Leave out").fill(used.lower())
    page.get_by_role("heading", name="Predicted formulas").click()
    expect(page.locator(".held")).to_contain_text(f"without {used}")
    expect(page.get_by_role("link", name=used, exact=True)).to_have_count(0)
    enter(page, "Leave out", "Musk ambrette")
    expect(page.get_by_role("alert")).to_contain_text("nothing to leave out")
    expect(page.locator(".held li")).to_have_count(2)


def test_a_late_answer_never_wins_and_a_long_or_empty_brief_is_refused_plainly(page, ask):
    held = []
    page.route("**/api/own/find*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/own/find*"):
        page.goto("/#/find?q=coffee")
    page.evaluate(
        """() => new MutationObserver(() => window.seen += document.body.textContent)
            .observe(document.body, { childList: true, subtree: true })"""
    )
    enter(page, "Describe a smell", "lemon")
    held[0].continue_()
    expect(first_formula(page)).to_have_text(best(ask, text="lemon"))
    assert best(ask, text="coffee")[0] not in page.evaluate("window.seen")

    enter(page, "Describe a smell", "the quarterly report")
    expect(page.get_by_role("alert")).to_contain_text("No smell was found")
    expect(page.get_by_role("alert")).not_to_contain_text("attar descriptors")
    enter(page, "Describe a smell", "rose, " * 400 + "mint")
    expect(chips(page, "Lead")).to_have_text(["rose", "mint"])
    enter(page, "Describe a smell", too_long := "rose " * 1_100)
    expect(page.get_by_role("alert")).to_contain_text("5,000 at most")
    expect(field(page, "Describe a smell")).to_have_value(re.compile(too_long.strip()))


def test_the_keyboard_alone_goes_from_a_chip_through_a_comparison_to_a_dose(page, ask):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("one => one === document.activeElement"):
                break
        expect(target).to_be_focused()

    page.goto("/#/find?q=rose,+musk+and+mint")
    tab_to(field(page, "Move mint"))
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(chips(page, "Ambient")).to_have_text(["mint"])
    expect(field(page, "Move mint")).to_be_focused()
    expect(page.locator("article [data-note=mint]").first).to_contain_text("ambient")

    for rank in (1, 2):
        tab_to(field(page, f"Compare formula {rank}"))
        page.keyboard.press("Space")
    comparison = page.get_by_role("dialog", name="Formulas 1 and 2")
    names = [page.get_by_role("article").nth(at).locator(".material") for at in (0, 1)]
    first, second = ({*each.all_inner_texts()} for each in names)
    expect(comparison.locator(".changes tbody tr")).to_have_count(len(first | second))
    assert {*comparison.locator("[data-change=added] th").all_inner_texts()} == second - first
    left, right = (comparison.locator(".timeline").nth(at).locator(".note") for at in (0, 1))
    assert left.all_inner_texts() == right.all_inner_texts() != []

    page.keyboard.press("Escape")
    tab_to(field(page, "Adjust and weigh formula 2"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("slider").first)
    dose = page.get_by_label("Dose of").first
    before = dose.input_value()
    page.keyboard.press("PageDown")
    expect(dose).not_to_have_value(before)
    assert float(dose.input_value()) < float(before)
