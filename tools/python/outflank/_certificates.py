"""Writing and verifying certificates."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from . import _native
from ._arrays import NO_MOVE
from ._position import MOVE_NAMES, Position
from ._results import Result, move_name, score_of

# As in outflank.h.
LEAF_EMPTIES = 1
ERROR_LIMIT, ERROR_UNSOUND = 7, 15


@dataclass(frozen=True)
class Claim:
    """What a certificate proves of a position: its bounds, and that `move` achieves `lower`."""

    position: Position
    score: int | None
    lower: int
    upper: int
    move: str | None


class CertificateError(ValueError):
    """A certificate proves nothing.

    `unsound` is true if a step does not follow, and false if the file is not a whole certificate or
    has too large a leaf. `line` is the one at fault, if there is one.
    """

    line: int | None = None
    unsound: bool = False


class Draft:
    """A certificate in memory."""

    def __init__(self, leaf_empties: int | None) -> None:
        if leaf_empties is not None and not 0 <= leaf_empties <= 64:
            raise ValueError(f"leaf_empties is from 0 to 64, not {leaf_empties}")
        self.leaves = (0, 0) if leaf_empties is None else (LEAF_EMPTIES, leaf_empties)
        self.handle = _native.create_certificate()

    def add(self, solver: object, position: Position, result: Result) -> None:
        if result.status == "stopped":
            raise RuntimeError("the solve was stopped, so no certificate is written")
        move = NO_MOVE if result.move is None else MOVE_NAMES.index(result.move)
        claim = result.lower, result.upper, move
        _native.certify(solver, self.handle, position._to_native(), claim, self.leaves)

    def text(self) -> bytes:
        return _native.certificate_text(self.handle)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only if the block ends well."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"{os.fsdecode(path)} is not a plain file")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".outflank-") as folder:
        fresh = Path(folder, target.name)
        with fresh.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, fresh)
        fresh.replace(target)


def verify(
    path: str | os.PathLike[str],
    *,
    max_leaf_empties: int = 24,
    progress: Callable[[int, int], object] | None = None,
    threads: int | None = None,
) -> list[Claim]:
    """Checks a certificate without the solver, and gives what it proves.

    Unless the whole file passes, it raises CertificateError. `progress` gets the leaves searched
    and their total, about ten times a second.
    """
    if not 0 <= max_leaf_empties <= 64:
        raise ValueError(f"max_leaf_empties is from 0 to 64, not {max_leaf_empties}")
    if threads is not None and not 1 <= threads <= 1024:
        raise ValueError(f"threads is from 1 to 1024, not {threads}")
    with open(path, "rb") as file:
        found = _native.verify(file, max_leaf_empties, threads or 0, progress)
    if isinstance(found, list):
        return [
            Claim(Position._from_native(position), score_of(low, high), low, high, move_name(move))
            for position, low, high, move in found
        ]
    status, line, cause = found
    place = os.fsdecode(path) + (f":{line}" if line else "")
    remedy = "; max_leaf_empties raises it" if status == ERROR_LIMIT else ""
    error = CertificateError(f"{place}: {cause.decode(errors='replace')}{remedy}")
    error.line, error.unsound = line or None, status == ERROR_UNSOUND
    raise error
