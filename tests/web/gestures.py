"""What a user does on the page, and looks at, for the tests in Chromium."""

import csv
from urllib.parse import urlencode

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

HOSTILE = "<img src=x onerror=alert(1)>"


def formula_address(percents, **others):
    lines = [f"{percent}|100|{name}" for name, percent in percents.items()]
    return f"/#/formula?{urlencode({**others, 'line': lines}, doseq=True)}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def enter(page, label, text):
    field(page, label).fill(text)
    page.keyboard.press("Enter")


def chips(page, place):
    return page.get_by_role("list", name=f"{place} notes").locator("[aria-expanded]")


def first_formula(page):
    return page.get_by_role("article").first.locator(".material")


def dose(page, name):
    return field(page, f"Dose of {name}")


def line_names(page):
    return page.locator(".doses .material")


def bottle(page, text):
    return page.locator(".rows > li").filter(has_text=text)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def downloaded_rows(page, name):
    return list(csv.DictReader(downloaded(page, name).read_text("utf-8-sig").splitlines()))


def drawn(image):
    image.scroll_into_view_if_needed()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")


def printed(page):
    """The text that the page puts on paper."""
    page.emulate_media(media="print")
    text = page.locator("#page").inner_text()
    page.emulate_media(media="screen")
    return text


def drop(page, name, text):
    data = page.evaluate_handle(
        """([name, text]) => {
            const data = new DataTransfer();
            data.items.add(new File([text], name));
            return data;
        }""",
        [name, text],
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": data})
