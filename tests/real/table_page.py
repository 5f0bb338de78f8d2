"""Checks a grid's cells by keyboard, in two tabs. Arguments: the app's link and a review's id.

With a third, it saves screenshots in that folder.
"""

import os
import shutil
import sys

from playwright.sync_api import Page, expect, sync_playwright

LINK, REVIEW, *PICTURES = sys.argv[1:]
expect.set_options(timeout=60_000)


def picture(page: Page, name: str) -> None:
    for folder in PICTURES:
        page.screenshot(path=f"{folder}/{name}.png")


def press(page: Page, key: str, opens: str) -> None:
    page.keyboard.press(key)
    expect(page.locator(f"#{opens}[aria-expanded=true]")).to_be_focused()


def extract(page: Page) -> None:
    page.goto(LINK)
    page.goto(f"{LINK.split('/?')[0]}/runs/{REVIEW}/table")
    picture(page, "start")
    page.get_by_role("button", name="Extract the study table").click()
    expect(page.get_by_role("link", name="Download for Excel")).to_be_visible()
    picture(page, "table")


def check(page: Page) -> None:
    press(page, "n", opens="q2")
    page.keyboard.press("c")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ana")
    page.keyboard.press("Escape")
    expect(page.locator("#q2")).to_be_focused()
    press(page, "c", opens="q3")
    expect(page.locator("#cell mark")).to_be_in_viewport()
    page.keyboard.press("e")
    page.keyboard.type("118")
    page.keyboard.press("Tab")
    page.keyboard.type("see table 1")
    press(page, "Enter", opens="q4")
    press(page, "x", opens="q5")
    press(page, "b", opens="q4")
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("1 confirmed and 1 corrected")
    press(page, "ArrowLeft", opens="q3")
    expect(page.locator("#cell")).to_contain_text("Corrected by Ana to “118”")
    picture(page, "corrected")


def meet_another_tab(page: Page) -> None:
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Value").fill("119")
    other.keyboard.press("Enter")
    expect(other.locator("#q3")).to_contain_text("119")
    page.keyboard.press("u")
    expect(page.locator("#cell").get_by_role("alert")).to_contain_text("this cell has changed")
    expect(page.locator("#q3")).to_contain_text("119")
    picture(page, "stale")


def lose_the_server(page: Page) -> None:
    page.context.set_offline(True)
    page.keyboard.press("u")
    expect(page.locator("#cell")).to_contain_text("does not answer")
    page.context.set_offline(False)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    picture(page, "phone")
    page.keyboard.press("Escape")
    expect(page.locator("#cell")).to_have_count(0)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#q10")).to_be_focused()


def main() -> None:
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    chromium = shutil.which("chromium") or sys.exit("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=flags, chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_context().new_page()
        faults: list[str] = []
        page.on("pageerror", lambda it: faults.append(it.message))
        for step in [extract, check, meet_another_tab, lose_the_server]:
            step(page)
        assert not faults, faults


main()
