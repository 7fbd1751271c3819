"""Checks that dependencies run one way.

Each folder includes only what it is allowed to, no folders or files include each other (x.c and
x.h count as one), and no folder's CMake files change another's targets.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple, Optional

ROOT = Path(__file__).resolve().parents[2]

BASICS = {"solver/core/base", "solver/core/board"}
KERNELS = BASICS | {"solver/core/kernels"}
BELOW_SEARCH = KERNELS | {"solver/core/table", "solver/core/order", "solver/core/parallel"}
CORE = {"solver/core"}
ESTIMATES = CORE | {"solver/tasks/predict", "solver/tasks/estimate"}
OUTPUTS = {"solver/io/encode", "solver/io/stored"}

# What each folder may include, besides itself and the public headers. A name also stands for the
# folders below it.
LIBRARY: dict[str, set[str]] = {
    "solver/include": set(),
    "solver/core/base": set(),
    "solver/core/board": {"solver/core/base"},
    "solver/core/kernels": BASICS,
    "solver/core/table": KERNELS,
    "solver/core/order": KERNELS,
    "solver/core/parallel": KERNELS,
    "solver/core/search": BELOW_SEARCH,
    "solver/core/perft": BELOW_SEARCH,
    "solver/core/driver": BELOW_SEARCH | {"solver/core/search"},
    "solver/core/solver": CORE,
    "solver/tasks/predict": CORE,
    "solver/tasks/estimate": CORE | {"solver/tasks/predict"},
    "solver/tasks/solve": ESTIMATES,
    "solver/tasks/analysis": ESTIMATES,
    "solver/tasks/generate": CORE,
    "solver/tasks/certificate": CORE | OUTPUTS,
    "solver/tasks/verify": set(),
    "solver/tasks/jobs": ESTIMATES,
    "solver/tasks/checksum": set(),
    "solver/tasks/store": CORE | {"solver/tasks/jobs", "solver/tasks/checksum", "solver/io/text"},
    "solver/tasks/testing": CORE,
    "solver/io": BASICS | {"solver/tasks/checksum"},
}
PROGRAMS: dict[str, set[str]] = {
    "tools/cli/system": set(),
    "tools/cli": OUTPUTS | {"bench/run", "bench/report"},
    "tools/mpi": OUTPUTS | {"tools/cli"},
    "tools/python": OUTPUTS,
    "tools/browser/wasm": OUTPUTS | {"solver/core/order", "solver/core/base"},
    "tools/train": {"solver", "tools/cli/system", "tools/cli/frame"},
    "bench/run": {"tools/cli/frame"},
    "bench/report": {"tools/cli/frame", "bench/run"},
    "bench": {"solver", "tools/cli/system", "tools/cli/frame", "tools/train"},
}

# The checker of certificates shares nothing with the solver. Only the file of its public
# functions, which decides nothing, sees more.
VERIFIER = "solver/tasks/verify"
VERIFIER_MAY_INCLUDE = {
    "verifier.c": {"solver/core/base/clock.h", "solver/core/base/sized.h", "solver/include"},
}

RULES = LIBRARY | PROGRAMS
TOPS = ["solver", "tools", "bench"]
SEARCH_PATH = ["solver/core", "solver", "solver/include", "tools/cli", "tools", "bench"]
SOURCE_SUFFIXES = {".c", ".cpp", ".h", ".def"}


class Include(NamedTuple):
    source: Path
    line: int
    name: str
    header: Optional[Path]  # None for the system's, and for a generated one


def files(tops: list[str]) -> Iterator[Path]:
    for top in tops:
        yield from (path.relative_to(ROOT) for path in sorted((ROOT / top).rglob("*")))


def includes(source: Path) -> Iterator[Include]:
    for number, line in enumerate((ROOT / source).read_text(encoding="utf-8").splitlines(), 1):
        if match := re.match(r'\s*#\s*include\s*["<](.*?)[">]', line):
            places = (Path(folder, match[1]) for folder in [str(source.parent), *SEARCH_PATH])
            header = next((place for place in places if (ROOT / place).is_file()), None)
            yield Include(source, number, match[1], header)


def rule_for(source: Path) -> Optional[str]:
    return next((folder for folder in RULES if source.is_relative_to(folder)), None)


def is_allowed(include: Include) -> bool:
    if {".", ".."} & set(include.name.split("/")):
        return False
    folder = rule_for(include.source)
    if include.header is None or folder is None:
        return True
    if folder == VERIFIER:
        allowed = VERIFIER_MAY_INCLUDE.get(include.source.name, set())
    else:
        allowed = RULES[folder] | {"solver/include"}
    return any(map(include.header.is_relative_to, {folder, *allowed}))


def unit_of(path: Path) -> Path:
    """A source file and its header are one unit, which is named by the header."""
    return path.with_suffix(".h")


def cycle_faults(edges: list[tuple[Path, Path]]) -> Iterator[str]:
    sorter: TopologicalSorter[Path] = TopologicalSorter()
    for source, header in edges:
        if source != header:
            sorter.add(header, source)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        yield f"{min(cycle)}: the includes go round: {' -> '.join(map(str, cycle))}"


def include_faults() -> Iterator[str]:
    sources = [
        path
        for path in files(TOPS)
        if path.suffix in SOURCE_SUFFIXES and "node_modules" not in path.parts
    ]
    for folder in sorted({source.parent for source in sources if not rule_for(source)}):
        yield f"{folder}: give this folder its place in {Path(__file__).name}"
    for name in PROGRAMS:
        if not (ROOT / name).is_dir():
            yield f"{name}: this folder is gone, but {Path(__file__).name} still names it"
    edges = []
    for include in (include for source in sources for include in includes(source)):
        if not is_allowed(include):
            yield f"{include.source}:{include.line}: must not include {include.name}"
        elif include.header:
            edges.append((include.source, include.header))
    yield from cycle_faults([(unit_of(source), unit_of(header)) for source, header in edges])
    yield from cycle_faults([(source.parent, header.parent) for source, header in edges])


def cmake_faults() -> Iterator[str]:
    """A target that is named outright may be changed only in the folder that makes it."""
    texts = {
        path: (ROOT / path).read_text(encoding="utf-8")
        for path in files([*TOPS, "tests"])
        if path.name == "CMakeLists.txt" or path.suffix == ".cmake"
    }
    makes = r"\badd_(?:library|executable|custom_target)\(\s*([\w.-]+)\s"
    changes = r"\b(?:target_\w+\(|set_target_properties\(|add_dependencies\(|set_property\(TARGET)"
    homes = {name: path.parent for path in texts for name in re.findall(makes, texts[path])}
    for path, text in texts.items():
        for match in re.finditer(changes + r"\s*([\w.-]+)", text):
            if homes.get(match[1], path.parent) != path.parent:
                line = text.count("\n", 0, match.start()) + 1
                yield f"{path}:{line}: must not change {match[1]}, a target of {homes[match[1]]}"


if __name__ == "__main__":
    sys.exit("\n".join([*include_faults(), *cmake_faults()]) or None)
