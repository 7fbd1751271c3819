"""Draws the positions of one shard, and labels them exactly."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import NO_SCORE
from ._generating import Stream
from ._shards import Columns, joined, rows
from ._solver import Solver

POLICIES = ("none", "best", "wdl", "scores")
LEAST_TOP_UP = 64


class Source:
    """The stream, with a digest of what it has given: a resumed run must draw the same."""

    def __init__(self, stream: Stream, solver: Solver) -> None:
        self.stream, self.solver = stream, solver
        self.drawn = self.digest = 0

    def take(self, count: int) -> Columns:
        found = self.stream.take(self.solver, count)
        columns = {name: found[name].copy() for name in ("black", "white", "game")}
        columns["side"] = found["side"].astype(np.uint8)
        self.drawn += len(found)
        keys = np.column_stack([columns["black"], columns["white"], columns["side"]])
        self.digest = zlib.crc32(keys.astype("<u8").tobytes(), self.digest)
        return columns


def labelled(
    solver: Solver, columns: Columns, policy: str, tick: Callable[[int], object]
) -> Columns:
    positions = columns["black"], columns["white"], columns["side"]
    batch = solver.solve_many(
        *positions, best_moves=policy == "best", all_moves=policy == "scores", progress=tick
    )
    columns.update(score=batch.score, move=batch.move)
    if batch.best_moves is not None:
        columns["best_moves"] = batch.best_moves
    if policy == "scores":
        columns["move_scores"] = batch.move_scores
    if policy == "wdl":
        columns["move_wdl"] = solver.solve_many(*positions, window=(-1, 1), all_moves=True).move_wdl
    if np.any(batch.score == NO_SCORE):
        raise RuntimeError("the labelling was cancelled")
    return columns


def balanced_rows(scores: NDArray[Any], size: int) -> NDArray[Any]:
    """At most `size`: the draws, and as many wins as losses, but for one to fill an odd place."""
    wins, draws, losses = (np.flatnonzero(np.sign(scores) == sign) for sign in (1, 0, -1))
    draws = draws[:size]
    pairs = min(len(wins), len(losses), (size - len(draws)) // 2)
    odd = len(draws) + 2 * pairs == size - 1
    return np.sort(np.concatenate([draws, wins[: pairs + odd], losses[:pairs]]))


def make_shard(
    source: Source,
    drawn: Columns,
    size: int,
    options: dict[str, Any],
    tick: Callable[[int], object],
) -> Columns:
    """Labels the positions drawn. To balance them it may draw more, up to `size` that are kept."""
    shard = labelled(source.solver, drawn, options["policy"], tick)
    while options["balance"]:
        kept = balanced_rows(shard["score"], size)
        more = source.take(max(size - len(kept), LEAST_TOP_UP) if len(kept) < size else 0)
        if not len(more["side"]):
            return rows(shard, kept)
        more = labelled(source.solver, more, options["policy"], lambda _: tick(size))
        shard = joined([shard, more])
    return shard
