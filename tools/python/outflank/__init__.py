"""An exact Othello endgame solver.

A score is the final disc difference for the side to move, with the empty squares going to the
winner. In a bitboard, bit 0 is a1, bit 7 is h1 and bit 63 is h8.

The classes of results may gain fields in later releases, so read their fields by name.
"""

from . import _native
from ._analysis import Analysis, Ply, Puzzle
from ._arrays import NO_MOVE, NO_SCORE, PASS, Batch, bitboards
from ._boards import (
    SYMMETRIES,
    canonical,
    legal_moves,
    planes,
    play,
    policy,
    squares,
    transform,
    transform_moves,
)
from ._certificates import CertificateError, Claim, Part, verify, verify_part
from ._dataset import dataset
from ._estimates import Estimate, MoveEstimate
from ._generating import generate
from ._plain import (
    analyze,
    certify,
    estimate,
    perft,
    predict,
    puzzle,
    solve,
    solve_many,
    test,
    test_perft,
)
from ._position import MOVE_NAMES, Position
from ._reading import Record, read
from ._results import MoveScore, Prediction, Progress, Result
from ._shards import Dataset
from ._solver import Solver
from ._store import Bounds, Store, StoreStatus, Subproblem
from ._testing import Conformance, Stage, Verdict

__version__: str = _native.version

__all__ = [
    "MOVE_NAMES",
    "NO_MOVE",
    "NO_SCORE",
    "PASS",
    "SYMMETRIES",
    "Analysis",
    "Batch",
    "Bounds",
    "CertificateError",
    "Claim",
    "Conformance",
    "Dataset",
    "Estimate",
    "MoveEstimate",
    "MoveScore",
    "Part",
    "Ply",
    "Position",
    "Prediction",
    "Progress",
    "Puzzle",
    "Record",
    "Result",
    "Solver",
    "Stage",
    "Store",
    "StoreStatus",
    "Subproblem",
    "Verdict",
    "analyze",
    "bitboards",
    "canonical",
    "certify",
    "dataset",
    "estimate",
    "generate",
    "legal_moves",
    "perft",
    "planes",
    "play",
    "policy",
    "predict",
    "puzzle",
    "read",
    "solve",
    "solve_many",
    "squares",
    "test",
    "test_perft",
    "transform",
    "transform_moves",
    "verify",
    "verify_part",
]
