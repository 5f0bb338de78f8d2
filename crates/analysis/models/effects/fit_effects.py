"""Fit the weights in `weights.toml`, which read the direction of a paper's result.

The input is labelled questions about trial reports, each with `answers` (higher, lower or
no difference) and the `evidence` that gives it. Use the `fit` half, and measure on the other:

    cargo run --release --example effect_signals -- FOLDER < QUESTIONS.jsonl > signals.jsonl
    python crates/analysis/models/effects/fit_effects.py signals.jsonl

Each weight is drawn towards its prior, so a signal that the questions never show keeps it.
The figures printed, and the confidence model, are cross-validated by paper. Needs scipy.
"""

import json
import re
import sys
import tomllib
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

PATH = Path(__file__).with_name("weights.toml")
MODELS = ("choice", "difference", "direction")
CLASSES = ("higher", "lower", "no difference")
STATED = {"tested", "worded", "null", "significant"}
PRIOR_DEVIATION = 0.6
# How much it counts that the labelled evidence is chosen, beside the answer being right.
EVIDENCE_WEIGHT = 0.5
# Some labels are wrong, and must not pull without bound.
LABEL_NOISE = 0.02
FOLDS = 5
# The reader's rules were written with these papers in view, which no cross-validation undoes.
# On papers that were kept apart, its confidence was too high by about these log-odds.
OPTIMISM = 0.35

Array: TypeAlias = NDArray[np.float64]
Json = dict[str, Any]
Priors = dict[str, dict[str, float]]


@dataclass
class Data:
    """One row a statement. `question` says whose it is."""

    signals: list[Array]
    question: NDArray[np.intp]
    is_evidence: Array
    fit: Array
    is_unstated: Array
    labels: NDArray[np.intp]

    def total(self, values: Array) -> Array:
        return np.bincount(self.question, values, len(self.labels)).astype(np.float64)


def is_evidence(text: str, evidence: list[str]) -> bool:
    words = set(re.findall(r"[\w.]*\w", text.lower()))
    labelled = [set(re.findall(r"[\w.]*\w", it.lower())) for it in evidence]
    return any(len(words & it) >= 0.75 * min(len(words), len(it)) > 0 for it in labelled)


def tabulate(items: list[Json], priors: Priors) -> Data:
    rows = [(at, it) for at, item in enumerate(items) for it in item["statements"]]
    signals = [
        np.array(
            [[it[model].get(name, name == "bias") for name in priors[model]] for _, it in rows]
        )
        for model in MODELS
    ]
    marks = [is_evidence(text, item["evidence"]) for item in items for text in item["texts"]]
    return Data(
        [it.astype(np.float64) for it in signals],
        np.array([at for at, _ in rows]),
        np.array(marks, dtype=np.float64),
        np.array([it["fit"] for _, it in rows]),
        np.array([float(STATED.isdisjoint(it["choice"])) for _, it in rows]),
        np.array([CLASSES.index(item["answers"][0]) for item in items]),
    )


def forward(data: Data, weights: Array) -> tuple[Array, Array, Array, Array]:
    """Each statement's score and share, and its chances of a difference and of a higher outcome."""
    parts = np.split(weights, np.cumsum([it.shape[1] for it in data.signals])[:-1])
    score, differs, higher = (it @ part for it, part in zip(data.signals, parts, strict=True))
    return (
        score,
        np.exp(score) / data.total(np.exp(score))[data.question],
        expit(differs),
        expit(higher),
    )


def fit(data: Data, used: Array, prior: Array) -> Array:
    """Maximum likelihood over the questions that are `used`, with a normal prior."""
    label, counted = data.labels[data.question], used[data.question]
    way = np.choose(label, [1.0, -1.0, 0.0])

    def loss(weights: Array) -> tuple[float, Array]:
        _, share, differs, higher = forward(data, weights)
        side = np.choose(label, [higher, 1 - higher, -np.ones_like(higher)])
        chance = (label == 2) + differs * side
        right, chosen = data.total(share * chance), data.total(share * data.is_evidence)
        by_right = share / (right + LABEL_NOISE)[data.question]
        by_chosen = EVIDENCE_WEIGHT * share / (chosen + LABEL_NOISE)[data.question]
        slopes = [
            by_right * (chance - right[data.question])
            + by_chosen * (data.is_evidence - chosen[data.question]),
            by_right * side * differs * (1 - differs),
            by_right * way * differs * higher * (1 - higher),
        ]
        pairs = zip(data.signals, slopes, strict=True)
        gradient = np.concatenate([it.T @ (slope * counted) for it, slope in pairs])
        gain = np.log(right + LABEL_NOISE) + EVIDENCE_WEIGHT * np.log(chosen + LABEL_NOISE)
        pull = (weights - prior) / PRIOR_DEVIATION**2
        return float(pull @ (weights - prior) / 2 - gain @ used), pull - gradient

    return np.array(minimize(loss, prior, jac=True, method="L-BFGS-B").x)


def decide(data: Data, weights: Array) -> tuple[Array, Array]:
    """For each question, the signals of its confidence, and whether its answer is right."""
    score, share, differs, higher = forward(data, weights)
    votes = share * np.array([differs * higher, differs * (1 - higher), 1 - differs])
    sums = np.array([data.total(it) for it in votes])
    winners, signals = sums.argmax(axis=0), []
    for at, winner in enumerate(winners):
        own = data.question == at
        agreement = logit(np.clip(sums[winner, at], 0.01, 0.99))
        first = votes[winner, own].argmax()
        opposed = sums[1 - winner, at] / sums[winner, at] if winner < 2 else 0.0
        fit, unstated = data.fit[own][first], data.is_unstated[own][first]
        signals.append([1.0, agreement, fit, score[own].max() / 10, opposed, unstated])
    return np.array(signals), (winners == data.labels).astype(np.float64)


def calibrate(signals: Array, is_right: Array, prior: Array) -> Array:
    def loss(weights: Array) -> float:
        misfit = np.logaddexp(0, (1 - 2 * is_right) * (signals @ weights)).sum()
        return float(misfit + ((weights - prior) ** 2).sum() / (2 * PRIOR_DEVIATION**2))

    return np.array(minimize(loss, prior).x)


def main(*outputs: str) -> None:
    text = PATH.read_text()
    tables = tomllib.loads(text)
    priors = {model: {name: it[0] for name, it in table.items()} for model, table in tables.items()}
    asked = [
        json.loads(line) for it in outputs for line in Path(it).read_text().split("\n") if line
    ]
    items = [it for it in asked if "effect" in it["found"]]
    data = tabulate(items, priors)
    prior = np.array([it for model in MODELS for it in priors[model].values()])
    folds = np.array([zlib.crc32(it["corpus"].encode()) % FOLDS for it in items])
    signals, is_right = decide(data, prior)
    for fold in range(FOLDS):
        held = folds == fold
        found, right = decide(data, fit(data, 1.0 - held, prior))
        signals[held], is_right[held] = found[held], right[held]
    confidence = calibrate(signals, is_right, np.array(list(priors["confidence"].values())))
    confidence[0] -= OPTIMISM
    for least in (0.0, 0.5, 0.8):
        given = expit(signals @ confidence) >= least
        right, wrong = is_right[given].sum() / len(asked), (1 - is_right[given]).sum() / len(asked)
        print(f"confidence from {least}: right {right:.3f}, wrong {wrong:.3f} of {len(asked)}")
    fitted = iter([*fit(data, np.ones(len(items)), prior), *confidence])
    lines = [line for line in text.splitlines() if line.startswith("#")]
    for model in (*MODELS, "confidence"):
        lines += ["", f"[{model}]"]
        lines += [f"{name} = [{it}, {next(fitted):.2f}]" for name, it in priors[model].items()]
    PATH.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
