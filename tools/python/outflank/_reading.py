from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from . import _native
from ._position import MOVE_NAMES, Position, as_position


@dataclass(frozen=True)
class Record:
    """A position or a game from a file. The answers are the file's claims, and are not checked."""

    position: Position
    line: int
    start: Position
    moves: list[str]
    """From `start` to `position`, passes included."""
    score: int | None
    move_scores: dict[str, int]
    window: tuple[int, int] | None
    id: object
    tags: dict[str, str]
    """Those of "name", "black", "white", "event" and "date" that the file gives."""


def read(
    path: str | os.PathLike[str],
    *,
    empties: int | None = None,
    format: str = "auto",
    start: Position | str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
    side: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """Streams the records of a file in any format that the command line takes.

    A game stands for its last position, or for the one with `empties` empty squares; a game that
    never gets there is left out. Transcripts begin at `start`. A bad record raises ValueError,
    naming its line; if `on_error` is given, that gets the error instead and reading goes on.

    `side` is to move in positions that give none. `columns` names the columns or JSON members for
    any of "board", "side", "moves", "id", "lower", "upper" and "score". `encoding` is a name for
    iconv. What is not read, such as a table's other columns, is reported once as a UserWarning.
    """
    if empties is not None and not 0 <= empties <= 64:
        raise ValueError(f"empties is from 0 to 64, not {empties}")
    first = None if start is None else as_position(start)._to_native()
    roles = ",".join(f"{role}={name}" for role, name in (columns or {}).items()) or None
    reader = _native.open_reader(os.fsencode(path), format, first, side, roles, encoding)
    return records(reader, os.fsdecode(path), -1 if empties is None else empties, on_error)


def records(
    reader: object, name: str, empties: int, on_error: Callable[[ValueError], object] | None
) -> Iterator[Record]:
    while found := _native.next_record(reader, empties):
        line, fields = found
        if isinstance(fields, str):
            error = ValueError(f"{name}:{line}: {fields}")
            if on_error is None:
                raise error
            on_error(error)
            continue
        position, start, plies, score, known, window, identity, tags = fields
        yield Record(
            position=Position._from_native(position),
            line=line,
            start=Position._from_native(start),
            moves=[MOVE_NAMES[move] for move in plies],
            score=score,
            move_scores={MOVE_NAMES[move]: claimed for move, claimed in known},
            window=window,
            id=json.loads(identity) if identity else None,
            tags={tag: text for tag, text in tags.items() if text},
        )
