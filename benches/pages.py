"""Times the app's pages on a review of 100,000 events, which a labels file screened.

Usage: python3 benches/pages.py [FOLDER]

The review is kept in FOLDER, if one is given, for the next time. Needs a release build.
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from growth import SHELF, review, write_corpus
from timing import BINARY

EVENTS = 100_000
PAGES = ["", "overview", "duplicates", "screen", "full-text", "table", "sources"]
PAGES += ["sources?page=500", "sources?find=r4711", "stop", "searches", "graph", "messages"]


def milliseconds(link: str, path: str) -> float:
    url = urlsplit(link)
    with closing(HTTPConnection(url.netloc)) as connection:
        began = time.perf_counter()
        token = url.query.removeprefix("token=")
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        reply = connection.getresponse()
        reply.read()
        if reply.status != 200:
            raise SystemExit(f"{path} gave {reply.status}")
        return (time.perf_counter() - began) * 1000


def measure(folder: Path) -> None:
    os.environ["INQUEST_CACHE"] = os.environ["XDG_DATA_HOME"] = f"{folder}/cache"
    ledger, shelves = folder / "inquest.db", EVENTS // (2 * SHELF)
    if not ledger.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_corpus(folder, shelves)
        review(folder, shelves)
    with closing(sqlite3.connect(ledger)) as db:
        run, events = db.execute("SELECT run, count(*) FROM events").fetchone()
    print(f"{events} events. Milliseconds: the first open, and the median of three more.")
    serve = [str(BINARY), "--ledger", str(ledger), "serve"]
    with subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as app:
        try:
            assert app.stdout
            link = app.stdout.readline().strip()
            for path in [*(f"/runs/{run}/{page}" for page in PAGES), "/"]:
                first, *later = (milliseconds(link, path) for _ in range(4))
                name = path.replace(run, "RUN")
                print(f"{name:32}{first:8.0f}{statistics.median(later):8.0f}", flush=True)
        finally:
            app.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
