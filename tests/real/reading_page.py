"""Reads an answer, checks it and follows it up. Arguments: the app's link and a run."""

import sys

from browsing import chromium, screenshot
from playwright.sync_api import Page, expect

LINK, RUN = sys.argv[1:]
NEXT = "What was the net loss in 2031?"


def check_the_answer(page: Page, name: str) -> None:
    expect(page.locator(".answer h1")).to_contain_text("$4.21 million")
    expect(page.locator(".answer")).to_contain_text("confidence")
    page.locator(".answer a.cite").press("Enter")
    mark = page.locator("#panel td mark")
    expect(mark).to_have_text("$4,210")
    expect(mark).to_be_in_viewport()
    expect(page.locator("#panel tbody tr")).to_have_count(3)
    screenshot(page, name)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Escape")


def follow_up(page: Page) -> None:
    box = page.get_by_label("Ask a follow-up")
    box.fill("?")
    box.press("Enter")
    expect(page.locator(".follow-up [role=alert]")).to_contain_text("Type what you want")
    expect(box).to_have_value("?")
    box.fill(NEXT)
    page.get_by_role("button", name="Ask", exact=True).dblclick()
    expect(page.locator(".answer h1")).to_contain_text("35,000")
    screenshot(page, "follow-up")
    page.locator(".follows a").click()
    expect(page.locator(".follow-up li a")).to_have_text(NEXT)


def main() -> None:
    with chromium("status of 400") as context:
        page = context.new_page()
        page.goto(LINK)
        page.goto(f"{LINK.split('/?')[0]}/runs/{RUN}/")
        check_the_answer(page, "cell-in-its-table")
        page.set_viewport_size({"width": 390, "height": 800})
        check_the_answer(page, "cell-on-a-phone")
        follow_up(page)


main()
