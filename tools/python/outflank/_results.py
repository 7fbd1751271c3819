from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ._position import MOVE_NAMES

Status = Literal["exact", "bound", "stopped", "assumed"]
STATUSES: tuple[Status, ...] = ("exact", "bound", "stopped")

Fields = dict[str, Any]
Record = TypeVar("Record")


def from_fields(kind: type[Record], fields: Fields) -> Record:
    """Fills a dataclass with what the library's encoder gave, whether it declares all that or not.

    A field that the encoder left out keeps the class's default.
    """
    record = object.__new__(kind)
    vars(record).update(fields)
    return record


def move_name(move: int) -> str | None:
    return MOVE_NAMES[move] if move < len(MOVE_NAMES) else None


def score_of(lower: int, upper: int) -> int | None:
    return lower if lower == upper else None


@dataclass(frozen=True)
class MoveScore:
    """The proven bounds of one move; `score` is None unless they are equal."""

    move: str
    score: int | None
    lower: int
    upper: int
    result: Literal["win", "draw", "loss"] | None = field(default=None, compare=False)
    """If the bounds decide it."""
    estimate: int | None = field(default=None, compare=False)
    """If the solve was stopped."""


@dataclass(frozen=True)
class Result:
    """The fields of `outflank solve --json`. The estimates are not proven."""

    status: Status
    score: int | None
    lower: int
    upper: int
    move: str | None
    pv: list[str] | None
    moves: list[MoveScore] | None
    estimate: int
    estimate_move: str | None
    nodes: int
    seconds: float
    estimate_lower: float = -64
    estimate_upper: float = 64
    """A 90% interval if it was stopped, and else the bounds."""
    depth: int = 0
    confidence: int | None = None
    """If it was stopped: the search that the estimate comes from, as in Estimate."""
    imported: bool = False
    """It rests on bounds that its checkpoint took from elsewhere."""
    best_moves: list[str] | None = None
    """If they were asked for and the score is exact: all that reach it."""
    checksum: str | None = None
    moves_checksum: str | None = None
    """They let `Store.add` take it as proven. An "assumed" result has none."""


def result_of(fields: Fields) -> Result:
    if "moves" in fields:
        fields["moves"] = [from_fields(MoveScore, move) for move in fields["moves"]]
    return from_fields(Result, {"pv": None, "moves": None} | fields)


@dataclass(frozen=True)
class Progress:
    """The state of a running solve. The bounds are proven; the estimates are not."""

    lower: int
    upper: int
    estimate: int
    estimate_move: str | None
    nodes: int
    seconds: float
    seconds_left: float = math.inf
    """Predicted, and no later than the time limit."""
    depth: int = 0
    confidence: int | None = None
    search: str = ""
    """The pass: "midgame", "selective 1" to 3, "exact", "line", "bounds" or "jobs"."""
    done: int = 0
    total: int = 0
    """The root's moves in that search, or jobs. A total of 0 is unknown."""


@dataclass(frozen=True)
class Prediction:
    """What a solve would cost. None of it is proven."""

    estimate: int
    nodes: float
    seconds: float
    one_thread_seconds: float
    """As in solve_many."""
    nodes_lower: float
    nodes_upper: float
    """An 80% interval."""
    extrapolated: bool
    """No solve so large was used to fit the prediction."""
