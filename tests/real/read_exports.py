"""Prints as JSON what rispy or bibtexparser reads in a file. Usage: read_exports.py FILE"""

import json
import sys
from pathlib import Path

import bibtexparser
import rispy


def read(path: Path) -> list[dict[str, object]]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ris":
        return list(rispy.loads(text))
    library = bibtexparser.parse_string(text)
    if library.failed_blocks or library.comments:
        sys.exit(f"not all of it is entries: {library.failed_blocks} {library.comments}")
    return [dict(entry.items()) for entry in library.entries]


if __name__ == "__main__":
    json.dump(read(Path(sys.argv[1])), sys.stdout)
