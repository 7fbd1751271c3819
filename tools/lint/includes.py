"""Checks that includes run one way, and that the front ends include no internal header."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

BELOW_SEARCH = {"base", "board", "kernels", "table", "order", "parallel"}

# What each folder of solver/ may include, besides itself and the public header.
MAY_INCLUDE: dict[str, set[str]] = {
    "include": set(),
    "base": set(),
    "board": {"base"},
    "formats": {"base", "board"},
    "kernels": {"base", "board"},
    "table": {"base", "board", "kernels"},
    "order": {"base", "board", "kernels"},
    "parallel": {"base", "board", "kernels"},
    "search": BELOW_SEARCH,
    "perft": BELOW_SEARCH,
    "engine": BELOW_SEARCH | {"search", "perft"},
    "analysis": {"base", "board", "engine"},
    "certificate": {"base", "board", "engine"},
    "predict": {"base", "board", "engine"},
}

FRONT_ENDS = ["tools/cli", "tools/python"]
VERIFIER = "tools/verify"

SOURCE_SUFFIXES = {".c", ".h", ".def"}


def includes(folder: Path) -> Iterator[tuple[Path, int, str]]:
    """Each include under a folder, as its file, its line and what it names."""
    for path in sorted(folder.rglob("*")):
        if path.suffix not in SOURCE_SUFFIXES:
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if match := re.match(r'\s*#\s*include\s*["<](.*?)[">]', line):
                yield path, number, match[1]


def faults(folder: Path, allowed: set[str]) -> Iterator[str]:
    for path, number, header in includes(folder):
        steps = header.split("/")
        internal = steps[0] in MAY_INCLUDE and (ROOT / "solver" / header).exists()
        if {".", ".."} & set(steps) or (internal and steps[0] not in allowed):
            yield f"{path.relative_to(ROOT)}:{number}: must not include {header}"


def verifier_faults() -> Iterator[str]:
    """The checker of certificates must share nothing with the solver but the reference rules."""
    for path, number, header in includes(ROOT / VERIFIER):
        ours = "/" in header or header == "outflank.h"
        shared = {"base/clock.h", "base/sized.h"} if path.name == "verifier.c" else set()
        if (
            ours
            and not header.startswith("verify/")
            and header not in {"board/reference.h", *shared}
        ):
            yield f"{path.relative_to(ROOT)}:{number}: must not include {header}"


def all_faults() -> Iterator[str]:
    for folder in sorted((ROOT / "solver").iterdir()):
        if folder.name in MAY_INCLUDE:
            yield from faults(folder, MAY_INCLUDE[folder.name] | {folder.name})
        elif any(folder.glob("**/*.[ch]")):
            yield f"solver/{folder.name}: give this folder its place in {Path(__file__).name}"
    for name in [*FRONT_ENDS, VERIFIER]:
        if not (ROOT / name).is_dir():
            yield f"{name}: this folder is gone, but {Path(__file__).name} still names it"
    for front_end in FRONT_ENDS:
        yield from faults(ROOT / front_end, set())
    yield from verifier_faults()


if __name__ == "__main__":
    sys.exit("\n".join(all_faults()) or None)
