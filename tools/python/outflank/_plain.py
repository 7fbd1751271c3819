"""The methods of Solver as plain functions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from numpy.typing import ArrayLike

from ._analysis import Analysis, Puzzle
from ._arrays import Batch
from ._estimates import Estimate
from ._pool import borrowed
from ._position import Position
from ._reading import Record
from ._results import Prediction, Progress, Result
from ._solver import Rule


def solve(
    position: Position | str,
    *,
    window: tuple[int, int] | None = None,
    all_moves: bool = False,
    pv: bool = True,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    threads: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float | None = None,
    best_moves: bool = False,
) -> Result:
    """Solver.solve, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.solve(
            position,
            window=window,
            all_moves=all_moves,
            pv=pv,
            time_limit=time_limit,
            progress=progress,
            checkpoint=checkpoint,
            checkpoint_every=checkpoint_every,
            best_moves=best_moves,
        )


def solve_many(
    black: ArrayLike,
    white: ArrayLike,
    side: ArrayLike = 0,
    *,
    window: tuple[ArrayLike, ArrayLike] | None = None,
    all_moves: bool = False,
    pv: bool = False,
    time_limit: float | None = None,
    progress: Callable[[int], object] | None = None,
    threads: int | None = None,
    repeatable: bool = False,
    best_moves: bool = False,
) -> Batch:
    """Solver.solve_many, on a solver that is kept between calls."""
    with borrowed(threads, repeatable) as solver:
        return solver.solve_many(
            black,
            white,
            side,
            window=window,
            all_moves=all_moves,
            pv=pv,
            time_limit=time_limit,
            progress=progress,
            best_moves=best_moves,
        )


def perft(
    depth: int,
    position: Position | str | None = None,
    *,
    rule: Rule = "leaves",
    threads: int | None = None,
) -> int:
    """Solver.perft, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.perft(depth, position, rule=rule)


def estimate(
    position: Position | str,
    *,
    depth: int | None = None,
    confidence: int | None = None,
    time_limit: float | None = None,
    all_moves: bool = False,
    full_width: bool = False,
    threads: int | None = None,
) -> Estimate:
    """Solver.estimate, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.estimate(
            position,
            depth=depth,
            confidence=confidence,
            time_limit=time_limit,
            all_moves=all_moves,
            full_width=full_width,
        )


def predict(
    position: Position | str,
    *,
    window: tuple[int, int] | None = None,
    all_moves: bool = False,
    threads: int | None = None,
) -> Prediction:
    """Solver.predict, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.predict(position, window=window, all_moves=all_moves)


def analyze(
    game: Record | str,
    *,
    empties: int | None = None,
    time_limit: float | None = None,
    all_moves: bool = False,
    progress: Callable[[int], object] | None = None,
    threads: int | None = None,
) -> Analysis:
    """Solver.analyze, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.analyze(
            game, empties=empties, time_limit=time_limit, all_moves=all_moves, progress=progress
        )


def puzzle(position: Position | str, *, threads: int | None = None) -> Puzzle | None:
    """Solver.puzzle, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.puzzle(position)


def certify(
    positions: Position | str | Iterable[Position | str],
    path: str | os.PathLike[str],
    *,
    window: tuple[int, int] | None = None,
    leaf_empties: int | None = None,
    threads: int | None = None,
) -> list[Result]:
    """Solver.certify, on a solver that is kept between calls."""
    with borrowed(threads) as solver:
        return solver.certify(positions, path, window=window, leaf_empties=leaf_empties)
