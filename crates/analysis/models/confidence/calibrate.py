"""Fit the confidence models in the TOML files beside this one.

Each answer records the name of its model and the signals that it was given, so the training
data is the output of runs over labelled questions. Use the `fit` half, and measure on the other:

    inquest eval QUESTIONS.jsonl --half fit --json > fitted.json
    python crates/analysis/models/confidence/calibrate.py fitted.json...

A weight keeps the sign that its file gives it, since a few hundred questions can suggest that
more evidence is worse. A signal with no weight there is not used. Needs scipy.
"""

import json
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

# Signals are scaled to about -1 to 1. This is the spread that their weights are expected to have.
PRIOR_DEVIATION = 2.5
BIAS_DEVIATION = 5.0
LEAST_EXAMPLES = 20
# Small, but enough to keep a weight's sign for the next fit.
LEAST_WEIGHT = 0.001

Signals = dict[str, float]


def fit(rows: list[tuple[Signals, bool]], old: Signals) -> Signals:
    """Logistic regression with a normal prior, and the signs of `old`."""
    names = ["bias", *sorted(set(old) - {"bias"})]
    matrix = np.array([[1.0] + [row.get(name, 0.0) for name in names[1:]] for row, _ in rows])
    signs = np.array([1.0 if is_right else -1.0 for _, is_right in rows])
    deviations = np.array([BIAS_DEVIATION] + [PRIOR_DEVIATION] * (len(names) - 1))

    def loss(weights: np.ndarray) -> float:
        prior = (weights**2 / (2 * deviations**2)).sum()
        return float(np.logaddexp(0, -signs * (matrix @ weights)).sum() + prior)

    bounds = [(LEAST_WEIGHT, None) if old[it] > 0 else (None, -LEAST_WEIGHT) for it in names[1:]]
    best = minimize(loss, np.zeros(len(names)), bounds=[(None, None), *bounds]).x
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}


def main(*outputs: str) -> None:
    examples: dict[str, list[tuple[Signals, bool]]] = defaultdict(list)
    for output in outputs:
        for question in json.loads(Path(output).read_text())["questions"]:
            if guess := question["guess"]:
                examples[guess["model"]].append((guess.get("signals", {}), guess["right"]))
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        text = path.read_text()
        models = tomllib.loads(text)
        due = [name for name in models if len(examples[name]) >= LEAST_EXAMPLES]
        for name in due:
            models[name] = fit(examples[name], models[name])
            print(f"{name}: {len(examples[name])} examples")
        if due:
            header = "".join(line for line in text.splitlines(True) if line.startswith("#"))
            tables = [
                f"\n[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in table.items())
                for name, table in models.items()
            ]
            path.write_text(header + "".join(tables))


if __name__ == "__main__":
    main(*sys.argv[1:])
