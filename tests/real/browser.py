"""Uses the app as a person would. Arguments: its link, a question and a corpus."""

import os
import re
import shutil
import sys

from playwright.sync_api import expect, sync_playwright

LINK, QUESTION, CORPUS = sys.argv[1:]
BASE = LINK.split("/?")[0]
TABS = ["Report", "Graph", "Stop review", "Searches", "Sources", "Messages", "Figures"]
expect.set_options(timeout=60_000)


def start(page, question, policy="default", by_person=False):
    page.goto(LINK)
    page.get_by_label("Question", exact=True).fill(question)
    page.get_by_label("Files or folders").fill(f"{CORPUS}\nhostile.jsonl")
    page.locator("[name=policy]").select_option(policy)
    page.get_by_label("I will judge").set_checked(by_person)
    page.get_by_text("More options").click()
    page.locator("[name=mind]").select_option("lexical")
    if not by_person:
        page.get_by_label("Settings").fill("budget.rounds=2")
    page.get_by_role("button", name="Investigate").click()
    page.wait_for_url(re.compile("/runs/.+"))


def tab(page, name):
    page.locator(".tabs").get_by_text(name, exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def read_a_quote(page):
    expect(page.locator("article")).to_contain_text("1 study found no difference")
    quote = page.locator("article blockquote").first
    quote.locator("a.cite").focus()
    page.keyboard.press("Enter")
    mark = page.locator("#panel mark")
    expect(mark).to_be_in_viewport()
    assert mark.inner_text() in quote.inner_text()
    expect(page.locator("#panel dl")).to_contain_text("shore power")
    expect(page.locator("#panel dl")).to_contain_text("by lexical")
    page.keyboard.press("Escape")
    expect(quote.locator("a.cite")).to_be_focused()


def review_the_stop(page):
    tab(page, "Graph")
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
    page.get_by_placeholder("why this is enough").fill("enough")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("accepted the stop")


def overrule(page):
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


def fit_a_dark_phone(page):
    colour = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(colour)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(colour) != light
    page.set_viewport_size({"width": 360, "height": 700})
    for name in TABS:
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name


def screen(page):
    start(page, "Does shore power reduce air pollution?", "review", by_person=True)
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


def main():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    chromium = shutil.which("chromium") or sys.exit("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=flags, chromium_sandbox=os.geteuid() != 0
        )
        context, faults = browser.new_context(), []
        context.on("request", lambda it: it.url.startswith(BASE) or faults.append(it.url))
        context.on("console", lambda it: it.type != "error" or faults.append(it.text))
        context.on("weberror", lambda it: faults.append(it.error))
        first = context.new_page()
        start(first, QUESTION)
        run = first.url
        first.close()
        page = context.new_page()
        page.goto(run)
        for step in [read_a_quote, review_the_stop, overrule, fit_a_dark_phone, screen]:
            step(page)
        assert not faults, faults


main()
