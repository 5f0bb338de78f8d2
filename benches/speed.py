"""Times the `local` mind beside onnxruntime, and the commands that must answer at once.

Usage: python3 benches/speed.py SET [SET...]

A set is a folder with `corpus.jsonl` and `queries.jsonl`. Needs Linux, a release build, and
`pip install onnxruntime==1.32.0 tokenizers==1.0.1`.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from timing import ROOT, Timed, inquest

QUESTIONS = 5
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
GRAPH = ROOT / "crates/inference/models/reranker.onnx"
MAX_TOKENS = 320
CORES = len(os.sched_getaffinity(0))

Pair = tuple[str, str]


def seconds(runs: list[Timed], message: str, model: str = "") -> float:
    lines = (line for run in runs for line in run.fields(message))
    return sum(float(line["seconds"]) for line in lines if model in line["model"])


def models(run: Timed, message: str) -> set[str]:
    return {line["model"] for line in run.fields(message)}


def reranked(run: Timed) -> list[Pair]:
    lines = (line for line in run.trace if f': scoring model="{RERANKER}"' in line)
    return [(a, b) for line in lines for a, b in json.loads(line.split(" pairs=", 1)[1])]


def reference(pairs: list[Pair], folder: Path) -> dict[str, float]:
    """The seconds that onnxruntime takes for the pairs, in each way of using every core."""
    # Imported late: a child's peak memory counts that of this process when it was started.
    import numpy
    import onnxruntime
    import tokenizers

    cache = Path(os.environ.get("INQUEST_CACHE", Path.home() / ".cache/inquest"))
    files = cache / "models" / RERANKER.replace("/", "--")
    (folder / "weights.data").write_bytes((files / "weights.data").read_bytes())
    (folder / "model.onnx").write_bytes(GRAPH.read_bytes())
    settings = tokenizers.Tokenizer.from_file(str(files / "tokenizer.json"))
    settings.truncation, settings.padding = tokenizers.Truncation(MAX_TOKENS), tokenizers.Padding()
    tokenizer = settings.compile()

    def scorer(threads: int) -> Callable[[list[Pair]], Any]:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options)
        kind = numpy.int64 if "64" in session.get_inputs()[0].type else numpy.int32

        def score(batch: list[Pair]) -> Any:
            rows = tokenizer.encode_batch(batch)
            columns = {
                "input_ids": [row.ids for row in rows],
                "attention_mask": [row.attention_mask for row in rows],
                "token_type_ids": [row.type_ids for row in rows],
            }
            return session.run(None, {name: numpy.array(it, kind) for name, it in columns.items()})

        return score

    ordered = sorted(pairs, key=lambda pair: len(tokenizer.encode(pair).ids))
    times = {}
    for size, threads in [(1, 1), (1, CORES), (8, CORES), (32, CORES)]:
        score = scorer(threads)
        batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
        score(batches[-1])
        began = time.perf_counter()
        with ThreadPoolExecutor(CORES // threads) as pool:
            list(pool.map(score, batches))
        times[f"batches of {size} on {threads} of the cores each"] = time.perf_counter() - began
    return times


def main(sets: list[Path], folder: Path) -> None:
    timed: list[Timed] = []
    pairs: list[Pair] = []
    print("set           s a run  checking  loading  scoring  outside  unused models")
    for data in sets:
        corpus = data / "corpus.jsonl"
        lines = (data / "queries.jsonl").read_text().splitlines()[:QUESTIONS]
        runs = []
        for line in lines:
            args = ["run", json.loads(line)["text"], "--corpus", str(corpus)]
            args += ["--set", "judge.cache_scores=false"]
            # The first run builds the index, and its full trace gives the pairs.
            pairs += reranked(inquest(folder, *args, "-vvv"))
            runs.append(inquest(folder, *args, "-vv"))
        total = sum(run.seconds for run in runs)
        shares = [seconds(runs, step) / total for step in ("checked", "loaded", "scored")]
        unused = sum(len(models(run, "loaded") - models(run, "scored")) for run in runs)
        cells = "".join(f"{share:9.1%}" for share in [*shares, 1 - sum(shares)])
        print(f"{data.name:12} {total / len(runs):8.2f} {cells}{unused:15}")
        timed += runs

    for count in sorted({len(models(run, "loaded")) for run in timed}):
        peaks = [run.megabytes for run in timed if len(models(run, "loaded")) == count]
        print(f"peak memory with {count} of the models: {max(peaks):.0f} MB, in {len(peaks)} runs")
    for command in ("--help", "why"):
        median = statistics.median(inquest(folder, command).seconds for _ in range(21))
        print(f"inquest {command}: {median * 1000:.1f} ms, median of 21")

    own = seconds(timed, "scored", RERANKER)
    print(f"reranking {len(pairs)} pairs on {CORES} cores: {len(pairs) / own:.1f} a second")
    for way, theirs in reference(pairs, folder).items():
        print(f"  onnxruntime, {way}: {len(pairs) / theirs:.1f}; ratio {theirs / own:.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main([Path(name).resolve() for name in sys.argv[1:]], Path(scratch))
