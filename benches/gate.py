"""Measures the citation check, through `inquest check` and its `quotes` input.

Run: `python3 benches/gate.py DATA [--half fit] [--sample N] [--mind lexical]`. DATA holds
`scifact`, `wice.jsonl` and `paraphrases.jsonl`. Only the `fit` half, which is for tuning, prints
its mistakes.
"""

import argparse
import hashlib
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import BINARY

Record = dict[str, Any]

PAIRS = (
    "increased decreased,increases decreases,increase decrease,increased reduced,"
    "increases reduces,higher lower,more less,greater smaller,improved worsened,"
    "promotes inhibits,enhanced impaired,positive negative,longer shorter"
)
FIGURE = re.compile(r"(?<=[ (])([0-9]+(?:\.[0-9]+)?)(%?)(?=[ ),;])")
DENIAL = re.compile(r" (?:not|no|never) ")
NAME = re.compile(r" ([A-Z][A-Za-z]*[A-Z0-9][A-Za-z0-9]*)[ ,.]")
LINK = "https://journal.example/data/1"


@dataclass
class Case:
    kind: str
    is_faithful: bool
    text: str
    quotes: list[str]
    context: str = ""


def records(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def put(text: str, span: tuple[int, int], new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


def alterations(text: str, other_name: str) -> Iterator[tuple[str, str]]:
    """Each rule changes the first place that it fits."""
    if figures := list(FIGURE.finditer(text)):
        first = figures[0]
        yield "figure changed", put(text, first.span(1), str(int(float(first[1])) + 75))
        if not first[2]:
            yield "scale added", put(text, first.span(1), f"{first[1]} million")
        if other := next((it for it in figures if it[2] == first[2] and it[1] != first[1]), None):
            swapped = put(put(text, other.span(1), first[1]), first.span(1), other[1])
            yield "figures swapped", swapped
    if denial := DENIAL.search(text):
        if "not only" not in text:
            yield "negation dropped", put(text, denial.span(), " ")
    elif verb := re.search(r" (?:is|are|was|were|can) ", text):
        yield "negation added", put(text, verb.span(), f"{verb[0]}not ")
    pairs = [pair.split() for pair in reversed(PAIRS.split(","))]
    opposites = {word: pair[1 - at] for pair in pairs for at, word in enumerate(pair)}
    if word := next((it for it in re.finditer(r"[a-z]+", text) if it[0] in opposites), None):
        yield "direction flipped", put(text, word.span(), opposites[word[0]])
    if (name := NAME.search(text)) and name[1].rstrip("s") != other_name.rstrip("s"):
        yield "name swapped", put(text, name.span(1), other_name)
    if hedge := re.search(r" (?:may|might|could) ", text):
        yield "hedge dropped", put(text, hedge.span(), " ")


def scifact(data: Path, half: str, sample: int | None) -> Iterator[Case]:
    papers = {it["_id"]: it for it in records(data / "scifact/corpus.jsonl")}
    claims = {it["_id"]: it["text"] for it in records(data / "scifact/queries.jsonl")}
    # Halved by abstract, since several claims can share a rationale.
    rationales = [
        it
        for it in records(data / "scifact/rationales.jsonl")
        if (digest(it["document"])[-1] % 16 < 8) == (half == "fit")
    ]
    rationales = sorted(rationales, key=lambda it: digest(it["document"]))[:sample]
    for at, it in enumerate(rationales):
        paper, claim = papers[it["document"]], claims[it["query"]]
        quotes = [quote.strip() for quote in it["sentences"]]
        is_true = it["label"] == "SUPPORT"
        kind = "scifact: supported claim" if is_true else "altered: contradicted claim"
        yield Case(kind, is_true, claim, quotes, paper["title"])
        # An abstract's first sentence is on the subject, and seldom states the finding.
        opening = paper["text"].split(". ")[0]
        if at % 4 == 0 and not any(opening in quote for quote in quotes):
            yield Case("scifact: claim citing the abstract's opening", False, claim, [opening])
    other_name = "BRCA1"
    quoted = sorted({(it["document"], q.strip()) for it in rationales for q in it["sentences"]})
    for at, (key, quote) in enumerate(quoted):
        title = papers[key]["title"]
        yield Case("scifact: verbatim", True, quote, [quote], title)
        short = re.sub(r" \([^()]*\)", "", quote)
        if short != quote and at % 4 == 0:
            yield Case("scifact: brackets left out", True, short, [quote], title)
        for kind, text in alterations(quote, other_name):
            yield Case(f"altered: {kind}", False, text, [quote], title)
        if at % 10 == 0:
            linked = f"{quote[:-1]} ({LINK})."
            yield Case("altered: link added", False, linked, [quote], title)
            yield Case("altered: link changed", False, linked, [linked.replace("/1", "/12")], title)
        if (name := NAME.search(quote)) and name[1] != "AND":
            other_name = name[1]


def labelled(data: Path, name: str, half: str, sample: int | None) -> Iterator[Case]:
    def key(it: Record) -> bytes:
        return digest(it.get("id") or it["quotes"][0])

    own = [it for it in records(data / f"{name}.jsonl") if key(it)[-1] % 2 == (half == "test")]
    for it in sorted(own, key=key)[:sample]:
        text, quotes, is_faithful = it["text"], it["quotes"], it["faithful"]
        yield Case(f"{name}: {'' if is_faithful else 'un'}faithful", is_faithful, text, quotes)
        if is_faithful and (scale := re.search(r"(?<=[0-9]) [mb]illion", text)):
            other = " billion" if scale[0] == " million" else " million"
            yield Case("altered: scale changed", False, put(text, scale.span(), other), quotes)
            yield Case("altered: scale dropped", False, put(text, scale.span(), ""), quotes)


def check(binary: str, mind: str, cases: list[Case]) -> Iterator[Record]:
    # A file for `check` holds at most a megabyte.
    for start in range(0, len(cases), 400):
        lines = [
            json.dumps({"text": it.text, "quotes": it.quotes, "context": it.context})
            for it in cases[start : start + 400]
        ]
        ran = subprocess.run(
            [binary, "check", "--mind", mind, "--json"],
            input="\n".join(lines).encode(),
            stdout=subprocess.PIPE,
            check=False,
        )
        result = json.loads(ran.stdout)
        if result["entailed"] != (mind == "local"):
            raise SystemExit("The entailment model could not be loaded.")
        yield from result["sentences"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["fit", "test"], default="test")
    parser.add_argument("--sample", type=int, help="the most items from each set")
    parser.add_argument("--mind", choices=["local", "lexical"], default="local")
    parser.add_argument("--binary", default=str(BINARY))
    args = parser.parse_args()
    cases = [
        *labelled(args.data, "paraphrases", args.half, args.sample),
        *labelled(args.data, "wice", args.half, args.sample),
        *scifact(args.data, args.half, args.sample),
    ]
    table: dict[str, list[bool]] = defaultdict(list)
    for case, judged in zip(cases, check(args.binary, args.mind, cases), strict=True):
        is_right = judged["kept"] == case.is_faithful
        table[f"{case.kind}, {'kept' if case.is_faithful else 'caught'}"].append(is_right)
        if case.kind.startswith("altered"):
            table["all altered, caught"].append(is_right)
        if not is_right and args.half == "fit":
            print(case.kind, case.text, judged.get("reason"), " ".join(case.quotes), sep=" | ")
    for kind, all_ in sorted(table.items()):
        print(f"{kind:56}{sum(all_):4} of {len(all_):4}  {sum(all_) / len(all_):.3f}")
    sides = [table["wice: faithful, kept"], table["wice: unfaithful, caught"]]
    if all(sides):
        print(f"{'wice: balanced accuracy':70}{sum(sum(it) / len(it) for it in sides) / 2:.3f}")


if __name__ == "__main__":
    main()
