from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._position import Position
from ._results import from_fields

# As in outflank.h.
ALL_MOVES, TO_DEPTH, FULL_WIDTH = 1 << 1, 1 << 8, 1 << 9
CONFIDENCES = range(50, 100)


@dataclass(frozen=True)
class MoveEstimate:
    """The likely score after a move. The true one lies in the interval nine times in ten."""

    move: str
    estimate: float
    estimate_lower: float
    estimate_upper: float
    depth: int
    confidence: int | None


@dataclass(frozen=True)
class Estimate:
    """The fields of `outflank estimate --json`. None of them is proven."""

    estimate_move: str | None
    estimate: float
    estimate_lower: float
    estimate_upper: float
    depth: int
    confidence: int | None
    """How often such an estimate is the very score, in percent; None if it stopped at a depth."""
    moves: list[MoveEstimate] | None
    nodes: int
    seconds: float


def run_estimate(
    solver: object,
    position: Position,
    *,
    depth: int | None,
    confidence: int | None,
    time_limit: float,
    all_moves: bool,
    full_width: bool,
) -> Estimate:
    if depth is not None and confidence is not None:
        raise ValueError("give a depth or a confidence, not both")
    if depth is not None and depth < 0:
        raise ValueError(f"depth is 0 or more, not {depth}")
    if confidence is not None and confidence not in CONFIDENCES:
        raise ValueError(f"confidence is from 50 to 99, not {confidence}")
    if full_width and depth is None:
        raise ValueError("full_width needs a depth")
    flags = ALL_MOVES * all_moves | TO_DEPTH * (depth is not None) | FULL_WIDTH * full_width
    root = position._to_native()
    fields = _native.estimate(solver, root, flags, depth or 0, confidence or 0, time_limit)
    moves = [from_fields(MoveEstimate, move) for move in fields["moves"]] if all_moves else None
    return from_fields(Estimate, fields | {"moves": moves})
