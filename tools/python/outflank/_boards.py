"""The rules and the symmetries over whole arrays. Positions are given as to solve_many."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import NO_MOVE, PASS, bitboard_array, input_arrays, one_each

SYMMETRIES = (
    "identity",
    "flip-horizontal",
    "flip-vertical",
    "rotate-180",
    "transpose",
    "rotate-270",
    "rotate-90",
    "anti-transpose",
)
CANONICAL = len(SYMMETRIES)

Bitboards = NDArray[np.uint64]
Bytes = NDArray[np.uint8]


def mapped(
    black: ArrayLike, white: ArrayLike, side: ArrayLike, **more: ArrayLike
) -> dict[str, NDArray[Any]]:
    arrays = {name: array.copy() for name, array in input_arrays(black, white, side, None).items()}
    count = len(arrays["black"])
    for name, given in more.items():
        arrays[name] = one_each(name, given, count).astype(
            np.uint64 if name == "legal" else np.uint8
        )
    _native.map_positions(count, arrays)
    return arrays


def within(name: str, given: ArrayLike, most: int) -> NDArray[Any]:
    array = np.asarray(given)
    if array.size and (array.dtype.kind not in "ui" or array.min() < 0 or array.max() > most):
        raise ValueError(f"a {name} is a whole number from 0 to {most}")
    return array.astype(np.intp)


def squares(bitboards: ArrayLike) -> Bytes:
    """A 0 or 1 for each square from a1 to h8: the shape is (n, 64)."""
    little = bitboard_array("bitboards", bitboards).astype("<u8")
    return np.unpackbits(little.view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")


def legal_moves(black: ArrayLike, white: ArrayLike, side: ArrayLike = 0) -> Bitboards:
    """The squares where each side to move may play. `squares` makes masks of them."""
    return mapped(black, white, side, legal=0)["legal"]


def play(
    black: ArrayLike, white: ArrayLike, side: ArrayLike, move: ArrayLike
) -> tuple[Bitboards, Bitboards, Bytes]:
    """The positions after a square or PASS in each. An illegal one raises ValueError."""
    after = mapped(black, white, side, move=within("move", move, PASS))
    return after["black"], after["white"], after["side"]


def planes(black: ArrayLike, white: ArrayLike, side: ArrayLike = 0) -> Bytes:
    """The mover's discs, the opponent's and the legal moves, in the shape (n, 3, 8, 8)."""
    arrays = mapped(black, white, side, legal=0)
    own = np.where(arrays["side"], arrays["white"], arrays["black"])
    layers = np.stack([own, own ^ arrays["black"] ^ arrays["white"], arrays["legal"]], axis=1)
    return squares(layers.ravel()).reshape(-1, 3, 8, 8)


def policy(moves: ArrayLike) -> NDArray[np.float32]:
    """Shares 1 equally among each bitboard's squares, in the shape (n, 65). With none, the last
    column has it: that is a forced pass."""
    chosen = squares(moves)
    weights = np.column_stack([chosen, ~chosen.any(axis=1)]).astype(np.float32)
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def transform(bitboards: ArrayLike, symmetry: ArrayLike) -> Bitboards:
    """Turns each bitboard, by one index into SYMMETRIES or by one for each."""
    given = bitboard_array("bitboards", bitboards)
    turns = within("symmetry", symmetry, CANONICAL - 1)
    return mapped(given, np.zeros_like(given), 0, symmetry=turns)["black"]


def transform_moves(moves: ArrayLike, symmetry: ArrayLike) -> Bytes:
    """The same for squares. PASS and NO_MOVE stay as they are."""
    bits = np.uint64(1) << np.arange(64, dtype=np.uint64)
    images = [
        [*squares(transform(bits, s)).argmax(axis=1), PASS, NO_MOVE] for s in range(CANONICAL)
    ]
    table: Bytes = np.array(images, np.uint8)
    turned: Bytes = table[
        within("symmetry", symmetry, CANONICAL - 1), within("move", moves, NO_MOVE)
    ]
    return turned


def canonical(
    black: ArrayLike, white: ArrayLike, side: ArrayLike = 0
) -> tuple[Bitboards, Bitboards, Bytes]:
    """The form that all eight symmetries of a position share, and the symmetry that gives it."""
    arrays = mapped(black, white, side, symmetry=CANONICAL)
    return arrays["black"], arrays["white"], arrays["symmetry"]
