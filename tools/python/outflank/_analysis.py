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


@dataclass(frozen=True)
class Analysis:
    """The fields of `outflank analyze --json`. If it was stopped, the earlier plies are missing."""

    status: Literal["exact", "stopped"]
    plies: list[Ply]
    black_loss: int
    white_loss: int
    decisive: Ply | None
    nodes: int
    seconds: float


def start_and_plies(game: Record | str, empties: int) -> tuple[tuple[int, int, int], bytes]:
    if not 0 <= empties <= 64:
        raise ValueError(f"empties is from 0 to 64, not {empties}")
    if isinstance(game, Record):
        start, plies = game.start._to_native(), bytes(map(MOVE_NAMES.index, game.moves))
    else:
        start, plies = _native.parse_game(game)
    last = Position._from_native(start).empties - sum(MOVE_NAMES[ply] != "pass" for ply in plies)
    if last > empties:
        raise ValueError(f"the game stops at {last} empty squares, before empties={empties}")
    return start, plies


def scores_by_name(scores: bytes) -> dict[str, int]:
    return {name: score for name, score in zip(MOVE_NAMES, array("b", scores)) if score != NO_SCORE}


def run_analysis(
    handle: object,
    game: Record | str,
    empties: int,
    flags: int,
    progress: Callable[[int], object] | None,
) -> Analysis:
    found = _native.analyze(handle, *start_and_plies(game, empties), empties, flags, progress)
    whole, steps, black_loss, white_loss, decisive, nodes, seconds = found
    plies = [
        Ply(
            position=Position._from_native(position),
            number=number,
            move=MOVE_NAMES[move],
            score=score,
            best=MOVE_NAMES[best],
            best_score=best_score,
            loss=loss,
            changes_result=changes,
            move_scores=scores_by_name(scores) if flags else None,
        )
        for position, number, move, score, best, best_score, loss, changes, scores in steps
    ]
    return Analysis(
        status="exact" if whole else "stopped",
        plies=plies,
        black_loss=black_loss,
        white_loss=white_loss,
        decisive=plies[decisive] if decisive >= 0 else None,
        nodes=nodes,
        seconds=seconds,
    )
