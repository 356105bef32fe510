"""Calls that nobody tuned for, drawn from seeds, so that a change cannot dig a cliff unseen."""

import math

import numpy as np

from .case import Array, Case, Gather, GatherElements, GatherND, Reduction, TopK
from .patterns import Rng, scatter_elements, scatter_nd, skewed, values

TYPES = {"float32": 0.5, "float16": 0.2, "int8": 0.1, "int32": 0.1, "int64": 0.05, "float64": 0.05}
LEAST_ELEMENTS, MOST_ELEMENTS = 100_000, 2_000_000


def on_log_scale(rng: Rng, low: float, high: float) -> int:
    return max(round(low * math.pow(max(high / low, 1), rng.random())), 1)


def shape_of(rng: Rng) -> tuple[int, ...]:
    """Up to four extents that share out a number of elements unevenly."""
    shares = rng.dirichlet(np.ones(rng.integers(1, 5)))
    elements = on_log_scale(rng, LEAST_ELEMENTS, MOST_ELEMENTS)
    return tuple(max(round(elements**share), 2) for share in shares)


def positions(rng: Rng, size: int, shape: tuple[int, ...], axis: int) -> Array:
    picks = rng.integers(0, size, shape)
    match rng.integers(8):
        case 0:
            return np.sort(picks, axis)
        case 1:
            return skewed(rng, size, shape)
        case 2 if axis < len(shape) - 1:
            return np.repeat(picks[..., :1], shape[-1], -1)
        case 3:
            return picks - size * (rng.random(shape) < 0.01)
    return picks


def draw(seed: int) -> Case:
    rng = np.random.default_rng(seed)
    data = values(rng, shape_of(rng), rng.choice(list(TYPES), p=list(TYPES.values())))
    shape, axis = data.shape, int(rng.integers(data.ndim))
    # How many times over the data is picked or updated.
    share = on_log_scale(rng, LEAST_ELEMENTS / 2, MOST_ELEMENTS) / data.size
    count = max(round(share * shape[axis]), 1)
    reductions: list[Reduction] = ["update", "add", "max", "mean" if data.dtype == np.float32 else "update"]
    reduction = reductions[rng.integers(len(reductions))]

    def elements() -> Array:
        return positions(rng, shape[axis], (*shape[:axis], count, *shape[axis + 1 :]), axis)

    def tuples() -> Array:
        return np.stack([positions(rng, size, (count * math.prod(shape[:axis]),), 0) for size in shape[: axis + 1]], -1)

    match seed % 6:
        case 0:
            return Gather(data, positions(rng, shape[axis], (count,), 0), axis)
        case 1:
            return GatherElements(data, elements(), axis)
        case 2:
            return GatherND(data, tuples())
        case 3:
            return scatter_elements(rng, data, elements(), axis, reduction)
        case 4:
            return scatter_nd(rng, data, tuples(), "update" if reduction == "mean" else reduction)
    return TopK(data, on_log_scale(rng, 0.3, min(shape[axis], 1000)), axis)
