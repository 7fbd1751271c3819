"""The proof store: the file of `solve(checkpoint=...)`, as `outflank proofs` sees it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Union, overload

import numpy as np

from . import _native
from ._pool import borrowed
from ._position import Position, as_position
from ._results import Fields, Result, from_fields
from ._solver import native_request
from ._store_file import store_file


@dataclass(frozen=True)
class OnBoard:
    board: str
    side: str

    @property
    def position(self) -> Position:
        return Position(f"{self.board} {self.side}")


@dataclass(frozen=True)
class Bounds(OnBoard):
    """A line of `outflank proofs export`. The bounds are proven unless `assumed`."""

    score: int | None
    lower: int
    upper: int
    move: str | None
    imported: bool
    lower_source: int
    upper_source: int
    status: Literal["assumed"] | None = None
    checksum: str | None = None
    moves_checksum: str | None = None

    @property
    def assumed(self) -> bool:
        return self.status == "assumed"


@dataclass(frozen=True)
class Subproblem(OnBoard):
    """A line of `outflank solve --frontier`."""

    window: tuple[int, int]
    predicted_nodes: int


@dataclass(frozen=True)
class OpenRecord(OnBoard):
    window: tuple[int, int]
    all_moves: bool
    lower: int
    upper: int
    nodes: int
    seconds: float


@dataclass(frozen=True)
class Source:
    number: int
    kind: Literal["solve", "import", "migration"]
    name: str
    time: int


@dataclass(frozen=True)
class StoreStatus:
    """The fields of `outflank proofs status --json`."""

    positions: int
    exact_positions: int
    imported_positions: int
    assumed_positions: int
    finished_records: int
    open_records: int
    jobs: int
    nodes: int
    seconds: float
    open: list[OpenRecord]
    sources: list[Source]


@dataclass(frozen=True)
class Added:
    """How many bounds were read, were new, and had no valid checksum."""

    read: int
    improved: int
    assumed: int


@dataclass(frozen=True)
class Dropped:
    imports: int
    bounds: int


@dataclass(frozen=True)
class Salvaged:
    """Rows. Unless `lost_is_exact`, `lost` is an estimate."""

    copied: int
    lost: int
    lost_is_exact: bool


Line = Union[Bounds, tuple[Union[Position, str], Result], Mapping[str, Any], str]


def plain(value: object) -> object:
    """For JSON: a number of NumPy's, or the fields of a dataclass."""
    return value.item() if isinstance(value, np.generic) else vars(value)


def json_line(line: Line) -> str:
    if isinstance(line, str):
        return line.rstrip()
    if isinstance(line, tuple):
        position = as_position(line[0])
        line = {"board": position.board, "side": position.side, **vars(line[1])}
    return json.dumps(dict(line) if isinstance(line, Mapping) else line, default=plain)


def with_window(fields: Fields) -> Fields:
    return fields | {"window": tuple(fields["window"])}


class Store:
    """A file of proven bounds, which is created if there is none.

    A damaged one raises ValueError. The file is open only during a call, so other programs may use
    it in between. A Store may be given as the `checkpoint` of `solve`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        is_new = not self.path.exists() or self.path.stat().st_size == 0
        with store_file(self, check=True) as file:
            _native.store_open(file, is_new)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def status(self) -> StoreStatus:
        """What is proven, which records are open, the work so far, and what was imported."""
        with store_file(self, check=True) as file:
            fields = _native.store_status(file)
        fields["open"] = [from_fields(OpenRecord, with_window(each)) for each in fields["open"]]
        fields["sources"] = [from_fields(Source, each) for each in fields["sources"]]
        return from_fields(StoreStatus, fields)

    @overload
    def bounds(self) -> list[Bounds]: ...
    @overload
    def bounds(self, position: Position | str) -> Bounds: ...
    def bounds(self, position: Position | str | None = None) -> Bounds | list[Bounds]:
        """The tightest bounds of a position, -64 and 64 if there are none; or all that it has."""
        with store_file(self, check=position is None) as file:
            if position is None:
                return [from_fields(Bounds, each) for each in _native.store_export(file)]
            found = _native.store_lookup(file, as_position(position)._to_native())
        return from_fields(Bounds, found)

    def add(
        self, results: str | os.PathLike[str] | Iterable[Line], *, name: str = "python"
    ) -> Added:
        """Imports a file as `outflank proofs import` does, or some lines under a name.

        A line is a pair of a position and its Result, a Bounds, a dict with "board", "side",
        "lower" and "upper", or that as JSON. One without a valid checksum is only assumed. If a
        line is bad (ValueError) or contradicts the store (RuntimeError), none is added.
        """
        if isinstance(results, (str, os.PathLike)):
            source, text = os.fsencode(results), None
        else:
            lines = [results] if isinstance(results, (Bounds, Mapping)) else results
            source, text = os.fsencode(name), "\n".join(map(json_line, lines))
        with store_file(self) as file:
            return from_fields(Added, _native.store_import(file, source, text))

    def drop(self, source: int | str | os.PathLike[str]) -> Dropped:
        """Removes the import of that number, or those of that name, and all that rests on them."""
        name, number = (b"", source) if isinstance(source, int) else (os.fsencode(source), 0)
        with store_file(self, check=True) as file:
            dropped = from_fields(Dropped, _native.store_drop(file, name, number))
        if dropped.imports == 0:
            raise ValueError(f"{self.path} has no import {source!r}")
        return dropped

    def frontier(
        self,
        position: Position | str,
        empties: int,
        *,
        window: tuple[int, int] | None = None,
        all_moves: bool = False,
        pv: bool = True,
        best_moves: bool = False,
        threads: int | None = None,
    ) -> list[Subproblem]:
        """The subproblems of at most `empties` that a solve still needs.

        Solve them anywhere, `add` the results, and ask again. Once there are none, `solve` with
        this checkpoint gives the result without a search.
        """
        if not 0 <= empties <= 64:
            raise ValueError(f"empties is from 0 to 64, not {empties}")
        root = as_position(position)._to_native()
        request = native_request(window, all_moves, pv, best_moves=best_moves)
        with borrowed(threads=threads) as solver, store_file(self) as file:
            wanted = _native.store_frontier(file, solver._handle, root, request, empties)
        return [from_fields(Subproblem, with_window(each)) for each in wanted]

    @staticmethod
    def salvage(damaged: str | os.PathLike[str], new: str | os.PathLike[str]) -> Salvaged:
        """Copies every intact row of a damaged store to a file that does not exist yet."""
        Path(new).touch(exist_ok=False)
        try:
            with store_file(new) as file:
                counts = _native.store_salvage(file, os.fsencode(damaged))
        except BaseException:
            Path(new).unlink()
            raise
        return from_fields(Salvaged, counts)
