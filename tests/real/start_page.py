"""Starts runs from uploaded files. Arguments: the app's link, a question and a folder."""

import sys
from pathlib import Path

from browsing import chromium, screenshot
from playwright.sync_api import Page, expect

LINK, QUESTION, FOLDER = sys.argv[1:]
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def pick(page: Page, button: str, path: str) -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).press("Enter")
    chooser.value.set_files(path)


def ask(page: Page) -> None:
    page.get_by_label("Question", exact=True).fill(QUESTION)
    expect(page.get_by_label("Columns")).to_be_hidden()
    pick(page, "Choose a folder", FOLDER)
    expect(page.get_by_role("checkbox", name="harbour 5 files")).to_be_checked()
    page.evaluate(DROP, ["broken.pdf", "%PDF-1.4"])
    expect(page.get_by_role("checkbox", name="broken.pdf")).to_be_checked()
    screenshot(page, "start-answer")
    page.get_by_text("More options").click()
    page.get_by_label("Use word rules only").check()
    rounds = page.get_by_label("Rounds, at most")
    rounds.fill("two")
    rounds.press("Enter")
    expect(rounds).to_have_accessible_description(
        "“two” will not do. Give a whole number from 1 to a million."
    )
    expect(rounds).to_be_focused()
    page.get_by_text("Search online too").click()
    screenshot(page, "start-mistake")
    rounds.fill("2")
    press(page, "Continue")
    expect(page.locator(".unread")).to_contain_text("broken.pdf")
    screenshot(page, "start-preview")
    press(page, "Change something")
    expect(page.get_by_label("Question", exact=True)).to_have_value(QUESTION)
    press(page, "Continue")
    page.get_by_role("button", name="Start", exact=True).dblclick()
    expect(page.locator("article").first).to_contain_text("shore power")


def check_a_draft_on_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 390, "height": 1300})
    page.goto(LINK)
    press(page, "Forget broken.pdf")
    press(page, "Forget it")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_label("A check of a draft").check()
    Path("memo.md").write_text("Shore power reduced air pollution at the invented harbour.")
    pick(page, "Choose a draft", "memo.md")
    expect(page.get_by_role("checkbox", name="memo.md")).to_be_checked()
    page.get_by_role("checkbox", name="harbour").check()
    screenshot(page, "start-phone")
    page.get_by_text("More options").click()
    page.get_by_label("Use word rules only").check()
    assert page.locator(".start").evaluate("it => it.getBoundingClientRect().right") <= 390
    press(page, "Continue")
    expect(page.locator(".preview")).to_contain_text("1 factual sentence")
    press(page, "Start")
    expect(page.locator("article").first).to_contain_text("memo.md")


with chromium("status of 400", "opener.html") as context:
    first = context.new_page()
    first.set_viewport_size({"width": 1280, "height": 1400})
    # `inquest serve` hands the browser such a page, and a reload must still be let in.
    opener = Path("opener.html").absolute()
    opener.write_text(f'<meta http-equiv="refresh" content="0; url={LINK}">')
    first.goto(opener.as_uri())
    first.wait_for_url(LINK.split("?")[0])
    first.reload()
    ask(first)
    check_a_draft_on_a_phone(first)
