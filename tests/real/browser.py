"""Uses the app as a person would. Arguments: its link, a question and a corpus."""

import re
import sys

from browsing import chromium, tab
from playwright.sync_api import Page, expect

LINK, QUESTION, CORPUS = sys.argv[1:]
TABS = ["Report", "Sources", "Stop review", "Subquestions", "Searches", "Activity"]


def start(page: Page, question: str, by_person: bool = False) -> None:
    page.goto(LINK)
    page.get_by_label("Question", exact=True).fill(question)
    page.get_by_label("Or type the paths").fill(f"{CORPUS}\nhostile.jsonl")
    page.get_by_text("More options").click()
    page.get_by_label("I will judge").set_checked(by_person)
    page.get_by_label("Use word rules only").check()
    if not by_person:
        page.get_by_label("Rounds, at most").fill("2")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_url(re.compile("/runs/.+"))


def read_a_quote(page: Page) -> None:
    expect(page.locator("article")).to_contain_text("1 study found no difference")
    quote = page.locator("article blockquote").first
    quote.locator("a.cite").focus()
    page.keyboard.press("Enter")
    mark = page.locator("#panel mark")
    expect(mark).to_be_in_viewport()
    assert mark.inner_text() in quote.inner_text()
    expect(page.locator("#panel dl")).to_contain_text("shore power")
    expect(page.locator("#panel dl")).to_contain_text("by word rules")
    page.keyboard.press("Escape")
    expect(quote.locator("a.cite")).to_be_focused()


def review_the_stop(page: Page) -> None:
    tab(page, "Subquestions")
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#result")).to_contain_text("Round 1:")
    tab(page, "Stop review")
    page.get_by_label("Rounds, at most").fill("1")
    expect(page.locator("#result")).to_contain_text("You would lose")
    expect(page.locator("#curve")).to_contain_text("would stop here")
    page.get_by_label("Rounds, at most").fill("6")
    expect(page.locator("#result")).to_contain_text("would have gone on")
    page.get_by_role("button", name="Search on").click()
    expect(page.locator("article")).to_contain_text("a person chose to search on")
    tab(page, "Stop review")
    page.get_by_label("Why is this enough?").fill("enough")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("accepted the stop")


def overrule(page: Page) -> None:
    tab(page, "Sources")
    expect(page.locator("main")).to_contain_text("<script>document.title")
    assert page.title() != "run"
    page.keyboard.press("j")
    expect(page.locator("#source")).to_be_visible()
    page.keyboard.press("o")
    page.keyboard.type("off topic")
    page.keyboard.press("Enter")
    expect(page.locator("#panel")).to_contain_text("by a person: off topic")
    expect(page.locator(".filters")).to_contain_text("overruled 1")
    page.keyboard.press("Escape")


def fit_a_dark_phone(page: Page) -> None:
    colour = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(colour)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(colour) != light
    page.set_viewport_size({"width": 360, "height": 700})
    for name in TABS:
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name


def screen(page: Page) -> None:
    start(page, "Does shore power reduce air pollution?", by_person=True)
    status = page.get_by_role("status")
    expect(status).to_contain_text("Judged 0")
    page.keyboard.press("y")
    expect(status).to_contain_text("Judged 1")
    page.keyboard.press("r")
    page.keyboard.type("another port")
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    expect(status).to_contain_text("Judged 2")
    page.keyboard.press("q")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()


def main() -> None:
    with chromium() as context:
        first = context.new_page()
        start(first, QUESTION)
        run = first.url
        first.close()
        page = context.new_page()
        page.goto(run)
        for step in [read_a_quote, review_the_stop, overrule, fit_a_dark_phone, screen]:
            step(page)


main()
