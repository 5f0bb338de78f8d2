"""Screens a review as people would, with two tabs and a restart.

Arguments: the binary, and an export of invented studies.
"""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from browsing import chromium, screenshot, tab
from playwright.sync_api import Page, expect

BINARY, EXPORT = sys.argv[1:]
FULL_TEXT = """# Flower strips and fruit set in 24 apple orchards (invented)

Mira Aldous. doi:10.0000/orchard.1

## Methods

In this randomised trial, 24 orchards were assigned by lot to flower strips or to mown grass.

## Acknowledgements

The growers lent their ladders.
"""


class Server:
    def __init__(self) -> None:
        self.port = 0
        self.start()

    def start(self) -> None:
        command = [BINARY, "serve", "--no-open", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.link: str = self.process.stdout.readline().strip()
        self.port = urlsplit(self.link).port or 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def start(page: Page, server: Server, screeners: str) -> None:
    page.goto(server.link)
    page.get_by_label("A systematic review").check()
    page.get_by_label("Question", exact=True).fill("Do flower strips increase fruit set?")
    page.get_by_label("Or type the paths").fill(EXPORT)
    page.get_by_label("Inclusion criteria").fill("flower strips\nrandomised trial")
    page.get_by_label("Exclusion criteria").fill("interviews")
    page.get_by_label("Screeners").fill(screeners)
    page.get_by_label("Known papers").fill("no such paper")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("alert")).to_contain_text("no such paper")
    expect(page.get_by_label("Exclusion criteria")).to_have_value("interviews")
    page.get_by_label("Known papers").fill("")
    screenshot(page, "start")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".steps")).to_contain_text("15 records")


def title(page: Page) -> str:
    return page.locator(".record h1").inner_text()


def judged(page: Page, number: int) -> None:
    page.wait_for_load_state()
    expect(page.get_by_role("status")).to_contain_text(f"Judged {number} of")


def press(page: Page, key: str, number: int) -> None:
    page.keyboard.press(key)
    judged(page, number)


def type_reason(page: Page, reason: str) -> None:
    page.keyboard.press("r")
    page.keyboard.type(reason)
    page.keyboard.press("Enter")


def is_refused(page: Page, message: str, reason: str) -> None:
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("Your own reason")).to_have_value(reason)


def copy_of(page: Page) -> Page:
    other = page.context.new_page()
    other.goto(page.url)
    return other


def use_the_keys(page: Page) -> None:
    page.get_by_role("link", name="Screen the records").click()
    judged(page, 0)
    expect(page.locator(".record h1 mark").first).to_be_visible()
    screenshot(page, "card")
    page.set_viewport_size({"width": 360, "height": 400})
    screenshot(page, "phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("scrollTo(0, 300), scrollY") > 0
    press(page, "y", 1)
    assert page.evaluate("scrollY") == 0
    page.set_viewport_size({"width": 1280, "height": 720})
    second = title(page)
    type_reason(page, "not an orchard")
    judged(page, 2)
    press(page, "u", 1)
    assert title(page) == second
    expect(page.get_by_label("Your own reason")).to_have_value("not an orchard")
    press(page, "m", 2)
    press(page, "2", 3)


def answer_in_two_tabs(page: Page) -> None:
    other = copy_of(page)
    press(page, "y", 4)
    type_reason(other, "too small")
    is_refused(other, "is now “include”", "too small")
    screenshot(other, "stale")
    other.get_by_role("link", name="Open it again").click()
    expect(other.locator(".verdicts .note")).to_contain_text("Your answer is include")
    other.get_by_label("Your own reason").press("Enter")
    expect(other.get_by_role("status")).to_contain_text("Judged 4 of 14, included 2")
    other.close()


def overrule_in_two_tabs(page: Page) -> None:
    tabs = [copy_of(page), copy_of(page)]
    for each in tabs:
        tab(each, "Sources")
        expect(each.locator("tbody tr").first).to_contain_text("too small")
        each.keyboard.press("j")
        each.get_by_label("Why").fill("large enough")
    tabs[0].get_by_role("button", name="Overrule: include").click()
    expect(tabs[0].locator(".filters")).to_contain_text("include 2")
    tabs[1].get_by_role("button", name="Overrule: include").click()
    expect(tabs[1].get_by_role("alert")).to_contain_text("is now “include”")
    expect(tabs[1].get_by_label("Why")).to_have_value("large enough")
    screenshot(tabs[1], "sources")
    for each in tabs:
        each.close()


def restart(page: Page, server: Server) -> None:
    shown = title(page)
    server.kill()
    type_reason(page, "no control")
    is_refused(page, "Not saved. The app's server does not answer", "no control")
    judged(page, 4)
    screenshot(page, "gone")
    server.start()
    page.keyboard.press("Enter")
    is_refused(page, "The app was restarted", "no control")
    other = page.context.new_page()
    other.goto(server.link)
    page.keyboard.press("Enter")
    judged(page, 5)
    other.goto(page.url)
    tab(other, "Sources")
    expect(other.locator("tbody tr", has_text="no control")).to_contain_text(shown)
    other.close()
    page.keyboard.press("q")
    expect(page.locator(".steps")).to_contain_text("2 included, 1 maybe, 2 excluded")


def take_turns(page: Page) -> None:
    page.get_by_role("link", name="Screen as Ana").click()
    judged(page, 0)
    first = title(page)
    type_reason(page, "a secret")
    judged(page, 1)
    press(page, "y", 2)
    page.get_by_role("link", name="Someone else").click()
    page.get_by_role("link", name="Screen as Ben").click()
    tab(page, "Sources")
    expect(page.locator("tbody tr").first).to_contain_text("Ana: answered")
    expect(page.locator("main")).not_to_contain_text("a secret")
    tab(page, "Screen")
    assert title(page) == first
    press(page, "y", 1)
    press(page, "n", 2)
    tab(page, "Conflicts")
    conflicts = page.locator("main .card")
    expect(conflicts.first).to_contain_text("a secret")
    expect(page.locator("tbody tr")).to_contain_text("-1.00")
    screenshot(page, "conflicts")
    conflicts.last.get_by_label("Reason").fill("typed first")
    for settled in (1, 2):
        conflicts.first.get_by_role("button", name="Rule: include").click()
        expect(page.locator(".filters")).to_contain_text(f"settled {settled}")
    tab(page, "Overview")
    screenshot(page, "overview")


def screen_a_full_text(page: Page) -> None:
    Path("texts").mkdir(exist_ok=True)
    Path("texts/aldous.md").write_text(FULL_TEXT)
    tab(page, "Full texts")
    page.get_by_label("A folder of PDFs").fill("texts")
    page.get_by_role("button", name="Read and attach").click()
    expect(page.locator(".filters")).to_contain_text("attached 1")
    tab(page, "Overview")
    page.locator(".steps li", has_text="sought").get_by_role("link", name="Screen as Ana").click()
    judged(page, 0)
    expect(page.locator("blockquote").nth(1)).to_contain_text("In this randomised trial")
    expect(page.locator(".record")).to_contain_text("The growers lent their ladders.")
    screenshot(page, "full-text")
    page.keyboard.press("n")
    is_refused(page, "without a reason", "")
    page.keyboard.press("1")
    expect(page.locator("main")).to_contain_text("Full texts still missing: 1")


def main() -> None:
    server = Server()
    try:
        with chromium("Failed to load resource") as context:
            page = context.new_page()
            start(page, server, "")
            use_the_keys(page)
            answer_in_two_tabs(page)
            overrule_in_two_tabs(page)
            restart(page, server)
            start(page, server, "Ana\nBen")
            take_turns(page)
            screen_a_full_text(page)
    finally:
        server.kill()


main()
