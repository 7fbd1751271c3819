"""The shards of a data set: writing them, reading them, and batches for training."""

from __future__ import annotations

import importlib
import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._boards import planes, policy, transform, transform_moves
from ._manifest import Shard, checksum, read_manifest

SPLITS = ("train", "validation")
SUFFIXES = {"numpy": ".npz", "parquet": ".parquet"}

Columns = dict[str, NDArray[Any]]


def encoded(columns: Columns, suffix: str) -> bytes:
    file = io.BytesIO()
    if suffix == ".npz":
        arrays: dict[str, Any] = columns
        np.savez(file, **arrays)
    else:
        arrow, parquet = map(importlib.import_module, ("pyarrow", "pyarrow.parquet"))
        table = {
            name: array
            if array.ndim == 1
            else arrow.FixedSizeListArray.from_arrays(array.ravel(), array.shape[1])
            for name, array in columns.items()
        }
        parquet.write_table(arrow.table(table), file)
    return file.getvalue()


def decoded(content: bytes, suffix: str) -> Columns:
    if suffix == ".npz":
        with np.load(io.BytesIO(content)) as arrays:
            return dict(arrays)
    arrow, parquet = map(importlib.import_module, ("pyarrow", "pyarrow.parquet"))
    table = parquet.ParquetFile(arrow.BufferReader(content)).read()
    columns = {name: table[name].combine_chunks() for name in table.column_names}
    return {
        name: column.flatten().to_numpy().reshape(len(column), -1)
        if hasattr(column.type, "list_size")
        else column.to_numpy()
        for name, column in columns.items()
    }


class ShardFile:
    """One file of a shard, which is read only if it is as the manifest says."""

    def __init__(self, folder: Path, shard: Shard, name: str) -> None:
        self.path = folder / Path(name).name
        self.positions, self.sha256 = shard.files[name], shard.sha256.get(name)

    def fault(self, what: str) -> ValueError:
        return ValueError(f"{self.path} {what}; the call that made the data set will make it again")

    def matches(self, content: bytes) -> bool:
        """Without a checksum, it must at least decode to the right number of positions."""
        if self.sha256:
            return checksum(content) == self.sha256
        try:
            return len(decoded(content, self.path.suffix)["side"]) == self.positions
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
            return False

    def is_intact(self) -> bool:
        return self.path.exists() and self.matches(self.path.read_bytes())

    def content(self) -> bytes:
        content = self.path.read_bytes()
        if not self.matches(content):
            raise self.fault("has been altered")
        return content

    def read(self) -> Columns:
        return decoded(self.content(), self.path.suffix)


def rows(columns: Columns, chosen: NDArray[Any] | slice) -> Columns:
    return {name: array[chosen] for name, array in columns.items()}


def joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def turned(columns: Columns, symmetry: NDArray[Any]) -> Columns:
    result = dict(columns, move=transform_moves(columns["move"], symmetry))
    for name in {"black", "white", "best_moves"} & set(columns):
        result[name] = transform(columns[name], symmetry)
    for name in {"move_wdl", "move_scores"} & set(columns):
        result[name] = np.empty_like(columns[name])
        places = transform_moves(np.arange(65), symmetry[:, None])
        np.put_along_axis(result[name], places, columns[name], axis=1)
    return result


def for_training(columns: Columns) -> Columns:
    columns["planes"] = planes(columns["black"], columns["white"], columns["side"]).astype(
        np.float32
    )
    if "best_moves" in columns:
        columns["policy"] = policy(columns["best_moves"])
    return columns


class Dataset:
    """A folder that `dataset` wrote. If that was cut short, it has the shards finished so far.

    A shard that is missing or has been altered raises ValueError.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        manifest = read_manifest(self.folder)
        self.manifest = manifest.as_json()
        self._files = [
            ShardFile(self.folder, shard, name) for shard in manifest.shards for name in shard.files
        ]
        for file in self._files:
            if not file.path.exists():
                raise file.fault("is missing")

    def __len__(self) -> int:
        return sum(file.positions for file in self._files)

    def _files_of(self, split: str) -> list[ShardFile]:
        if split not in SPLITS:
            raise ValueError(f"split is one of {', '.join(SPLITS)}, not {split!r}")
        return [file for file in self._files if file.path.name.startswith(split)]

    def files(self, split: str = "train") -> list[Path]:
        """The files of a split, for a loader of your own. Each is checked first."""
        files = self._files_of(split)
        for file in files:
            file.content()
        return [file.path for file in files]

    def arrays(self, split: str = "train") -> Columns:
        """Every column of a split, in memory."""
        parts = [file.read() for file in self._files_of(split)]
        return joined(parts) if parts else {}

    def batches(
        self, size: int = 1024, split: str = "train", *, seed: int | None = 0, augment: bool = False
    ) -> Iterator[Columns]:
        """One pass over a split, with one shard in memory at a time.

        A batch has the stored columns, `planes`, and with best moves `policy`. The order is
        shuffled by `seed`, unless that is None. `augment` turns each position at random.
        """
        if size < 1:
            raise ValueError(f"size must be above 0, not {size}")
        random = np.random.default_rng(seed)
        files = self._files_of(split)
        left: list[Columns] = []
        for place in np.arange(len(files)) if seed is None else random.permutation(len(files)):
            shard = files[place].read()
            if seed is not None:
                shard = rows(shard, random.permutation(len(shard["side"])))
            if augment:
                shard = turned(shard, random.integers(8, size=len(shard["side"])))
            shard = joined([*left, shard])
            whole = len(shard["side"]) // size * size
            for first in range(0, whole, size):
                yield for_training(rows(shard, slice(first, first + size)))
            left = [rows(shard, slice(whole, None))]
        if left and len(left[0]["side"]):
            yield for_training(left[0])
