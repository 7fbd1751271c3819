"""The results of analyze."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._arrays import NO_SCORE
from ._position import MOVE_NAMES, Position
from ._reading import Record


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


def named(moves: bytes) -> list[str]:
    return [MOVE_NAMES[move] for move in moves]


def find_puzzle(handle: object, position: Position) -> Puzzle | None:
    if found := _native.find_puzzle(handle, position._to_native()):
        score, difficulty, pv = found
        return Puzzle(position, MOVE_NAMES[pv[0]], score, named(pv), difficulty)
    return None


def scores_by_name(scores: bytes) -> dict[str, int]:
    return {name: score for name, score in zip(MOVE_NAMES, array("b", scores)) if score != NO_SCORE}


def ply_of(step: tuple[Any, ...], all_moves: bool) -> Ply:
    position, number, move, score, best, best_score, loss, changes, scores, exact, pv, reply = step
    return Ply(
        position=Position._from_native(position),
        number=number,
        move=MOVE_NAMES[move],
        score=score,
        best=MOVE_NAMES[best],
        best_score=best_score,
        loss=loss,
        changes_result=changes,
        move_scores=scores_by_name(scores) if all_moves else None,
        exact=exact,
        pv=named(pv),
        refutation=named(reply),
    )


def run_analysis(
    handle: object,
    game: Record | str,
    empties: int | None,
    time_limit: float,
    flags: int,
    progress: Callable[[int], object] | None,
) -> Analysis:
    if empties is None:
        empties = 64 if time_limit else 20
    start, moves = start_and_plies(game, empties, bool(time_limit))
    found = _native.analyze(handle, start, moves, empties, flags, progress, time_limit)
    whole, steps, black_loss, white_loss, decisive, nodes, seconds = found
    plies = [ply_of(step, bool(flags)) for step in steps]
    exact = all(ply.exact for ply in plies)
    return Analysis(
        status="stopped" if not whole else "exact" if exact else "estimated",
        plies=plies,
        black_loss=black_loss,
        white_loss=white_loss,
        decisive=plies[decisive] if decisive >= 0 else None,
        nodes=nodes,
        seconds=seconds,
    )
