"""What every page of the app has. Arguments: the binary, a question and a corpus."""

import socket
import subprocess
import sys
from contextlib import ExitStack

from browsing import chromium, screenshot, tab
from playwright.sync_api import Page, expect

BINARY, QUESTION, CORPUS = sys.argv[1:]
STUCK = "Do ferries wait for the tide?"


def spawn(stack: ExitStack, *args: str) -> subprocess.Popen[str]:
    process = subprocess.Popen([BINARY, *args], stdout=subprocess.PIPE, text=True)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def serve(stack: ExitStack) -> tuple[subprocess.Popen[str], str]:
    server = spawn(stack, "serve", "--no-open")
    assert server.stdout
    return server, server.stdout.readline().strip()


def wait_for_an_update(page: Page) -> None:
    page.evaluate("document.querySelector('#main h1').append(' stale')")
    expect(page.locator("#main h1")).not_to_contain_text("stale")


def keep_what_the_reader_does(page: Page) -> None:
    reason = page.get_by_label("Reason to stop now")
    reason.press_sequentially("half a")
    wait_for_an_update(page)
    page.keyboard.type(" thought")
    expect(reason).to_have_value("half a thought")
    screenshot(page, "running")
    page.locator(".tabs").get_by_text("Searches").hover()
    page.mouse.down()
    for _ in range(2):
        page.wait_for_event("response")
    page.mouse.up()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Searches")
    # The server must not end before the page has its script.
    page.wait_for_load_state()


def fit_a_phone(page: Page, name: str) -> None:
    screenshot(page, name)
    page.set_viewport_size({"width": 390, "height": 800})
    boxes = "[document.documentElement, ...document.querySelectorAll('figure, figure .scroll')]"
    assert page.evaluate(f"{boxes}.every(it => it.scrollWidth <= it.clientWidth)"), name
    screenshot(page, f"{name}-phone")
    page.set_viewport_size({"width": 1280, "height": 720})


def download(page: Page) -> None:
    for name in ["Sources", "Subquestions", "Searches", "Activity", "Report"]:
        tab(page, name)
        fit_a_phone(page, name)
    page.locator("#downloads summary").press("Enter")
    fit_a_phone(page, "downloads")
    with page.expect_download() as saved:
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    name = saved.value.suggested_filename
    assert name.startswith(f"{QUESTION.split()[0].lower()}-") and name.endswith(".docx"), name


def main() -> None:
    run = ["run", "--mind", "lexical"]
    subprocess.run([BINARY, *run, QUESTION, "--corpus", CORPUS], check=True, capture_output=True)
    with ExitStack() as stack, chromium("ERR_", "401", "404") as context:
        # A service that never answers keeps a run going.
        silent = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        address = f"sources.searxng.base_url=http://127.0.0.1:{silent.getsockname()[1]}"
        settings = [f"--set={address}", "--set=net.timeout_seconds=300"]
        stuck = spawn(stack, *run, STUCK, "--source", "searxng", *settings)
        silent.settimeout(60)
        stack.enter_context(silent.accept()[0])
        server, link = serve(stack)
        page = context.new_page()
        page.goto(link)
        page.get_by_role("link", name=STUCK, exact=True).click()
        keep_what_the_reader_does(page)

        server.kill()
        expect(page.locator("#lost")).to_contain_text("Start Inquest again")
        expect(page.locator("#bar .status")).to_be_hidden()
        screenshot(page, "lost")
        _, link = serve(stack)
        runs = context.new_page()
        runs.goto(link)
        expect(page.locator("#lost")).to_be_empty()
        expect(page.locator("#bar .status")).to_have_text("running")

        runs.get_by_label(f"Delete “{STUCK}”").click()
        expect(runs.get_by_role("alert")).to_contain_text("still going")
        runs.get_by_role("link", name="Keep it").click()
        runs.get_by_label("Question", exact=True).fill("typed meanwhile")
        stuck.kill()
        expect(runs.locator(".runs .badge")).to_have_text(["unfinished", "finished"])
        expect(runs.get_by_label("Question", exact=True)).to_have_value("typed meanwhile")
        runs.locator(".runs").scroll_into_view_if_needed()
        fit_a_phone(runs, "runs")
        runs.get_by_label(f"Delete “{STUCK}”").click()
        fit_a_phone(runs, "delete")
        runs.get_by_role("button", name="Delete for good").press("Enter")
        expect(runs.locator(".runs li")).to_have_count(1)
        expect(page.locator("#main")).to_contain_text("this run is not here")
        runs.get_by_role("link", name=QUESTION, exact=True).click()
        download(runs)

        subprocess.run([BINARY, "steer", "--exclude", "c1"], check=True, capture_output=True)
        expect(runs.locator("#main")).to_contain_text("The run has been steered")


main()
