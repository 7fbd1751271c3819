"""A folder of labelled positions: its manifest, its shards, and batches for training."""

from __future__ import annotations

import importlib
import json
import os
import pathlib
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ._boards import planes, policy, transform, transform_moves

FORMAT = 1
MANIFEST = "manifest.json"
SPLITS = ("train", "validation")

Columns = dict[str, NDArray[Any]]


def write_whole(path: pathlib.Path, write: Callable[[BinaryIO], object]) -> None:
    """The draft has one name, so that a later run replaces what a kill left behind."""
    draft = path.with_name("draft")
    with draft.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def write_shard(path: pathlib.Path, columns: Columns) -> None:
    if path.suffix == ".npz":
        arrays: dict[str, Any] = columns
        write_whole(path, lambda file: np.savez(file, **arrays))
        return
    arrow, parquet = map(importlib.import_module, ("pyarrow", "pyarrow.parquet"))
    table = {
        name: array
        if array.ndim == 1
        else arrow.FixedSizeListArray.from_arrays(array.ravel(), array.shape[1])
        for name, array in columns.items()
    }
    write_whole(path, lambda file: parquet.write_table(arrow.table(table), file))


def read_shard(path: pathlib.Path) -> Columns:
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            return dict(arrays)
    table = importlib.import_module("pyarrow.parquet").read_table(path)
    columns = {name: table[name].combine_chunks() for name in table.column_names}
    return {
        name: column.flatten().to_numpy().reshape(len(column), -1)
        if hasattr(column.type, "list_size")
        else column.to_numpy()
        for name, column in columns.items()
    }


def read_manifest(folder: pathlib.Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        version, _, _ = manifest["format"], manifest["options"], manifest["shards"]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not the manifest of a data set") from error
    if version != FORMAT:
        raise ValueError(f"{path} has format {version}, and this release reads {FORMAT}")
    return manifest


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
    """A folder that `dataset` wrote. If that was cut short, it has the shards finished so far."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = pathlib.Path(folder)
        self.manifest = read_manifest(self.folder)

    def __len__(self) -> int:
        return sum(sum(shard["files"].values()) for shard in self.manifest["shards"])

    def files(self, split: str = "train") -> list[pathlib.Path]:
        if split not in SPLITS:
            raise ValueError(f"split is one of {', '.join(SPLITS)}, not {split!r}")
        names = (name for shard in self.manifest["shards"] for name in shard["files"])
        return [self.folder / pathlib.Path(name).name for name in names if name.startswith(split)]

    def arrays(self, split: str = "train") -> Columns:
        """Every column of a split, in memory."""
        parts = [read_shard(path) for path in self.files(split)]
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
        files = self.files(split)
        left: list[Columns] = []
        for place in np.arange(len(files)) if seed is None else random.permutation(len(files)):
            shard = read_shard(files[place])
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
