from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._analysis import Analysis, Puzzle, find_puzzle, run_analysis
from ._arrays import Batch, empty_batch, input_arrays
from ._certificates import Draft
from ._estimates import Estimate, run_estimate
from ._position import Position, as_position
from ._reading import Record
from ._results import Fields, Prediction, Progress, Result, from_fields, result_of
from ._store_file import store_file
from ._testing import Conformance, Program, Verdict, conformance_of

Rule = Literal["leaves", "games", "free-pass", "one-pass"]

# As in outflank.h.
WINDOW, ALL_MOVES, NO_PV, BEST_MOVES = 1, 2, 4, 64
BINDINGS = ("auto", "cores", "threads", "none")
ISAS = ("auto", "portable", "avx2", "avx512", "neon")
PROTOCOLS = ("lines", "nboard", "cassio")
RULES = ("leaves", "games", "free-pass", "one-pass")


def place_of(name: str, word: str, words: Sequence[str]) -> int:
    if word not in words:
        raise ValueError(f"{name} is one of {', '.join(words)}, not {word!r}")
    return words.index(word)


def checked_limit(seconds: float | None) -> float:
    if seconds is not None and not seconds > 0:
        raise ValueError(f"time_limit must be above 0, not {seconds}")
    return seconds or 0.0


def native_request(
    window: tuple[int, int] | None,
    all_moves: bool,
    pv: bool = True,
    time_limit: float | None = None,
    best_moves: bool = False,
) -> tuple[int, int, int, float]:
    low, high = (0, 0) if window is None else window
    if window is not None and low >= high:
        raise ValueError(f"the window {window} is empty")
    flags = WINDOW * (window is not None) | ALL_MOVES * bool(all_moves) | NO_PV * (not pv)
    return flags | BEST_MOVES * bool(best_moves), low, high, checked_limit(time_limit)


class Solver:
    """Threads and a table, which are set up on first need and freed with the object.

    It serves one call at a time, without the GIL, and Ctrl-C stops that call. It works in a forked
    child if it was idle at the fork. By default it has OMP_NUM_THREADS threads, or else the CPUs
    that the process may use, and a ceiling on `hash_bytes` that suits the memory. `weights` holds a
    file of `outflank train`. `repeatable` makes each result of solve_many independent of the
    threads and of its neighbours.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        hash_bytes: int | None = None,
        bind: str = "auto",
        isa: str = "auto",
        weights: bytes | None = None,
        repeatable: bool = False,
    ) -> None:
        if threads is not None and not 1 <= threads <= 1024:
            raise ValueError(f"threads is from 1 to 1024, not {threads}")
        if hash_bytes is not None and not 1 << 10 <= hash_bytes <= 1 << 42:
            raise ValueError(f"hash_bytes is from 2**10 to 2**42, not {hash_bytes}")
        choices = place_of("bind", bind, BINDINGS), place_of("isa", isa, ISAS)
        self._handle = _native.create_solver(
            threads or 0, hash_bytes or 0, *choices, weights, repeatable
        )

    def cancel(self) -> None:
        """Stops the running call, or else the next one, from any thread.

        A solve or an analysis then gives what it has proven. Other calls raise RuntimeError.
        """
        _native.cancel(self._handle)

    def solve(
        self,
        position: Position | str,
        *,
        window: tuple[int, int] | None = None,
        all_moves: bool = False,
        pv: bool = True,
        time_limit: float | None = None,
        progress: Callable[[Progress], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        checkpoint_every: float | None = None,
        best_moves: bool = False,
    ) -> Result:
        """Solves one position on all threads.

        The score is exact if it lies strictly inside `window`. `progress` is called about ten
        times a second; an exception from it ends the solve. With a `checkpoint` file, the work is
        saved in jobs of at most `checkpoint_every` seconds, and the same call resumes.
        """

        def report(fields: Fields) -> None:
            if progress:
                progress(from_fields(Progress, fields))

        request = native_request(window, all_moves, pv, time_limit, best_moves)
        if checkpoint_every is not None and not (checkpoint_every > 0 and checkpoint):
            raise ValueError("checkpoint_every must be above 0, and needs a checkpoint")
        root = as_position(position)._to_native()
        with nullcontext() if checkpoint is None else store_file(checkpoint) as file:
            found = _native.solve(self._handle, root, request, report, file, checkpoint_every or 0)
        return result_of(found)

    def solve_many(
        self,
        black: ArrayLike,
        white: ArrayLike,
        side: ArrayLike = 0,
        *,
        window: tuple[ArrayLike, ArrayLike] | None = None,
        all_moves: bool = False,
        pv: bool = False,
        time_limit: float | None = None,
        progress: Callable[[int], object] | None = None,
        best_moves: bool = False,
    ) -> Batch:
        """Solves arrays of bitboards, one position to a thread.

        `side` is 0 for black and 1 for white, so by default the bitboards are those of the mover
        and the opponent. It and the window's edges are each one number or an array. `time_limit`
        is for each position. `progress` gets the number done, about ten times a second.
        """
        inputs = input_arrays(black, white, side, window)
        batch = empty_batch(len(inputs["black"]), pv, all_moves, best_moves)
        outputs = {name: array for name, array in vars(batch).items() if array is not None}
        request = 0, 0, 0, checked_limit(time_limit)
        _native.solve_batch(self._handle, len(batch), inputs | outputs, request, progress)
        return batch

    def perft(
        self, depth: int, position: Position | str | None = None, *, rule: Rule = "leaves"
    ) -> int:
        """Counts the lines of `depth` plies, from the standard start by default."""
        if not 0 <= depth <= 128:
            raise ValueError(f"depth is from 0 to 128, not {depth}")
        root = Position() if position is None else as_position(position)
        return _native.perft(self._handle, root._to_native(), depth, place_of("rule", rule, RULES))

    def estimate(
        self,
        position: Position | str,
        *,
        depth: int | None = None,
        confidence: int | None = None,
        time_limit: float | None = None,
        all_moves: bool = False,
        full_width: bool = False,
    ) -> Estimate:
        """A likely score and move, for a position of any size.

        It searches `depth` plies, or to the end for a score that is right about `confidence`
        percent of the time, or else for a second. `time_limit` may cut any of them short.
        """
        return run_estimate(
            self._handle,
            as_position(position),
            depth=depth,
            confidence=confidence,
            time_limit=checked_limit(time_limit),
            all_moves=bool(all_moves),
            full_width=bool(full_width),
        )

    def predict(
        self,
        position: Position | str,
        *,
        window: tuple[int, int] | None = None,
        all_moves: bool = False,
    ) -> Prediction:
        """What `solve` would cost with these arguments. The first calls also time the machine."""
        root, request = as_position(position)._to_native(), native_request(window, all_moves)
        fields = _native.predict(self._handle, root, request)
        named = {name.removeprefix("predicted_"): value for name, value in fields.items()}
        return from_fields(Prediction, named)

    def analyze(
        self,
        game: Record | str,
        *,
        empties: int | None = None,
        time_limit: float | None = None,
        from_move: int = 1,
        all_moves: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> Analysis:
        """Scores each move of a game from `empties` empty squares on, or 20, working backwards.

        With `time_limit` it takes the whole game, with estimates where the proofs do not reach.
        Moves before `from_move` are left out. `game` is a record of `read`, or text such as
        "f5d6c3...". `progress` gets the empties of the position in hand, about ten times a second.
        """
        return run_analysis(
            self._handle,
            game,
            empties,
            checked_limit(time_limit),
            from_move,
            ALL_MOVES * bool(all_moves),
            progress,
        )

    def puzzle(self, position: Position | str) -> Puzzle | None:
        """If exactly one of several moves wins, or one draws and none wins."""
        return find_puzzle(self._handle, as_position(position))

    def certify(
        self,
        positions: Position | str | Iterable[Position | str],
        path: str | os.PathLike[str],
        *,
        window: tuple[int, int] | None = None,
        leaf_empties: int | None = None,
    ) -> list[Result]:
        """Solves one position or several, and writes a proof of the results for `verify`.

        Positions of `leaf_empties` are left for the verifier to search; the default is 12, and
        more from 30 empties. The file is replaced only once every proof is whole. Until then it is
        PATH.partial, from which the same call goes on after a kill.
        """
        given = [positions] if isinstance(positions, (Position, str)) else positions
        roots = [as_position(position) for position in given]
        if not roots:
            raise ValueError("there is no position to certify")
        results = []
        with Draft(path, leaf_empties) as draft:
            for root in roots:
                results.append(self.solve(root, window=window))
                draft.add(self._handle, root, results[-1])
        return results

    def test(
        self,
        command: str | Sequence[str],
        *,
        protocol: Literal["lines", "nboard", "cassio"] = "lines",
        windows: bool = False,
        time_limit: float | None = None,
        timeout: float | None = None,
        seed: int = 0,
        only: Iterable[Position | str | tuple[Position | str, tuple[int, int]]] | None = None,
    ) -> Conformance:
        """Tests another solver, as `outflank test` does. A string is run through the shell.

        `only` replaces the suite with these positions, each alone or paired with a window.
        """
        pairs = [each if isinstance(each, tuple) else (each, (0, 0)) for each in only or ()]
        if only is not None and not pairs:
            raise ValueError("only holds no positions")
        asked = [(as_position(position)._to_native(), *window) for position, window in pairs]
        flags = WINDOW * (windows or any(alpha != beta for _, alpha, beta in asked))
        options = place_of("protocol", protocol, PROTOCOLS), flags, seed
        limits = checked_limit(time_limit), checked_limit(timeout)
        return conformance_of(
            _native.test(self._handle, Program(command), *options, *limits, asked)
        )

    def test_perft(
        self,
        command: str | Sequence[str],
        depth: int,
        position: Position | str | None = None,
        *,
        rule: Rule = "leaves",
        timeout: float | None = None,
    ) -> Verdict:
        """Tests another move generator, as `outflank perft --against` does."""
        root = Position() if position is None else as_position(position)
        question = root._to_native(), depth, place_of("rule", rule, RULES)
        found = _native.test_perft(
            self._handle, Program(command), *question, checked_limit(timeout)
        )
        return from_fields(Verdict, found)
