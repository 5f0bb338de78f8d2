"""Reviews a stop as a person would. Argument: the app's link, then a run that had one round."""

import sys

from browsing import chromium, screenshot
from playwright.sync_api import expect

LINK, RUN = sys.argv[1:]
STOP = f"{LINK.split('/?')[0]}/runs/{RUN}/stop"

with chromium("status of 400") as context:
    page, old = context.new_page(), context.new_page()
    page.goto(LINK)
    page.goto(STOP)
    old.goto(STOP)
    rounds, result = page.get_by_label("Rounds, at most"), page.locator("#result")
    search_on = page.get_by_role("button", name="Search on")

    page.get_by_label("A search to add").fill("harbour noise")
    page.get_by_label("Which question").select_option(label="How much did the cables cost?")
    search_on.click()
    expect(rounds).to_be_focused()
    expect(rounds).to_have_accessible_description(
        "To search on, raise the limit on rounds above 1."
    )
    screenshot(page, "stop-refused")
    rounds.fill("5")
    rounds.press("Enter")
    expect(result).to_contain_text("To find out, search on")
    expect(page.get_by_label("A search to add")).to_have_value("harbour noise")
    expect(page.locator("main")).not_to_contain_text("chose to search on")
    search_on.dblclick()
    expect(page.locator("article")).to_contain_text("from 1 to 5")

    old.get_by_label("Why is this enough?").fill("an old tab")
    old.keyboard.press("Enter")
    expect(old.locator("#accept [role=alert]")).to_contain_text("shows an earlier stop")

    page.goto(STOP)
    expect(page.locator("main")).to_contain_text("The answer last changed in round 2.")
    page.get_by_label("Sources read, at most").fill("5")
    expect(result).to_contain_text("falls inside round 1")
    expect(result).to_contain_text("You would lose")
    screenshot(page, "stop")
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator("#curve svg")).to_have_count(2)
    for chart in page.locator("#curve svg").all():
        box = chart.bounding_box()
        assert box and box["x"] + box["width"] <= 390, box
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    screenshot(page, "stop-phone")
