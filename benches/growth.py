"""Times `verify`, `replay` and `resume` as a ledger grows, and each round's commits and fold.

Usage: python3 benches/growth.py [search] [review] [EVENTS...]

Real runs of the `lexical` mind over invented records fill the ledgers: a search of many
equal rounds, and a review, whose rounds grow. Needs Linux and a release build.
"""

import json
import os
import random
import sqlite3
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from timing import Timed, inquest

QUESTION = "Does mulch raise the yield of beans?"
# Each record gives a source and a judgment. One on each shelf also gives a claim.
SHELF = 200
LIMITS = ["rounds", "queries", "sources", "seconds"]
COMMANDS = ["verify", "replay", "resume"]


def word(number: int) -> str:
    letters = ""
    for _ in range(3):
        letters += "bcdfghjklmnprstvwxyz"[number % 20] + "aeiou"[number // 20 % 5]
        number //= 100
    return letters + "x"


def write_corpus(folder: Path, shelves: int) -> None:
    chance = random.Random(1)
    words = [word(500_000 + number) for number in range(50_000)]
    with (folder / "corpus.jsonl").open("w") as corpus, (folder / "qrels.tsv").open("w") as labels:
        labels.write("query-id\tcorpus-id\tscore\n")
        for number in range(shelves * SHELF):
            title, place, rest = (" ".join(chance.choices(words, k=k)) for k in (4, 8, 20))
            text = f"Shelf {word(number // SHELF)} holds {rest}."
            if number % SHELF == 0:
                text += f" Mulch raised the yield of beans by {number % 89 + 2}% in {place}."
                labels.write(f"q\tr{number}\t1\n")
            corpus.write(json.dumps({"_id": f"r{number}", "title": title, "text": text}) + "\n")


def settings(*pairs: str) -> list[str]:
    return [part for pair in pairs for part in ("--set", pair)]


def search(folder: Path, shelves: int) -> Timed:
    """A person queues a search for each shelf, and each round makes one."""
    start = settings(f"search.results={SHELF}", "search.per_round=1", "budget.rounds=1")
    start += settings("search.deeper=false", "search.expansion=false")
    inquest(folder, "run", QUESTION, "--corpus", "corpus.jsonl", "--mind", "lexical", *start)
    inquest(folder, "steer", *(f"--query={word(shelf)}" for shelf in range(shelves)))
    limits = settings(*(f"budget.{key}=10_000_000" for key in LIMITS))
    return inquest(folder, "resume", "-vv", *limits)


def review(folder: Path, _: int) -> Timed:
    how = ["--policy", "review", "--judge", "labels:qrels.tsv", *settings("stop.recall.target=1")]
    return inquest(folder, "run", QUESTION, "--corpus", "corpus.jsonl", "-vv", *how)


def median(folder: Path, command: str) -> float:
    """Of three timings. Given a new setting, a resume loads the ended run, decides and reports."""
    changes = (settings(f"budget.rounds={20_000_000 + turn}") for turn in range(3))
    runs = (inquest(folder, command, *(it if command == "resume" else [])) for it in changes)
    return statistics.median(run.seconds for run in runs)


def tenths(run: Timed, part: str) -> str:
    """The median round's microseconds an event, in the first, the fifth and the last tenth."""
    spent: dict[str, float] = {}
    events: Counter[str] = Counter()
    for line in run.fields("committed"):
        spent[line["round"]] = spent.get(line["round"], 0) + float(line[part])
        events[line["round"]] += int(line["events"])
    costs = [seconds / events[name] * 1e6 for name, seconds in spent.items()]
    size = max(len(costs) // 10, 1)
    parts = (costs[at : at + size] for at in (0, len(costs) * 4 // 10, len(costs) - size))
    return " ".join(f"{statistics.median(part):6.1f}" for part in parts)


def main(args: list[str]) -> None:
    fills = [{"search": search, "review": review}[it] for it in args if it.isalpha()]
    sizes = [int(it) for it in args if not it.isalpha()] or [100_000, 1_000_000]
    print("run       events rounds    MB  run s verify s replay s resume s", end="")
    print("  ledger us an event    fold us an event")
    for fill in fills or (search, review):
        for size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                folder, shelves = Path(scratch), max(size // (2 * SHELF), 1)
                os.environ["INQUEST_CACHE"] = os.environ["XDG_DATA_HOME"] = f"{scratch}/cache"
                write_corpus(folder, shelves)
                inquest(folder, "index", "corpus.jsonl")
                run = fill(folder, shelves)
                with closing(sqlite3.connect(folder / "inquest.db")) as db:
                    counts = "SELECT count(*), sum(kind = 'decision') FROM events"
                    events, rounds = db.execute(counts).fetchone()
                megabytes = (folder / "inquest.db").stat().st_size >> 20
                times = "".join(f"{median(folder, it):9.2f}" for it in COMMANDS)
                row = f"{fill.__name__} {events:9} {rounds:6} {megabytes:5} {run.seconds:6.1f}"
                print(f"{row}{times} {tenths(run, 'ledger')} {tenths(run, 'fold')}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
