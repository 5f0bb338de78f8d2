"""Fit the models that pick a study's participants, intervention and comparator.

    cargo build --release --example study_choices
    PYTHONPATH=benches python crates/analysis/models/records/fit_records.py DATA

DATA holds `pico` (PICO-Corpus) and `trials` with `questions/trials.jsonl` (Evidence Inference).
Only their `fit` halves are read. Each model is a softmax over a paper's choices and "none". The
figures that are printed, and the confidence, come from cross-validation. Needs scipy.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from pico import LEAST_F1, Json, count, f1, half_of, lines, words
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, vstack
from timing import ROOT

Vector: TypeAlias = NDArray[np.float64]
EXAMPLE = ROOT / "target/release/examples/study_choices"
FOLDS = 5
# A feature must occur in this many papers.
LEAST_PAPERS = 6
PENALTY = {"participants": 1.0, "intervention": 12.0, "comparator": 6.0}
# As in `ranker.rs`.
ALIKE = 0.5
NAME_WORDS = 5
DOSE = (
    r"\d.*|[mµμk]?g|mcg|ml|iu|day|daily|once|twice|times|weekly|weeks?|per|the|an?|group|baseline"
)
HEADER = """# Written by fit_records.py, from the `fit` halves of PICO-Corpus (Mutinda and others, 2022) and
# Evidence Inference (Lehman and others, 2019).
"""


@dataclass
class Paper:
    path: str
    key: str
    labels: dict[str, list[str]]
    choices: dict[str, list[Json]] = field(default_factory=dict)
    # What each model picked when it was not fitted on this paper, and that choice's share.
    picks: dict[str, tuple[str, float]] = field(default_factory=dict)

    def credit(self, model: str, text: str) -> float:
        if model == "participants":
            return float(text in (str(count(it)) for it in self.labels[model]))
        best = max((f1(text, it) for it in self.labels[model]), default=0.0)
        return best if best >= LEAST_F1 else 0.0


def names_in(label: str) -> list[str]:
    """Evidence Inference describes an arm, with its dose. These are the short names in that."""
    parts = [re.sub(r"\(.*?\)", " ", label), *re.findall(r"\((.*?)\)", label)]
    names = [[it for it in words(part) if not re.fullmatch(DOSE, it)] for part in parts]
    is_name = 0 < len(names[0]) <= NAME_WORDS and len("".join(names[0])) > 2
    return [" ".join(it) for it in names if it] if is_name else []


def labelled(data: Path) -> list[Paper]:
    corpus = str(data / "pico/corpus.jsonl")
    pico = [it for it in lines(data / "pico/labels.jsonl") if half_of(it["id"]) == "fit"]
    papers = [Paper(corpus, it.pop("id"), it) for it in pico]
    trials: dict[str, Paper] = {}
    for item in lines(data / "questions/trials.jsonl"):
        if half_of(item["corpus"]) == "fit":
            paper = trials.setdefault(item["corpus"], Paper(str(data / item["corpus"]), "", {}))
            for model in ("intervention", "comparator"):
                paper.labels.setdefault(model, []).extend(names_in(item[model]))
    for paper in trials.values():
        paper.labels = {model: names for model, names in paper.labels.items() if names}
    return papers + list(trials.values())


def read_choices(papers: list[Paper]) -> None:
    wanted: dict[str, dict[str, str]] = {}
    for paper in papers:
        wanted.setdefault(paper.path, {})[paper.key] = paper.picks.get("intervention", ("", 0))[0]
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(wanted, file)
        file.flush()
        output = subprocess.check_output([EXAMPLE, file.name], text=True)
    by_key = {(it.path, it.key): it for it in papers}
    for line in map(json.loads, filter(None, output.split("\n"))):
        by_key[line["path"], line["key"]].choices = line["choices"]


def matrix(choices: list[Json], names: dict[str, int]) -> csr_matrix:
    """A row for each choice, after an empty one for "none"."""
    rows = [[it for it in choice["features"] if it[0] in names] for choice in choices]
    values = [value for row in rows for _, value in row]
    columns = [names[name] for row in rows for name, _ in row]
    starts = np.cumsum([0, 0, *map(len, rows)])
    return csr_matrix((values, columns, starts), shape=(len(rows) + 1, len(names)), dtype=float)


def fit(examples: list[tuple[csr_matrix, Vector]], penalty: float) -> Vector:
    """Maximises the expected credit of each paper's choice."""
    rows = vstack([it for it, _ in examples], format="csr")
    credit = np.concatenate([it for _, it in examples])
    sizes = [len(it) for _, it in examples]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Vector) -> tuple[float, Vector]:
        odds = np.exp(np.clip(rows @ weights, -50, 50))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * credit, starts)
        excess = odds / np.repeat(total, sizes) - odds * credit / np.repeat(good, sizes)
        value = np.log(total / good).sum() + penalty * (weights**2).sum() / 2
        return float(value), rows.T @ excess + penalty * weights

    start = np.zeros(rows.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return np.array(best.x)


def pick(texts: list[str], scores: Vector) -> tuple[str, float]:
    """As `ranker::best` does."""
    shares = (np.exp(scores) / np.exp(scores).sum())[1:]
    likely = [(set(words(texts[at])), at) for at in np.argsort(-shares) if shares[at] > 0.001]

    def overlaps(own: set[str]) -> list[tuple[float, float]]:
        return [(2 * len(own & it) / max(len(own) + len(it), 1), shares[at]) for it, at in likely]

    if not likely:
        return "", 0.001
    own, at = max(likely[:10], key=lambda it: sum(a * b for a, b in overlaps(it[0])))
    share = sum(share for overlap, share in overlaps(own) if overlap >= ALIKE)
    return texts[at], min(max(share, 0.001), 0.999)


def calibrate(odds: Vector, right: Vector) -> Vector:
    """The bias and slope of a logistic curve."""

    def loss(line: Vector) -> float:
        misfit = np.logaddexp(0, -(2 * right - 1) * (line[0] + line[1] * odds)).sum()
        return float(misfit + (line**2).sum() / 10)

    return np.array(minimize(loss, np.array([0.0, 1.0])).x)


def train(model: str, papers: list[Paper]) -> str:
    papers = [it for it in papers if model in it.labels]
    used = ({name for it in paper.choices[model] for name, _ in it["features"]} for paper in papers)
    common = Counter(name for names in used for name in names)
    kept = sorted(name for name, number in common.items() if number >= LEAST_PAPERS)
    names = {name: at for at, name in enumerate(kept)}
    texts = [[it["text"] for it in paper.choices[model]] for paper in papers]
    examples = []
    for paper, own in zip(papers, texts, strict=True):
        credit = [float(not paper.labels[model]), *(paper.credit(model, it) ** 2 for it in own)]
        examples.append((matrix(paper.choices[model], names), np.array(credit)))
    for fold in range(FOLDS):
        others = [it for at, it in enumerate(examples) if at % FOLDS != fold and it[1].any()]
        weights = fit(others, PENALTY[model])
        for at in range(fold, len(papers), FOLDS):
            papers[at].picks[model] = pick(texts[at], examples[at][0] @ weights)
    scored = [it for it in papers if it.labels[model]]
    shares = np.array([it.picks[model][1] for it in scored])
    odds = np.log(shares / (1 - shares))
    right = np.array([float(it.credit(model, it.picks[model][0]) > 0) for it in scored])
    bias, slope = calibrate(odds, right)
    given = bias + slope * odds >= 0
    is_pico = np.array([bool(it.key) for it in scored])
    for name, part in (("pico", is_pico), ("trials", ~is_pico)):
        if part.any():
            print(
                f"{model}, {name}: {part.sum()} papers, best guess {right[part].mean():.2f}, "
                f"right {(right * given)[part].mean():.2f}, "
                f"wrong {((1 - right) * given)[part].mean():.2f}"
            )
    weights = fit([it for it in examples if it[1].any()], PENALTY[model])
    pairs = ((name, weights[at]) for name, at in names.items() if abs(weights[at]) >= 0.02)
    body = "".join(f"{json.dumps(name)} = {weight:.2f}\n" for name, weight in pairs)
    return f"\n[{model}]\nbias = {bias:.3f}\nslope = {slope:.3f}\n\n[{model}.weights]\n{body}"


def main(data: str) -> list[Paper]:
    papers = labelled(Path(data))
    read_choices(papers)
    tables = [train("participants", papers), train("intervention", papers)]
    # A comparator's features depend on the intervention that was picked.
    read_choices(papers)
    tables.append(train("comparator", papers))
    Path(__file__).with_name("weights.toml").write_text(HEADER + "".join(tables))
    return papers


if __name__ == "__main__":
    main(sys.argv[1])
