"""Runs the release binary for the benchmarks, and reads its trace."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("INQUEST_BINARY", ROOT / "target/release/inquest")).resolve()


@dataclass
class Timed:
    seconds: float
    megabytes: float
    trace: list[str]

    def fields(self, message: str) -> list[dict[str, str]]:
        """The `name=value` fields of each line of the trace that has this message."""
        lines = (line for line in self.trace if f": {message} " in line)
        return [dict(re.findall(r'(\w+)="?([^" ]+)', line)) for line in lines]


def inquest(folder: Path, *args: str | Path) -> Timed:
    """Runs one command to its end. Status 1 only means that nothing was found."""
    with tempfile.TemporaryFile("w+") as errors:
        began = time.perf_counter()
        child = subprocess.Popen(
            [BINARY, "--ledger", "inquest.db", *args],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        trace = errors.read().split("\n")
    if child.returncode not in ((0, 1) if args[0] in ("run", "resume") else (0,)):
        raise SystemExit(f"inquest {args[0]} ended with {child.returncode}: {trace[-4:]}")
    return Timed(seconds, usage.ru_maxrss / 1024, trace)
