"""The data and the index patterns that workloads are made of."""

from collections.abc import Callable

import numpy as np

from .case import Array, Case, Reduction, ScatterElements, ScatterND

Rng = np.random.Generator
Workloads = dict[str, Callable[[Rng], Case]]


def make(workloads: Workloads, name: str) -> Case:
    """A workload's inputs, which depend on its name alone."""
    return workloads[name](np.random.default_rng(list(name.encode())))


def values(rng: Rng, shape: tuple[int, ...], dtype: str = "float32") -> Array:
    if np.dtype(dtype).kind == "f":
        return rng.standard_normal(shape, dtype=np.float32).astype(dtype, copy=False)
    return rng.integers(0, 127, shape).astype(dtype)


def distinct(rng: Rng, rows: int, size: int, picks: int) -> Array:
    """For each row, `picks` different positions below `size`, in random order."""
    return np.stack([rng.permutation(size)[:picks] for _ in range(rows)])


def skewed(rng: Rng, size: int, shape: tuple[int, ...]) -> Array:
    """Positions whose frequencies fall as those of words do, with the frequent ones spread over the table."""
    return rng.permutation(size)[(rng.zipf(1.2, shape) - 1) % size]


def expanded(rows: Array, width: int) -> Array:
    """Row indices repeated along a new last axis, as exporters write a batched row lookup."""
    return np.repeat(rows[..., None], width, -1)


def points(rng: Rng, sizes: tuple[int, ...], count: int) -> Array:
    return np.stack([rng.integers(0, size, count) for size in sizes], -1)


def scatter_elements(rng: Rng, data: Array, indices: Array, axis: int, reduction: Reduction = "update") -> Case:
    """The call with random updates."""
    return ScatterElements(data, indices, values(rng, indices.shape, data.dtype.name), axis, reduction)


def scatter_nd(rng: Rng, data: Array, indices: Array, reduction: Reduction = "update") -> Case:
    """The call with random updates."""
    shape = indices.shape[:-1] + data.shape[indices.shape[-1] :]
    return ScatterND(data, indices, values(rng, shape, data.dtype.name), reduction)
