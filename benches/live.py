"""Scores the same questions over the same records, as files and behind loopback services.

Run: `python3 benches/live.py DATA SET [--half fit] [--sample N] [--way WAY]...`. DATA holds
`questions/SET.jsonl`, whose answers are a verdict or a direction, and the corpus that it names.
A way is `corpus`, or services joined by `+`. Only the `fit` half, which is for tuning, prints its
items. The status is 1 if a way is more than 0.05 behind the first, or is wrong more often.
"""

import argparse
import hashlib
import json
import sqlite3
import subprocess
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from catalogues import Json, serving
from timing import BINARY

WAYS = ["corpus", "openalex+europe-pmc"]
MARGIN = 0.05


@dataclass
class Asked:
    mark: str
    # The share of the item's own papers that a search returned.
    found: float
    searches: int


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def sample(path: Path, half: str) -> list[Json]:
    with path.open(encoding="utf-8") as lines:
        items = sorted(map(json.loads, lines), key=lambda it: digest(it["id"]))
    return [it for it in items if digest(it.get("group") or it["id"])[-1] % 2 == (half == "test")]


def flags(way: str, corpus: Path, address: str) -> list[str]:
    if way == "corpus":
        return [f"--corpus={corpus}"]
    names = way.split("+")
    addresses = [f"--set=sources.{name}.base_url={address}/{name}" for name in names]
    return [f"--source={name}" for name in names] + addresses


def grade(item: Json, result: Json) -> str:
    """Declining is right only where there is no answer, and an answer must cite its claims."""
    answer = result["answer"]
    if answer is None:
        return "declined" if item["answers"] else "right"
    is_cited = answer["claims"] and set(answer["claims"]) <= {it["id"] for it in result["claims"]}
    return "right" if is_cited and answer["text"].lower() in item["answers"] else "wrong"


def ask(item: Json, sources: list[str], ledger: Path) -> Asked:
    command = [str(BINARY), "run", "-", "--json", f"--ledger={ledger}", *sources]
    ran = subprocess.run(
        command, input=item["question"], capture_output=True, text=True, check=False
    )
    # Status 1 only means that nothing was found.
    if ran.returncode not in (0, 1):
        raise SystemExit(f"inquest ended with {ran.returncode}: {ran.stderr[-400:]}")
    with closing(sqlite3.connect(ledger)) as db:
        keys = {key.split("/")[-1].lstrip("W") for (key,) in db.execute("SELECT key FROM sources")}
        failures = [
            it for (it,) in db.execute("SELECT failure FROM queries WHERE sent IS NOT NULL")
        ]
    if refusal := next(filter(None, failures), None):
        raise SystemExit(f"a search failed: {refusal}")
    found = len(keys & set(item["sources"])) / max(1, len(item["sources"]))
    return Asked(grade(item, json.loads(ran.stdout)), found, len(failures))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("set")
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--way", action="append", help=f"default: {' and '.join(WAYS)}")
    parser.add_argument("--keep", type=Path, help="a folder for the runs' ledgers")
    options = parser.parse_args()
    items = sample(options.data / "questions" / f"{options.set}.jsonl", options.half)
    items = items[: options.sample]
    corpus = options.data / items[0]["corpus"]
    runs: dict[str, list[Asked]] = {way: [] for way in options.way or WAYS}
    with serving(corpus) as address, tempfile.TemporaryDirectory() as scratch:
        folder = Path(tempfile.mkdtemp(dir=options.keep) if options.keep else scratch)
        for item in items:
            for way, asked in runs.items():
                ledger = folder / f"{item['id']}-{way}.db"
                asked.append(ask(item, flags(way, corpus, address), ledger))
            if options.half == "fit":
                marks = (f"{it[-1].mark} {it[-1].found:.1f}" for it in runs.values())
                print(item["id"], *marks, item["question"], sep=" | ", flush=True)

    counts = [Counter(it.mark for it in asked) for asked in runs.values()]
    for (way, asked), count in zip(runs.items(), counts, strict=True):
        totals = {mark: float(count[mark]) for mark in ("right", "wrong", "declined")}
        totals["papers found"] = sum(it.found for it in asked)
        totals["searches"] = sum(it.searches for it in asked)
        means = ", ".join(f"{name} {total / len(items):.2f}" for name, total in totals.items())
        print(f"{way}: {len(items)} questions, {means}")
    least, most = counts[0]["right"] - MARGIN * len(items), counts[0]["wrong"]
    return int(any(it["right"] < least or it["wrong"] > most for it in counts))


if __name__ == "__main__":
    raise SystemExit(main())
