"""Times the indexing of PDFs and HTML filings, as they are and at ten times the size.

    cargo build --release && python3 benches/documents.py FILE...

A PDF is enlarged with Poppler's pdftocairo and pdfunite, and an HTML file by repeating its body.
Each time is the best of three, from an empty cache. Memory is the peak of the largest process.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from timing import Timed, inquest

TIMES = 10


def pdf_info(path: Path, field: str) -> str:
    info = subprocess.run(["pdfinfo", path], capture_output=True, check=True).stdout
    return str(re.findall(rf"(?m)^{field}:\s+(\S+)", info.decode(errors="replace"))[0])


def pdf_sizes(path: Path, folder: Path) -> tuple[Path, Path]:
    # pdfunite refuses an encrypted file, so both sizes are then made from a printed copy.
    if pdf_info(path, "Encrypted") != "no":
        subprocess.run(["pdftocairo", "-pdf", path, folder / "printed.pdf"], check=True)
        path = folder / "printed.pdf"
    large = folder / "large.pdf"
    subprocess.run(["pdfunite", *[path] * TIMES, large], check=True)
    return path, large


def html_sizes(path: Path, folder: Path) -> tuple[Path, Path]:
    parts = re.fullmatch(rb"(?is)(.*?<body[^>]*>)(.*)(</body>.*)", path.read_bytes())
    if not parts:
        raise SystemExit(f"{path} is neither a PDF nor an HTML file with a body")
    large = folder / "large.html"
    large.write_bytes(parts[1] + parts[2] * TIMES + parts[3])
    return path, large


def index(path: Path) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INQUEST_CACHE"] = str(Path(folder, "cache"))
        return inquest(Path(folder), "index", path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    print("| File | Size | Seconds | Rate | Peak MB |\n|---|---|---|---|---|")
    for file in parser.parse_args().files:
        is_pdf = file.read_bytes().startswith(b"%PDF")
        with tempfile.TemporaryDirectory() as folder:
            for path in (pdf_sizes if is_pdf else html_sizes)(file.resolve(), Path(folder)):
                best = min((index(path) for _ in range(3)), key=lambda timed: timed.seconds)
                size = int(pdf_info(path, "Pages")) if is_pdf else path.stat().st_size / 1e6
                unit = "pages" if is_pdf else "MB"
                print(
                    f"| {file.name} | {size:.4g} {unit} | {best.seconds:.2f} "
                    f"| {size / best.seconds:.1f} {unit}/s | {best.megabytes:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
