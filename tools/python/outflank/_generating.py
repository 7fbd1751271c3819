"""Seeded positions, from self-play or from games."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._pool import borrowed
from ._position import MOVE_NAMES
from ._reading import Record, read
from ._solver import Solver, place_of

Path = Union[str, "os.PathLike[str]"]
Games = Union[Path, Iterable[Union[Path, Record]]]

# As in outflank/generate.h.
KINDS = ("any", "mixed", "close", "lopsided", "set-up")
UNIQUE, FROM_GAMES = 1, 2
GENERATED = np.dtype([("black", "u8"), ("white", "u8"), ("side", "i4"), ("game", "u8")], align=True)


def span(name: str, given: int | Iterable[int], least: int, most: int) -> tuple[int, int]:
    """From one number, a pair or a range."""
    numbers = [int(n) for n in given] if isinstance(given, Iterable) else [int(given)]
    if not numbers or not least <= numbers[0] <= numbers[-1] <= most:
        raise ValueError(f"{name} is a number or a rising pair from {least} to {most}, not {given}")
    return numbers[0], numbers[-1]


def records_of(games: Games) -> Iterator[Record]:
    for source in [games] if isinstance(games, (str, os.PathLike)) else games:
        yield from [source] if isinstance(source, Record) else read(source)


@dataclass(frozen=True)
class Recipe:
    """What decides a stream of positions, with the weights and any games."""

    empties: tuple[int, int]
    seed: int
    kind: str
    margin: tuple[int, int] | None
    unique: bool
    per_game: int


def checked_recipe(
    empties: int | Iterable[int],
    seed: int,
    kind: str,
    margin: tuple[int, int] | None,
    unique: bool,
    per_game: int,
) -> Recipe:
    place_of("kind", kind, KINDS)
    margins = None if margin is None else span("margin", margin, 0, 64)
    if margins == (0, 0):
        raise ValueError("margin must reach at least 1; for level positions give (0, 1)")
    return Recipe(
        span("empties", empties, 1, 60),
        span("seed", seed, 0, 2**63 - 1)[0],
        kind,
        margins,
        bool(unique),
        span("per_game", per_game, 1, 1024)[0],
    )


class Stream:
    def __init__(self, recipe: Recipe, games: Games | None) -> None:
        self._games = iter(()) if games is None else records_of(games)
        self._handle = _native.create_generator(
            recipe.seed,
            UNIQUE * recipe.unique | FROM_GAMES * (games is not None),
            recipe.empties,
            KINDS.index(recipe.kind),
            recipe.margin or (0, 0),
            recipe.per_game,
        )

    def take(self, solver: Solver, count: int) -> NDArray[Any]:
        """The next positions, as GENERATED; fewer than `count` only at the end."""
        found = bytearray()
        while (wanted := count - len(found) // GENERATED.itemsize) > 0:
            if part := _native.generate(self._handle, solver._handle, wanted):
                found += part
            elif game := next(self._games, None):
                plies = bytes(map(MOVE_NAMES.index, game.moves))
                _native.add_game(self._handle, solver._handle, game.start._to_native(), plies)
            else:
                break
        return np.frombuffer(found, GENERATED)


def generate(
    count: int,
    *,
    empties: int | Iterable[int] = 20,
    seed: int = 1,
    kind: str | None = None,
    margin: tuple[int, int] | None = None,
    unique: bool = False,
    games: Games | None = None,
    per_game: int = 1,
    threads: int | None = None,
) -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.uint8]]:
    """The black, white and side arrays of `outflank generate` with these options.

    `empties` is a number, or the fewest and the most. `games` is a file, or several files or
    records, to take positions from in place of self-play. There are fewer than `count` if no more
    can be found.
    """
    kind = kind or ("mixed" if games is None else "any")
    stream = Stream(checked_recipe(empties, seed, kind, margin, unique, per_game), games)
    with borrowed(threads) as solver:
        found = stream.take(solver, span("count", count, 0, 2**40)[0])
    return found["black"].copy(), found["white"].copy(), found["side"].astype(np.uint8)
