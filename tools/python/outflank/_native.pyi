from collections.abc import Callable
from typing import Any, BinaryIO

from typing_extensions import TypeAlias

_Position: TypeAlias = tuple[int, int, int]
_Request: TypeAlias = tuple[int, int, int, float]
_StoreFile: TypeAlias = tuple[bytes, bool]
_Record: TypeAlias = tuple[
    _Position,
    _Position,
    bytes,
    int | None,
    list[tuple[int, int]],
    tuple[int, int] | None,
    str,
    dict[str, str],
]
_Step: TypeAlias = tuple[_Position, bytes]
_Fields: TypeAlias = dict[str, Any]

version: str

def describe(position: _Position, /) -> tuple[str, int, bool, int]: ...
def play(position: _Position, move: int, /) -> _Position: ...
def parse(text: str, /) -> _Position: ...
def open_reader(
    path: bytes,
    format: str,
    start: _Position | None,
    side: str | None,
    columns: str | None,
    encoding: str | None,
    /,
) -> object: ...
def next_record(reader: object, empties: int, /) -> tuple[int, _Record | str] | None: ...
def create_solver(
    threads: int, hash_bytes: int, bind: int, isa: int, weights: bytes | None, repeatable: bool, /
) -> object: ...
def default_config() -> tuple[int, int]: ...
def cancel(solver: object, /) -> None: ...
def solve(
    solver: object,
    position: _Position,
    request: _Request,
    progress: Callable[[_Fields], object] | None,
    checkpoint: _StoreFile | None,
    job_seconds: float,
    /,
) -> _Fields: ...
def solve_batch(
    solver: object,
    count: int,
    arrays: dict[str, Any],
    request: _Request,
    progress: Callable[[int], object] | None,
    /,
) -> None: ...
def map_positions(count: int, arrays: dict[str, Any], /) -> None: ...
def create_generator(
    seed: int,
    flags: int,
    empties: tuple[int, int],
    kind: int,
    margin: tuple[int, int],
    per_game: int,
    /,
) -> object: ...
def add_game(generator: object, solver: object, start: _Position, plies: bytes, /) -> None: ...
def generate(generator: object, solver: object, most: int, /) -> bytes: ...
def perft(solver: object, position: _Position, depth: int, rule: int, /) -> int: ...
def estimate(
    solver: object, position: _Position, flags: int, depth: int, confidence: int, limit: float, /
) -> _Fields: ...
def predict(solver: object, position: _Position, request: _Request, /) -> dict[str, Any]: ...
def parse_game(text: str, /) -> tuple[_Position, bytes]: ...
def analyze(
    solver: object,
    start: _Position,
    plies: bytes,
    empties: int,
    flags: int,
    progress: Callable[[int], object] | None,
    time_limit: float,
    from_move: int,
    /,
) -> tuple[dict[str, Any], list[_Step], int]: ...
def find_puzzle(solver: object, position: _Position, /) -> dict[str, Any] | None: ...
def check_certificate_path(path: bytes, /) -> None: ...
def open_certificate(path: bytes, /) -> object: ...
def certify(
    solver: object,
    certificate: object,
    position: _Position,
    claim: tuple[int, int, int],
    leaves: tuple[int, int],
    /,
) -> None: ...
def finish_certificate(certificate: object, /) -> None: ...
def verify(
    file: BinaryIO,
    max_leaf_empties: int,
    threads: int,
    part: tuple[int, int],
    checkpoint: bytes,
    progress: Callable[[int, int], object] | None,
    /,
) -> tuple[int, int, bytes, list[tuple[_Position, int, int, int]], str, int]: ...
def store_open(file: _StoreFile, create: bool, /) -> None: ...
def store_status(file: _StoreFile, /) -> _Fields: ...
def store_lookup(file: _StoreFile, position: _Position, /) -> _Fields: ...
def store_export(file: _StoreFile, /) -> list[_Fields]: ...
def store_import(file: _StoreFile, name: bytes, text: str | None, /) -> _Fields: ...
def store_drop(file: _StoreFile, name: bytes, source: int, /) -> _Fields: ...
def store_salvage(file: _StoreFile, damaged: bytes, /) -> _Fields: ...
def store_frontier(
    file: _StoreFile, solver: object, position: _Position, request: _Request, empties: int, /
) -> list[_Fields]: ...
def test(
    solver: object,
    program: object,
    protocol: int,
    flags: int,
    seed: int,
    time_limit: float,
    timeout: float,
    only: list[tuple[_Position, int, int]],
    /,
) -> list[_Fields]: ...
def test_perft(
    solver: object, program: object, position: _Position, depth: int, rule: int, timeout: float, /
) -> _Fields: ...
