"""Fit the judge's weights in the weights.toml beside this file.

Every judgment in a ledger holds the signals that it was scored on, so the training data
is simply runs over labelled sets. Use the `fit` half, and measure on the other:

    inquest eval SET --half fit --keep runs.db [--mind lexical | --policy claim]
    python crates/analysis/models/fit.py runs.db SET...

Models for which the ledger has no examples keep their weights. Needs scikit-learn.
"""

import json
import sqlite3
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

WEIGHTS = Path(__file__).with_name("weights.toml")
HEADER = """\
# Log-odds weights of the judge, by mind and model. `topic` is set by hand; the others are
# written by fit.py. docs/benchmarks.md says what they were fitted on.
"""
# A missed source costs more than a needless one, so a score of 0.5 is a chance of 1 in 4.
RELEVANT_WEIGHT = 3
STANCES = {"SUPPORT": "support", "CONTRADICT": "contradiction"}

Signals = dict[str, float]
Json = dict[str, Any]


@dataclass
class Labels:
    wanted: set[str] = field(default_factory=set)
    stances: dict[str, str] = field(default_factory=dict)
    has_stances: bool = False


def read_labels(folder: Path) -> dict[str, Labels]:
    """Each question's labels, by its text."""
    by_id: dict[str, Labels] = defaultdict(Labels)
    for line in (folder / "qrels/dev.tsv").read_text().splitlines()[1:]:
        query_id, record, score = line.split("\t")
        if float(score) > 0:
            by_id[query_id].wanted.add(record)
    by_text = {}
    for line in (folder / "queries.jsonl").read_text().splitlines():
        query = json.loads(line)
        labels = by_text[query["text"].strip()] = by_id[query["_id"]]
        labels.has_stances = "metadata" in query
        for record, rationales in query.get("metadata", {}).items():
            labels.stances[record] = STANCES[rationales[0]["label"]]
    return by_text


def examples(ledger: Path, labels: dict[str, Labels]) -> Iterator[tuple[str, str, Signals, str]]:
    """The mind, model, signals and true class of all that the judge weighed."""
    db = sqlite3.connect(ledger)
    for run, question, mind in db.execute("SELECT run, question, mind FROM runs").fetchall():
        truth = labels.get(question)
        if truth is None:
            continue
        keys = dict(db.execute("SELECT id, key FROM sources WHERE run = ?", [run]))
        rows = db.execute("SELECT body FROM events WHERE run = ? AND kind = 'judgment'", [run])
        accepted: set[str] = set()
        for (body,) in rows:
            judgment: Json = json.loads(body)
            key, signals = keys[judgment["source"]], judgment.get("signals", {})
            found = "yes" if key in truth.wanted else "no"
            if "trust" in signals:
                # A lead is worth what it adds, and a source accepted before adds nothing.
                if key not in accepted:
                    yield mind, "lead", signals, found
            elif "first" in signals or "follow_up" in signals:
                yield mind, "fact", signals, found
                if judgment["relevant"]:
                    accepted.add(key)
            for quote in judgment.get("quotes", []):
                if "signals" in quote and truth.has_stances:
                    yield mind, "stance", quote["signals"], truth.stances.get(key, "nearby")


def fit(rows: list[tuple[Signals, str]], base: str) -> dict[str, Signals]:
    """For each class, its log-odds against the class `base`."""
    vectoriser = DictVectorizer(sparse=False)
    matrix = vectoriser.fit_transform([signals for signals, _ in rows])
    balance = {"yes": RELEVANT_WEIGHT, "no": 1} if base == "no" else None
    model = LogisticRegression(C=1.0, class_weight=balance, max_iter=2000)
    model.fit(matrix, [label for _, label in rows])
    names = ["bias", *vectoriser.feature_names_]
    lines = [[bias, *line] for bias, line in zip(model.intercept_, model.coef_, strict=True)]
    if len(lines) == 1:
        lines.insert(0, [0.0] * len(names))
    table = dict(zip(model.classes_, lines, strict=True))
    return {
        str(label): {n: round(w - b, 3) for n, w, b in zip(names, line, table[base], strict=True)}
        for label, line in table.items()
        if label != base
    }


def main(ledger: str, *folders: str) -> None:
    labels = {text: one for folder in folders for text, one in read_labels(Path(folder)).items()}
    data: dict[tuple[str, str], list[tuple[Signals, str]]] = defaultdict(list)
    for mind, model, signals, label in examples(Path(ledger), labels):
        data[mind, model].append((signals, label))
    weights = tomllib.loads(WEIGHTS.read_text())
    for (mind, model), rows in data.items():
        print(f"{mind}.{model}: {len(rows)} examples")
        if model == "stance":
            weights[mind].update({f"claim_{k}": v for k, v in fit(rows, "nearby").items()})
        else:
            weights[mind][model] = fit(rows, "no")["yes"]
    tables = [
        f"\n[{mind}.{model}]\n" + "".join(f"{name} = {value}\n" for name, value in table.items())
        for mind, models in weights.items()
        for model, table in models.items()
    ]
    WEIGHTS.write_text(HEADER + "".join(tables))


if __name__ == "__main__":
    main(*sys.argv[1:])
