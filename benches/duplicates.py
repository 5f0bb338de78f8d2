"""Scores the merging of duplicates on exports in which people have marked them.

    cargo build --release && python3 benches/duplicates.py FOLDER... [--half fit] [--errors]

Each folder has records.csv, with an `ID` column, and groups.csv, with a line of ids for each work
that has several records. The whole export is indexed. A hash of each work's first id puts the work
in the fit half or the test half, and a false merge counts in the fit half only if both works do.
"""

import argparse
import csv
import hashlib
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from timing import BINARY

Row = dict[str, str]


def rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def half_of(*works: str) -> str:
    is_fit = all(hashlib.sha256(work.encode()).digest()[0] % 2 == 0 for work in works)
    return "fit" if is_fit else "test"


def index(path: Path) -> dict[str, list[list[str]]]:
    with tempfile.TemporaryDirectory() as cache:
        done = subprocess.run(
            [BINARY, "index", path, "--json"],
            env={**os.environ, "INQUEST_CACHE": cache},
            capture_output=True,
            check=True,
        )
    result: dict[str, list[list[str]]] = json.loads(done.stdout)
    return result


class Export:
    def __init__(self, folder: Path) -> None:
        self.records = {row["ID"]: row for row in rows(folder / "records.csv")}
        self.work = {key: key for key in self.records}
        for row in rows(folder / "groups.csv"):
            keys = row["merged_ids"].split(";")
            self.work.update(dict.fromkeys(keys, min(keys)))
        self.found = index(folder / "records.csv")
        self.kept = {key: group[0] for group in self.found["merged"] for key in group}

    def show(self, label: str, keys: list[str]) -> None:
        print(label)
        for key in keys:
            print("  " + " | ".join(value[:200] for value in self.records[key].values()))

    def score(self, half: str, errors: bool) -> list[str]:
        def counts(*keys: str) -> bool:
            return half in ("all", half_of(*(self.work[key] for key in keys)))

        works: defaultdict[str, list[str]] = defaultdict(list)
        for key in filter(counts, self.records):
            works[self.work[key]].append(key)
        queue = [pair for pair in self.found["possible"] if counts(*pair)]
        surplus = missed = queued = 0
        for work, keys in works.items():
            parts = {self.kept.get(key, key) for key in keys}
            links = sum(all(self.work[key] == work for key in pair) for pair in queue)
            surplus += len(keys) - 1
            missed += len(parts) - 1
            queued += min(links, len(parts) - 1)
            if errors and len(parts) > 1:
                self.show("Missed", keys)
        false = {
            (a, b): group
            for group in self.found["merged"]
            for a, b in combinations(sorted({self.work[key] for key in group}), 2)
            if counts(a, b)
        }
        for pair, group in false.items() if errors else ():
            self.show("False merge", [key for key in group if self.work[key] in pair])
        share = (surplus - missed) / surplus
        found = f"{surplus - missed} of {surplus} ({share:.3f})"
        return [found, str(len(false)), str(len(queue)), f"{queued} of {missed}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--half", action="append", choices=["fit", "test", "all"])
    parser.add_argument("--errors", action="store_true", help="list those of the fit half")
    args = parser.parse_args()
    print("| Export | Half | Surplus merged | False merges | Possible pairs | Misses among them |")
    print("|---|---|---|---|---|---|")
    for folder in args.folders:
        export = Export(folder)
        for half in args.half or ["fit"]:
            cells = export.score(half, args.errors and half == "fit")
            print(f"| {folder.name} | {half} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
