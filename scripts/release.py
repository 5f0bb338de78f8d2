"""Builds a release archive for this machine: the binary, shell completions and licences.

Writes inquest-VERSION-TARGET.tar.gz and its .sha256, and prints the archive's path.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
COMPLETIONS = {
    "bash": "inquest.bash",
    "elvish": "inquest.elv",
    "fish": "inquest.fish",
    "powershell": "_inquest.ps1",
    "zsh": "_inquest",
}
LICENCE_NAME = re.compile(r"(?i)(^|/)((un)?licen[cs]e|copying|copyright|notice)")
# A crate's test data is not in the binary, and source code such as notice.rs is no licence.
NOT_BUNDLED = re.compile(r"^(tests|resources|assets)/|\.rs$")

Package = dict[str, Any]


def output(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


def linked(packages: list[Package]) -> list[Package]:
    """The dependencies whose code is in the binary. Metadata also lists those of tests."""
    edges = "--edges=normal,no-proc-macro"
    tree = output("cargo", "tree", "--locked", "--package=inquest", edges, "--prefix=none")
    names = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in packages if it["source"] and (it["name"], f"v{it['version']}") in names]


def licence_files(folder: Path) -> list[Path]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    found = (name for name in names if LICENCE_NAME.search(name) and not NOT_BUNDLED.search(name))
    return [folder / name for name in sorted(found)]


def third_party_licences(packages: list[Package]) -> str:
    """A list of the crates, then each licence text once, under those that it covers."""
    lines = [
        "Inquest includes the Rust standard library (MIT OR Apache-2.0), SQLite (public domain),",
        "the word lists whose notices are below, and these crates, unchanged.",
        "",
    ]
    covered: dict[str, list[str]] = defaultdict(list)
    for package in packages:
        name = f"{package['name']} {package['version']}"
        files = licence_files(Path(package["manifest_path"]).parent)
        if not package["license"] and not files:
            raise SystemExit(f"{name} states no licence. Replace it, or ask its authors for one.")
        credits = [package["license"], *package["authors"], package["repository"]]
        lines.append(f"{name}: {'; '.join(filter(None, credits))}")
        for text in dict.fromkeys(path.read_text("utf-8", "replace").strip() for path in files):
            covered[text].append(name)
    for path in licence_files(ROOT / "policies"):
        covered[path.read_text("utf-8").strip()].append(path.parent.relative_to(ROOT).as_posix())
    for text, names in covered.items():
        lines += ["", "=" * 80, ", ".join(names), "=" * 80, "", text]
    return "\n".join(lines) + "\n"


def build() -> Path:
    flags = ["--release", "--locked", "--bin=inquest", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, output("cargo", "build", *flags).splitlines())
    return next(Path(it["executable"]) for it in messages if it.get("executable"))


def fill(folder: Path, binary: Path, packages: list[Package]) -> None:
    (folder / "completions").mkdir(parents=True)
    shutil.copy(binary, folder / f"inquest{binary.suffix}")
    for name in ("README.md", "LICENSE-MIT", "LICENSE-APACHE"):
        shutil.copy(ROOT / name, folder)
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_text(output(binary, "completions", shell), "utf-8")
    licences = third_party_licences(linked(packages))
    (folder / "THIRD-PARTY-LICENSES.txt").write_text(licences, "utf-8")


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a build of this checkout [default: build one]")
    parser.add_argument("--out", type=Path, help="the folder to write to [default: target/dist]")
    args = parser.parse_args()
    if args.binary and not args.binary.is_file():
        parser.error(f"{args.binary} is not a file. Leave out --binary to build one.")

    host = output("rustc", "--print", "host-tuple").strip()
    flags = ["--locked", "--format-version=1", f"--filter-platform={host}"]
    metadata = json.loads(output("cargo", "metadata", *flags))
    version = next(it["version"] for it in metadata["packages"] if it["name"] == "inquest")
    binary = args.binary.resolve() if args.binary else build()
    if output(binary, "--version").split()[:2] != ["inquest", version]:
        parser.error(f"{binary} is not inquest {version}. Leave out --binary to build it.")

    name = f"inquest-{version}-{host}"
    archive = Path(args.out or Path(metadata["target_directory"], "dist"), f"{name}.tar.gz")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name), binary, metadata["packages"])
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(Path(scratch, name), name, filter=without_owner)
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())
    print(archive)


if __name__ == "__main__":
    main()
