"""Fits the model of sentence roles, and writes weights.tsv beside this file.

    python fit_roles.py DATA

DATA holds scifact/ and reviews/*/ (abstracts), and hotpotqa/, 2wiki/, earnings-calls/ and
wice.jsonl (text that is no study), with pubmedqa/ and questions/pubmedqa.jsonl to measure on.
The labels are those that authors gave the sections of their own abstracts. A first model then
labels abstracts that have none, and a second learns from both. Needs scikit-learn.
"""

import hashlib
import json
import random
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

Floats: TypeAlias = NDArray[np.float64]
HERE = Path(__file__).parent
VOCABULARY = tomllib.loads((HERE / "../../labels.toml").read_text())
ROLE_OF = {word: role for role, words in VOCABULARY["roles"].items() for word in words.split()}
KNOWN = {*ROLE_OF, *VOCABULARY["filler"].split()}
# As in src/read/roles/model.rs. The last class is text that is no study.
CLASSES = ["background", "aim", "method", "result", "conclusion", "plain"]
BACKGROUND, AIM, METHOD, RESULT, CONCLUSION, PLAIN = range(6)
PLACES = 8
FEATURES = 5600
UNUSED = {"vitamin-a", "tennis-elbow"}
HELD_OUT = {"software-reviews", "depression-models", "pubmedqa"}
# Unlabelled abstracts announce a finding in a way that labelled ones have no need of.
ANNOUNCES = re.compile(
    r"\b[Ww]e (\w+ )?(show|find|found|demonstrate|reveal|identif|discover|report (here )?that)"
)
PROPOSES = re.compile(r"\b(whether|hypothesi[sz]ed?|aim|aimed|sought)\b")


@dataclass
class Text:
    collection: str
    sentences: list[str]
    # The classes that each sentence may have.
    allowed: list[set[int]]
    is_labelled: bool


def features(sentence: str) -> list[str]:
    """As `features` in src/read/roles/model.rs."""
    tokens = re.findall(r"[^\W_]+|[%=<(;]", sentence.lower())
    words = ["0" if token[0] in "0123456789" else token for token in tokens]
    endings = ["-ed" for word in words if word.endswith("ed")]
    return [*words, *endings, *(f"{a} {b}" for a, b in pairwise(["^", *words]))]


def place(at: int, count: int) -> list[str]:
    return ["@first" if at == 0 else "@last" if at == count - 1 else f"@{at * PLACES // count}"]


def split(text: str) -> list[str]:
    parts = re.split(r"(?<!vs\.)(?<!al\.)(?<=[.!?])\s+(?=[A-Z])", text)
    return [part for part in parts if len(part.split()) >= 3]


def label(sentence: str) -> tuple[set[str], str] | None:
    found = re.match(r"([A-Z][A-Za-z ,&/']{2,60}):\s*|((?:[A-Z']{2,}[ ,&/]+)+)", sentence)
    words = re.findall("[a-z]+", found[0].lower()) if found else []
    if found and found[2]:
        while words and not KNOWN.issuperset(words):
            words.pop()
        rest = re.sub(rf"^(\W*\w+){{{len(words)}}}\W*", "", sentence)
    else:
        rest = sentence[found.end() :] if found else sentence
    if not words or not (KNOWN.issuperset(words) or found and found[0].isupper()):
        return None
    return {ROLE_OF[word] for word in words if word in ROLE_OF}, rest


def abstract(collection: str, text: str) -> Text:
    sentences: list[str] = []
    allowed: list[set[int]] = []
    roles: set[str] = set()
    for sentence in split(text):
        roles, sentence = label(sentence) or (roles, sentence)
        if "other" not in roles:
            sentences.append(sentence)
            allowed.append({CLASSES.index(role) for role in roles if role in CLASSES})
    is_labelled = {RESULT, CONCLUSION} <= set().union(*allowed)
    for at, sentence in enumerate(sentences):
        if not is_labelled or not allowed[at]:
            finds = ANNOUNCES.search(sentence) and not PROPOSES.search(sentence)
            allowed[at] = {RESULT, CONCLUSION} if finds else set(range(PLAIN))
        elif allowed[at] <= {BACKGROUND, AIM}:
            # Authors put either under both labels, so only these sentences tell them apart.
            is_aim = re.search(r"^To |\b([Ww]e|[Oo]ur|study|aims?|purpose)\b", sentence)
            allowed[at] = {AIM} if is_aim else {BACKGROUND}
    return Text(collection, sentences, allowed, is_labelled)


def lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().split("\n") if line]


def digest(key: str) -> int:
    return hashlib.sha256(key.encode()).digest()[-1]


def abstracts(data: Path) -> Iterator[Text]:
    claims = lines(data / "scifact/queries.jsonl")
    tested = {key for it in claims if digest(it["_id"]) % 16 >= 8 for key in it["metadata"]}
    questions = lines(data / "questions/pubmedqa.jsonl")
    asked = {it["id"] for it in questions if digest(it["id"]) % 2 == 0}
    for folder in [data / "scifact", data / "pubmedqa", *sorted(data.glob("reviews/*"))]:
        name = folder.name
        records = [] if name in UNUSED else lines(folder / "corpus.jsonl")
        random.shuffle(records)
        room = {"scifact": 1200, "software-reviews": 500}.get(name, 150)
        for it in records:
            key = it["_id"]
            if (name == "scifact" and key in tested) or (name == "pubmedqa" and key not in asked):
                continue
            text = abstract(name, it["text"])
            # An abstract with no work of its own, such as an essay's, has none of these roles.
            has_work = re.search(r"\b([Ww]e|were)\b", it["text"])
            if len(text.sentences) >= 5 and (text.is_labelled or has_work and room > 0):
                room -= not text.is_labelled
                yield text


def plain_texts(data: Path) -> Iterator[Text]:
    def some(name: str) -> list[str]:
        return [it["text"] for it in random.sample(lines(data / name / "corpus.jsonl"), 600)]

    calls = [split(path.read_text()) for path in sorted(data.glob("earnings-calls/*.txt"))]
    texts = [split(text) for text in some("hotpotqa") + some("2wiki")]
    texts += [call[at : at + 8] for call in calls for at in range(0, len(call), 80)]
    for item in lines(data / "wice.jsonl"):
        texts.append([it for text in strings(item) for it in split(text)])
    return (Text("plain", it, [{PLAIN}] * len(it), True) for it in texts if it)


def strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [text for it in inner for text in strings(it)]
    return [value] if isinstance(value, str) else []


@dataclass
class Model:
    weights: dict[str, Floats]

    def scores(self, names: list[str]) -> Floats:
        rows = [self.weights[it] for it in {*names, "@bias"} if it in self.weights]
        total: Floats = np.add.reduce(rows)
        return total

    def decode(self, sentences: list[str], allowed: list[set[int]]) -> list[int]:
        """Viterbi."""
        best, back = np.zeros(PLAIN), []
        steps = np.array([self.weights[f"@after {it}"][:PLAIN] for it in CLASSES[:PLAIN]])
        for at, sentence in enumerate(sentences):
            own = self.scores(features(sentence) + place(at, len(sentences)))[:PLAIN]
            paths = best[:, None] + steps * (at > 0)
            back.append(paths.argmax(0))
            best = paths.max(0) + own - [1e3 * (it not in allowed[at]) for it in range(PLAIN)]
        path = [int(best.argmax())]
        for before in back[:0:-1]:
            path.append(int(before[path[-1]]))
        return path[::-1]


def fit(labelled: list[tuple[Text, list[int]]]) -> Model:
    rows, classes = [], []
    steps = np.full((6, 6), 2.0)
    for text, path in labelled:
        for at, (sentence, role) in enumerate(zip(text.sentences, path, strict=True)):
            # Half have no place, for the sentences of a whole paper.
            where = place(at, len(path)) if random.random() < 0.5 else ["@anywhere"]
            rows.append(features(sentence) + where)
            classes.append(role)
        for before, after in pairwise(path):
            steps[before, after] += 1
    vectoriser = CountVectorizer(analyzer=list, binary=True, min_df=6, dtype=np.float32)
    matrix, names = vectoriser.fit_transform(rows), vectoriser.get_feature_names_out()
    model = LogisticRegression(C=0.25, max_iter=60, solver="newton-cg", tol=1e-3)
    spread = np.ptp(model.fit(matrix, classes).coef_, axis=0)
    kept = np.argsort(-spread * np.asarray(matrix.sum(0)).ravel() ** 0.25)[:FEATURES]
    model.fit(matrix[:, kept], classes)
    weights: dict[str, Floats] = dict(zip(names[kept], model.coef_.T, strict=True))
    weights["@bias"] = model.intercept_
    # Only differences count, and zeros are short to write.
    weights = {name: row - np.median(row) for name, row in weights.items()}
    # The classifier has counted how common each role is, so a step only adds what is news.
    steps = steps[:PLAIN, :PLAIN]
    news = np.log(steps / steps.sum(1)[:, None] / np.sqrt(steps.sum(0) / steps.sum()))
    weights |= {f"@after {CLASSES[at]}": np.append(row, 0) for at, row in enumerate(news)}
    return Model({name: np.round(row, 1) for name, row in weights.items()})


def train(texts: list[Text], teacher: Model | None) -> Model:
    def path(text: Text) -> list[int] | None:
        if all(len(it) == 1 for it in text.allowed):
            return [min(it) for it in text.allowed]
        return teacher.decode(text.sentences, text.allowed) if teacher else None

    return fit([(text, found) for text in texts if (found := path(text))])


def measure(model: Model, texts: list[Text]) -> None:
    """With the labels taken away. Aim and background count as one role."""
    for name in sorted({text.collection for text in texts}):
        pairs = [
            (max(min(truth), AIM), max(found, AIM))
            for text in texts
            if text.collection == name and text.is_labelled
            for free in [[set(range(PLAIN))] * len(text.sentences)]
            for truth, found in zip(text.allowed, model.decode(text.sentences, free), strict=True)
            if len(truth) == 1
        ]
        right = np.mean([truth == found for truth, found in pairs])
        passed = np.mean([found >= RESULT for truth, found in pairs if truth == AIM])
        kept = np.mean([found >= RESULT for truth, found in pairs if truth >= RESULT])
        print(
            f"{name}: {len(pairs)} sentences, {right:.3f} right; taken for findings:"
            f" {passed:.3f} of aims and background, {kept:.3f} of findings"
        )


def main(data: Path) -> None:
    random.seed(0)
    texts = [*abstracts(data), *plain_texts(data)]
    seen = [text for text in texts if text.collection not in HELD_OUT]
    model = train(seen, train(seen, None))
    measure(model, [text for text in texts if text.collection in HELD_OUT])
    model = train([text for text in texts if text.collection != "pubmedqa"], model)
    rows = (
        f"{name}\t{' '.join(str(round(10 * it)) for it in row)}\n"
        for name, row in sorted(model.weights.items())
    )
    (HERE / "weights.tsv").write_text("".join(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
