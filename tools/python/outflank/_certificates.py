"""Writing and verifying certificates."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._arrays import NO_MOVE
from ._position import MOVE_NAMES, Position
from ._results import Result, move_name, score_of

# As in outflank.h.
LEAF_EMPTIES = 1
ERROR_ARGUMENT, ERROR_LIMIT, ERROR_IO, ERROR_UNSOUND = 3, 7, 12, 15

WORTH_RESUMING_BYTES = 4096


@dataclass(frozen=True)
class Claim:
    """What a certificate proves of a position: its bounds, and that `move` achieves `lower`."""

    position: Position
    score: int | None
    lower: int
    upper: int
    move: str | None


@dataclass(frozen=True)
class Part:
    """A part of a certificate that has no fault.

    Its `claims` are proven only once all `parts` have passed, each with the same `sha256`.
    """

    part: int
    parts: int
    sha256: str
    claims: list[Claim]
    leaves: int


class CertificateError(ValueError):
    """A certificate proves nothing.

    `unsound` is true if a step does not follow, and false if the file is not a whole certificate or
    has too large a leaf. `line` is the one at fault, if there is one.
    """

    line: int | None = None
    unsound: bool = False


class Draft:
    """A certificate that is written beside its target, and takes its place once it is whole."""

    def __init__(self, path: str | os.PathLike[str], leaf_empties: int | None) -> None:
        if leaf_empties is not None and not 0 <= leaf_empties <= 64:
            raise ValueError(f"leaf_empties is from 0 to 64, not {leaf_empties}")
        self.leaves = (0, 0) if leaf_empties is None else (LEAF_EMPTIES, leaf_empties)
        self.target = Path(path).resolve()
        if self.target.exists() and not self.target.is_file():
            raise OSError(f"{os.fsdecode(path)} is not a plain file")
        _native.check_certificate_path(os.fsencode(self.target))
        self.partial = self.target.with_name(self.target.name + ".partial")
        self.handle = _native.open_certificate(os.fsencode(self.partial))

    def add(self, solver: object, position: Position, result: Result) -> None:
        if result.status == "stopped":
            raise RuntimeError("the solve was stopped, so no certificate is written")
        move = NO_MOVE if result.move is None else MOVE_NAMES.index(result.move)
        claim = result.lower, result.upper, move
        _native.certify(solver, self.handle, position._to_native(), claim, self.leaves)

    def __enter__(self) -> Draft:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            _native.finish_certificate(self.handle)
        self.handle = None  # which closes the file
        if failure is None:
            _native.check_certificate_path(os.fsencode(self.target))
            if self.target.exists():
                shutil.copymode(self.target, self.partial)
            self.partial.replace(self.target)
        elif self.partial.stat().st_size < WORTH_RESUMING_BYTES:
            self.partial.unlink()


def refusal(status: int, line: int, cause: str, path: str, checkpoint: str) -> ValueError | OSError:
    if status == ERROR_IO:
        return OSError(f"{checkpoint}: {cause}")
    if status == ERROR_ARGUMENT:
        return ValueError(f"{checkpoint}: {cause}")
    place = f"{path}:{line}" if line else path
    remedy = "; max_leaf_empties raises it" if status == ERROR_LIMIT else ""
    error = CertificateError(f"{place}: {cause}{remedy}")
    error.line, error.unsound = line or None, status == ERROR_UNSOUND
    return error


def verify_part(
    path: str | os.PathLike[str],
    part: tuple[int, int],
    *,
    max_leaf_empties: int = 24,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    threads: int | None = None,
) -> Part:
    """As `verify`, but with `part=(K, N)` it searches only that share of the leaves."""
    if not 0 <= max_leaf_empties <= 64:
        raise ValueError(f"max_leaf_empties is from 0 to 64, not {max_leaf_empties}")
    if threads is not None and not 1 <= threads <= 1024:
        raise ValueError(f"threads is from 1 to 1024, not {threads}")
    if not 1 <= part[0] <= part[1] < 2**31:
        raise ValueError(f"part is (K, N) with K from 1 to N, not {part}")
    saved = "" if checkpoint is None else os.fsdecode(Path(checkpoint))
    with open(path, "rb") as file:
        status, line, cause, stated, sha256, leaves = _native.verify(
            file, max_leaf_empties, threads or 0, part, os.fsencode(saved), progress
        )
    if status:
        raise refusal(status, line, cause.decode(errors="replace"), os.fsdecode(path), saved)
    claims = [
        Claim(Position._from_native(position), score_of(low, high), low, high, move_name(move))
        for position, low, high, move in stated
    ]
    return Part(*part, sha256, claims, leaves)


def verify(
    path: str | os.PathLike[str],
    *,
    max_leaf_empties: int = 24,
    part: tuple[int, int] = (1, 1),
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    threads: int | None = None,
) -> list[Claim]:
    """Checks a certificate without the solver, and gives what it proves.

    Unless the whole file passes, it raises CertificateError. With a `checkpoint` file, the same
    call resumes. `progress` gets the leaves searched and those read so far, about ten times a
    second. One `part` of several proves no claim: `verify_part` says what it was a part of.
    """
    passed = verify_part(
        path,
        part,
        max_leaf_empties=max_leaf_empties,
        checkpoint=checkpoint,
        progress=progress,
        threads=threads,
    )
    return passed.claims if passed.parts == 1 else []
