"""NumPy arrays in and out of solve_many."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._position import SIDES, Position

PASS = 64
NO_MOVE = 65
NO_SCORE = -128
MAX_PLIES = 128
WIDEST = 65  # a window edge past every score


def exact_scores(lower: NDArray[np.int8], upper: NDArray[np.int8]) -> NDArray[np.int8]:
    return np.where(lower == upper, lower, np.int8(NO_SCORE))


@dataclass(frozen=True, eq=False)
class Batch:
    """The results of solve_many: arrays with one row for each position.

    A move is a square from 0 (a1) to 63 (h8), PASS or NO_MOVE. `outcome` is 0 for exact, 1 for a
    bound and 2 for stopped. `pv` has 128 columns, padded with NO_MOVE. `move_lower` and
    `move_upper` have a column for each square, with NO_SCORE where no move is legal.
    `best_moves` has bitboards, which are empty for a forced pass and where the score is not exact.
    """

    outcome: NDArray[np.uint8]
    lower: NDArray[np.int8]
    upper: NDArray[np.int8]
    estimate: NDArray[np.int8]
    move: NDArray[np.uint8]
    nodes: NDArray[np.uint64]
    pv: NDArray[np.uint8] | None
    move_lower: NDArray[np.int8] | None
    move_upper: NDArray[np.int8] | None
    best_moves: NDArray[np.uint64] | None = None

    @property
    def score(self) -> NDArray[np.int8]:
        """NO_SCORE where the bounds differ."""
        return exact_scores(self.lower, self.upper)

    def _bounds_with_pass(self) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        if self.move_lower is None or self.move_upper is None:
            raise ValueError("the moves were not scored: give all_moves=True")
        is_over = (self.move == NO_MOVE) & (self.lower == self.upper)
        passes = np.all(self.move_lower == NO_SCORE, axis=1) & ~is_over
        lower, upper = (np.where(passes, b, np.int8(NO_SCORE)) for b in (self.lower, self.upper))
        return np.column_stack([self.move_lower, lower]), np.column_stack([self.move_upper, upper])

    @property
    def move_scores(self) -> NDArray[np.int8]:
        """With all_moves: a column for each square and one for PASS; NO_SCORE if not exact."""
        return exact_scores(*self._bounds_with_pass())

    @property
    def move_wdl(self) -> NDArray[np.int8]:
        """The same, as 1, 0 or -1 for a win, draw or loss. A window of (-1, 1) is enough."""
        lower, upper = self._bounds_with_pass()
        decided = (lower != NO_SCORE) & (np.sign(lower) == np.sign(upper))
        return np.where(decided, np.sign(lower), np.int8(NO_SCORE))

    def __len__(self) -> int:
        return len(self.outcome)


def empty_batch(count: int, pv: bool, all_moves: bool, best_moves: bool) -> Batch:
    return Batch(
        outcome=np.empty(count, np.uint8),
        lower=np.empty(count, np.int8),
        upper=np.empty(count, np.int8),
        estimate=np.empty(count, np.int8),
        move=np.empty(count, np.uint8),
        nodes=np.empty(count, np.uint64),
        pv=np.empty((count, MAX_PLIES), np.uint8) if pv else None,
        move_lower=np.empty((count, 64), np.int8) if all_moves else None,
        move_upper=np.empty((count, 64), np.int8) if all_moves else None,
        best_moves=np.empty(count, np.uint64) if best_moves else None,
    )


def bitboards(
    positions: Iterable[Position],
) -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.uint8]]:
    """The black, white and side arrays that solve_many takes."""
    listed = list(positions)
    return (
        np.array([position.black for position in listed], np.uint64),
        np.array([position.white for position in listed], np.uint64),
        np.array([SIDES.index(position.side) for position in listed], np.uint8),
    )


def bitboard_array(name: str, given: ArrayLike) -> NDArray[np.uint64]:
    if isinstance(given, (list, tuple)):
        # NumPy would turn a mix of small and large integers into floats, and lose discs.
        return np.array([operator.index(number) for number in given], np.uint64)
    array = np.asarray(given)
    if array.dtype.kind not in "ui" or array.dtype.itemsize != 8:
        raise TypeError(f"{name} must hold 64-bit integers, not {array.dtype}")
    if array.ndim != 1:
        raise ValueError(f"{name} must have one dimension, not {array.ndim}")
    return np.require(array, np.uint64, ["C", "A"])


def one_each(name: str, given: ArrayLike, count: int) -> NDArray[Any]:
    """An integer for each position, from one for all or from an array."""
    array = np.asarray(given)
    if array.size and array.dtype.kind not in "uib":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {array.shape}, but there are {count} positions")
    return np.broadcast_to(array, count).astype(np.int64)


def input_arrays(
    black: ArrayLike, white: ArrayLike, side: ArrayLike, window: tuple[ArrayLike, ArrayLike] | None
) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {
        "black": bitboard_array("black", black),
        "white": bitboard_array("white", white),
    }
    count = len(arrays["black"])
    if len(arrays["white"]) != count:
        raise ValueError(f"black has {count} positions, but white has {len(arrays['white'])}")
    sides = one_each("side", side, count)
    if np.any((sides != 0) & (sides != 1)):
        raise ValueError("a side is 0 for black or 1 for white")
    arrays["side"] = sides.astype(np.uint8)
    if window is not None:
        lower, upper = (one_each("window", edge, count) for edge in window)
        if np.any(lower >= upper):
            raise ValueError(f"position {np.argmax(lower >= upper)}: its window is empty")
        arrays["window_lower"] = lower.clip(-WIDEST, WIDEST - 1).astype(np.int8)
        arrays["window_upper"] = upper.clip(1 - WIDEST, WIDEST).astype(np.int8)
    return arrays
