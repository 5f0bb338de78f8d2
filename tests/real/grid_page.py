"""Sorts a grid, and adds to it while it fills. Arguments: the app's link and the run's id."""

import sys
import zipfile

from browsing import chromium, screenshot
from playwright.sync_api import Page, expect

LINK, RUN = sys.argv[1:]
QUILLON, TARNVIK, OSTMERE = "Quillon Barges", "Tarnvik Ferries", "Ostmere Lines"


def has_rows(page: Page, *names: str) -> None:
    expect(page.locator(".values > th")).to_have_text(list(names))


def add_a_row(page: Page) -> None:
    page.goto(LINK)
    page.goto(f"{LINK.split('/?')[0]}/runs/{RUN}/")
    page.get_by_label("New column").fill("Who is")
    page.get_by_label("New row").fill("tarnvik ferries")
    page.keyboard.press("Enter")
    expect(page.locator("#add-row").get_by_role("alert")).to_contain_text("already has the row")
    expect(page.get_by_label("New row")).to_have_value("tarnvik ferries")
    screenshot(page, "grid-refused")
    page.get_by_label("New row").fill(OSTMERE)
    page.get_by_role("button", name="Add row").dblclick()
    expect(page.locator("#q4")).to_contain_text("980")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("New row")).to_have_value("")
    expect(page.get_by_label("New column")).to_have_value("Who is")
    expect(page.locator("#excel")).to_be_visible()


def sort_by_keyboard(page: Page) -> None:
    page.locator("#q2").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    has_rows(page, OSTMERE, TARNVIK, QUILLON)
    expect(page.locator("#sort-1")).to_be_focused()
    page.keyboard.press("Enter")
    has_rows(page, TARNVIK, OSTMERE, QUILLON)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#q3")).to_be_focused()


def type_while_it_fills(page: Page) -> None:
    page.keyboard.press("Enter")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Note").fill("see page")
    page.get_by_label("New column").fill("Who is the auditor?")
    page.keyboard.press("Enter")
    expect(page.locator(".cells > thead th")).to_have_count(3)
    page.get_by_label("Note").focus()
    page.keyboard.press("End")
    page.keyboard.type(" 4")
    expect(page.locator("#excel")).to_be_visible()
    expect(page.locator("td.waiting")).to_have_count(0)
    expect(page.locator("td.not-found").first).to_be_visible()
    expect(page.get_by_label("Note")).to_be_focused()
    expect(page.get_by_label("Note")).to_have_value("see page 4")
    page.keyboard.press("Enter")
    expect(page.locator("#q3")).to_contain_text("confirmed")
    has_rows(page, TARNVIK, OSTMERE, QUILLON)


def hand_it_on(page: Page) -> None:
    screenshot(page, "grid-done")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Excel").click()
    with zipfile.ZipFile(download.value.path()) as book:
        words = book.read("xl/sharedStrings.xml").decode()
    assert all(it in words for it in [OSTMERE, "Who is the auditor?", "see page 4"]), words
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    screenshot(page, "grid-phone")


with chromium("409") as context:
    tab = context.new_page()
    for step in [add_a_row, sort_by_keyboard, type_while_it_fills, hand_it_on]:
        step(tab)
