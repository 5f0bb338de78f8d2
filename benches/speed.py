"""Times whole questions, and each model beside onnxruntime on the inputs that they gave it.

Usage: python3 benches/speed.py DATA SET [SET...]

DATA holds `questions/SET.jsonl`, whose items have a `question` and name their `corpus` in DATA.
A set with no such file is a folder of claims in BEIR's layout, which the `claim` policy tests.
Needs Linux, a release build, and `pip install onnxruntime onnx torch 'transformers<5'`.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from timing import Timed, inquest

QUESTIONS = 7
CORES = len(os.sched_getaffinity(0))
# Each model's class in transformers.
MODELS = {
    "cross-encoder/ms-marco-MiniLM-L6-v2": "AutoModelForSequenceClassification",
    "sentence-transformers/all-MiniLM-L6-v2": "AutoModel",
    "deepset/tinyroberta-squad2": "AutoModelForQuestionAnswering",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "AutoModelForSequenceClassification",
    "google/flan-t5-base": "AutoModelForSeq2SeqLM",
}


def seconds(runs: list[Timed], message: str, model: str = "") -> float:
    lines = (line for run in runs for line in run.fields(message))
    return sum(float(line["seconds"]) for line in lines if model in line["model"])


def commands(data: Path, name: str) -> list[list[str]]:
    path = data / "questions" / f"{name}.jsonl"
    if path.exists():
        items = map(json.loads, path.read_text().splitlines()[:QUESTIONS])
        return [["run", it["question"], "--corpus", str(data / it["corpus"])] for it in items]
    claims = map(json.loads, (data / name / "queries.jsonl").read_text().splitlines()[:QUESTIONS])
    corpus = str(data / name / "corpus.jsonl")
    return [["run", it["text"], "--corpus", corpus, "--policy", "claim"] for it in claims]


def export(repo: str, path: Path) -> None:
    """Writes the publisher's model as an fp32 graph, whose output starts as Inquest's does."""
    # Imported late: a child's peak memory counts that of this process when it was started.
    import torch
    import transformers

    kind = getattr(transformers, MODELS[repo])
    model = kind.from_pretrained(repo, dtype=torch.float32, attn_implementation="eager").eval()

    def forward(ids: Any, other: Any) -> Any:
        if model.config.is_encoder_decoder:
            logits = model(input_ids=ids, decoder_input_ids=other, use_cache=False).logits
            return logits.log_softmax(-1).amax(-1)
        return model(input_ids=ids, token_type_ids=other)[0]

    wrapper = torch.nn.Sequential(model).eval()
    wrapper.forward = forward
    sample = (torch.ones(1, 16, dtype=torch.long), torch.zeros(1, 16, dtype=torch.long))
    axes = {"ids": {1: "tokens"}, "other": {1: "others"}}
    names = list(axes)
    torch.onnx.export(wrapper, sample, path, input_names=names, dynamic_axes=axes, dynamo=False)


def reference(path: Path, inputs: list[Any]) -> tuple[float, list[float]]:
    """onnxruntime's seconds in its faster way of using every core, and its first outputs.

    It gets all the inputs at once, and T5's reply in one step, not token by token.
    """
    import numpy
    import onnxruntime

    def run(threads: int) -> tuple[float, list[float]]:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(path, options)
        names = [it.name for it in session.get_inputs()]

        def first(item: Any) -> float:
            ids, segments, decoded, _ = item
            columns = {"ids": ids, "other": [0] * decoded or segments}
            feed = {name: numpy.array([columns[name]]) for name in names}
            return float(session.run(None, feed)[0].flat[0])

        first(inputs[0])
        began = time.perf_counter()
        with ThreadPoolExecutor(CORES // threads) as pool:
            outputs = list(pool.map(first, inputs))
        return time.perf_counter() - began, outputs

    return min(run(threads) for threads in {1, CORES})


def main(data: Path, sets: list[str], folder: Path) -> None:
    timed: list[Timed] = []
    print("set           median s  slowest  checking  loading  scoring  outside  peak MB")
    for name in sets:
        runs = []
        for args in commands(data, name):
            # Builds the index.
            inquest(folder, *args, "--mind", "lexical")
            runs.append(inquest(folder, *args, "--set", "judge.cache_scores=false", "-vvv"))
        times = [run.seconds for run in runs]
        shares = [seconds(runs, step) / sum(times) for step in ("checked", "loaded", "scored")]
        cells = "".join(f"{share:9.0%}" for share in [*shares, 1 - sum(shares)])
        peak = max(run.megabytes for run in runs)
        print(f"{name:12} {statistics.median(times):9.2f}{max(times):9.2f} {cells}{peak:9.0f}")
        timed += runs
    print(f"median of all {len(timed)}: {statistics.median(run.seconds for run in timed):.2f} s")

    print("model, inputs, Inquest s, onnxruntime s, ratio, mean difference of the first output")
    for repo in MODELS:
        lines = (line for run in timed for line in run.fields("ran") if line["model"] == repo)
        inputs = [json.loads(line["input"]) for line in lines]
        if not inputs:
            print(f"{repo} was not used")
            continue
        export(repo, folder / "model.onnx")
        own, (theirs, outputs) = (
            seconds(timed, "scored", repo),
            reference(folder / "model.onnx", inputs),
        )
        error = statistics.mean(abs(it[3] - out) for it, out in zip(inputs, outputs, strict=True))
        print(f"{repo}, {len(inputs)}, {own:.2f}, {theirs:.2f}, {theirs / own:.2f}, {error:.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), sys.argv[2:], Path(scratch))
