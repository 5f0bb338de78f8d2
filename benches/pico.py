"""Scores `inquest table` on PICO-Corpus: participants, intervention and comparator.

    python benches/pico.py DATA/pico [--half fit|test] [--sample N] [--mind lexical]

A column is scored on the abstracts that have its label. Participants must equal a labelled count,
and the other two need a word F1 of 0.4 with a labelled span. Only `fit` prints its mistakes.
"""

import argparse
import hashlib
import json
import re
import resource
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from timing import BINARY

Json = dict[str, Any]
SCORED = ["participants", "intervention", "comparator"]
COLUMNS = [*SCORED, "design", "population"]
LEAST_F1 = 0.4
SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: value for value, word in enumerate(SMALL.split(), 1)} | {
    word: value * 10 for value, word in enumerate(TENS.split(), 2)
}


def lines(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def half_of(key: str) -> str:
    return ("fit", "test")[hashlib.sha256(key.encode()).digest()[-1] % 2]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def f1(a: str, b: str) -> float:
    first, second = Counter(words(a)), Counter(words(b))
    return 2 * (first & second).total() / max(first.total() + second.total(), 1)


def count(label: str) -> int:
    """The value of "13 388" or "Three hundred and two"."""
    if digits := re.search(r"\d+(?:[,\s]\d{3})*", label):
        return int(re.sub(r"\D", "", digits[0]))
    thousands = rest = 0
    for word in words(label):
        if word == "thousand":
            thousands, rest = max(rest, 1) * 1000, 0
        else:
            rest = max(rest, 1) * 100 if word == "hundred" else rest + NUMBERS.get(word, 0)
    return thousands + rest


def is_right(column: str, cell: Json, labels: list[str]) -> bool:
    if column == "participants":
        return cell["value"] in map(count, labels)
    return any(f1(cell["text"], label) >= LEAST_F1 for label in labels)


def table(records: list[Json], mind: str) -> dict[str, list[Json | None]]:
    """Each record's cells, by its id."""
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        corpus.write_text("".join(json.dumps(record) + "\n" for record in records))
        command = [str(BINARY), "--ledger", f"{folder}/inquest.db", "table", "--json"]
        command += ["--corpus", str(corpus), "--mind", mind, *(f"--ask={it}" for it in COLUMNS)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr[-500:])
    result = json.loads(done.stdout)
    keys = {source["id"]: source["keys"] for source in result["sources"]}
    return {key: row["cells"] for row in result["grid"]["rows"] for key in keys[row["source"]]}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--sample", type=int, default=400)
    parser.add_argument("--mind", default="local")
    args = parser.parse_args()
    labels = {it["id"]: it for it in lines(args.data / "labels.jsonl")}
    records = [it for it in lines(args.data / "corpus.jsonl") if half_of(it["_id"]) == args.half]
    records.sort(key=lambda it: hashlib.sha256(it["_id"].encode()).digest())
    records = records[: args.sample]
    began = time.perf_counter()
    rows = table(records, args.mind)
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    for at, column in enumerate(SCORED):
        keys = [it["_id"] for it in records if labels[it["_id"]][column]]
        cells = {key: cell for key in keys if key in rows and (cell := rows[key][at])}
        right = {key for key, cell in cells.items() if is_right(column, cell, labels[key][column])}
        if args.half == "fit":
            for key in sorted(set(cells) - right):
                print(f"  {key}: {cells[key]['text']!r}, labelled {labels[key][column]}")
        sure = {key for key, cell in cells.items() if cell["confidence"] >= 0.8}
        total = max(len(keys), 1)
        print(
            f"{column}: {len(keys)} labelled, right {len(right) / total:.2f}, "
            f"wrong {(len(cells) - len(right)) / total:.2f}; "
            f"right if sure {len(sure & right)} of {len(sure)}, "
            f"if probable {len(right - sure)} of {len(cells) - len(sure)}"
        )
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{len(records)} abstracts by {len(COLUMNS)} columns: {seconds:.1f} s, {cpu:.1f} CPU s")


if __name__ == "__main__":
    main()
