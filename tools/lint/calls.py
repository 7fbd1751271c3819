"""Checks that no source files call each other in a circle. The argument is a build folder."""

import json
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOPS = ["solver", "tools"]


def symbols(build: Path) -> Iterator[tuple[Path, str, str]]:
    """Each source's external symbols, with their kinds as nm gives them."""
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        source = Path(entry["file"])
        words = entry["command"].split()
        compiled = Path(entry["directory"], words[words.index("-o") + 1])
        if compiled.exists() and any(source.is_relative_to(ROOT / top) for top in TOPS):
            listing = subprocess.check_output(["nm", "-gP", compiled], text=True)
            for name, kind, *_ in map(str.split, listing.splitlines()):
                yield source.relative_to(ROOT), name, kind


def fault(build: Path) -> str | None:
    found = list(symbols(build))
    homes = {name: source for source, name, kind in found if kind == "T"}
    if "outflank_solve" not in homes:
        return f"{build}: the library is not built here"
    sorter: TopologicalSorter[Path] = TopologicalSorter()
    for source, name, kind in found:
        if kind == "U" and homes.get(name, source) != source:
            sorter.add(homes[name], source)
    try:
        sorter.prepare()
    except CycleError as error:
        return f"the calls go round: {' -> '.join(map(str, error.args[1]))}"
    return None


if __name__ == "__main__":
    sys.exit(fault(Path(sys.argv[1])))
