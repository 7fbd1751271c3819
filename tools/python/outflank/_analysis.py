"""The results of analyze."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._arrays import NO_SCORE
from ._position import MOVE_NAMES, Position
from ._reading import Record
from ._results import from_fields


@dataclass(frozen=True)
class Ply:
    """A move or a forced pass, with the position before it. Scores are for the side that moves."""

    position: Position
    number: int
    move: str
    score: int
    best: str
    """The move played, if none is better."""
    best_score: int
    loss: int
    changes_result: bool
    move_scores: dict[str, int] | None
    """Of each legal square, with `all_moves`."""
    exact: bool
    """Or else the scores, the best move and the lines are estimates."""
    pv: list[str]
    refutation: list[str]
    """Best play after `best`, and after `move`."""
    loss_lower: int
    loss_upper: int
    """A 90% interval for an estimated loss. A move is a mistake only if `loss_lower` is above 0."""


@dataclass(frozen=True)
class Puzzle:
    """The fields of `outflank puzzles --json`."""

    position: Position
    move: str
    score: int
    pv: list[str]
    difficulty: int


@dataclass(frozen=True)
class Analysis:
    """The fields of `outflank analyze --json`. If it was stopped, the earlier plies are missing."""

    status: Literal["exact", "estimated", "stopped"]
    plies: list[Ply]
    black_loss: int
    white_loss: int
    decisive: Ply | None
    nodes: int
    seconds: float
    black_loss_proven: int
    white_loss_proven: int
    close_until: int | None
    """With no decisive ply, the number of the last move at which the game looks close."""
    ending_winner: Literal["X", "O"] | None
    ending_held: bool
    """The side with a won game at the first exact ply, and whether it kept that to the end."""


def start_and_plies(
    game: Record | str, empties: int, timed: bool
) -> tuple[tuple[int, int, int], bytes]:
    if not 0 <= empties <= 64:
        raise ValueError(f"empties is from 0 to 64, not {empties}")
    if isinstance(game, Record):
        start, plies = game.start._to_native(), bytes(map(MOVE_NAMES.index, game.moves))
    else:
        start, plies = _native.parse_game(game)
    last = Position._from_native(start).empties - sum(MOVE_NAMES[ply] != "pass" for ply in plies)
    if last > empties and not timed:
        raise ValueError(f"the game stops at {last} empty squares, before empties={empties}")
    return start, plies


def find_puzzle(handle: object, position: Position) -> Puzzle | None:
    fields = _native.find_puzzle(handle, position._to_native())
    return from_fields(Puzzle, {**fields, "position": position}) if fields else None


def scores_by_name(scores: bytes) -> dict[str, int]:
    return {name: score for name, score in zip(MOVE_NAMES, array("b", scores)) if score != NO_SCORE}


def run_analysis(
    handle: object,
    game: Record | str,
    empties: int | None,
    time_limit: float,
    from_move: int,
    flags: int,
    progress: Callable[[int], object] | None,
) -> Analysis:
    if empties is None:
        empties = 64 if time_limit else 20
    if not 1 <= from_move <= 64:
        raise ValueError(f"from_move is from 1 to 64, not {from_move}")
    start, moves = start_and_plies(game, empties, bool(time_limit))
    fields, steps, decisive = _native.analyze(
        handle, start, moves, empties, flags, progress, time_limit, from_move
    )
    for ply, (position, scores) in zip(fields["plies"], steps):
        ply["position"] = Position._from_native(position)
        ply["move_scores"] = scores_by_name(scores) if flags else None
    fields["plies"] = [from_fields(Ply, ply) for ply in fields["plies"]]
    fields["decisive"] = fields["plies"][decisive] if decisive >= 0 else None
    return from_fields(Analysis, fields)
