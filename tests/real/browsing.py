"""What the browser tests share."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=60_000)


@contextmanager
def chromium(*expected: str) -> Iterator[BrowserContext]:
    """Fails on a request that leaves this machine, and on any error that is not expected."""
    program = shutil.which("chromium") or sys.exit("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=FLAGS, chromium_sandbox=os.geteuid() != 0
        )
        context = browser.new_context()
        faults: list[str] = []
        requests: list[str] = []
        context.on("request", lambda it: requests.append(it.url))
        context.on("console", lambda it: faults.append(it.text) if it.type == "error" else None)
        context.on("weberror", lambda it: faults.append(str(it.error)))
        yield context
        faults += [url for url in requests if not url.startswith("http://127.0.0.1:")]
        faults = [fault for fault in faults if not any(it in fault for it in expected)]
        assert not faults, faults


def tab(page: Page, name: str) -> None:
    page.locator(".tabs").get_by_text(name, exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    page.wait_for_load_state()


def screenshot(page: Page, name: str) -> None:
    """For a person to look at, if INQUEST_SCREENSHOTS names a folder."""
    if folder := os.environ.get("INQUEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
