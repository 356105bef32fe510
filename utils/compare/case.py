"""One operator call with its inputs, and its result according to NumPy."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Reduction = Literal["update", "add", "max", "mean"]


@dataclass(frozen=True)
class Gather:
    data: Array
    indices: Array
    axis: int = 0
    batch_dims: int = 0


@dataclass(frozen=True)
class GatherElements:
    data: Array
    indices: Array
    axis: int


@dataclass(frozen=True)
class GatherND:
    data: Array
    indices: Array
    batch_dims: int = 0


@dataclass(frozen=True)
class ScatterElements:
    data: Array
    indices: Array
    updates: Array
    axis: int
    reduction: Reduction = "update"


@dataclass(frozen=True)
class ScatterND:
    data: Array
    indices: Array
    updates: Array
    reduction: Reduction = "update"


@dataclass(frozen=True)
class TopK:
    data: Array
    k: int
    axis: int = -1
    smallest: bool = False


Case = Gather | GatherElements | GatherND | ScatterElements | ScatterND | TopK


def family(case: Case) -> str:
    return "TopK" if isinstance(case, TopK) else "Scatters" if hasattr(case, "updates") else "Gathers"


def inputs(case: Case) -> dict[str, Array]:
    return {name: value for name, value in vars(case).items() if isinstance(value, np.ndarray)}


def options(case: Case) -> dict[str, Any]:
    return {name: value for name, value in vars(case).items() if not isinstance(value, np.ndarray)}


def coordinates(case: GatherElements | GatherND | ScatterElements | ScatterND) -> tuple[Array, ...]:
    """The call's indices as NumPy's advanced indexing takes them: one array for each leading axis of the data."""
    if isinstance(case, GatherElements | ScatterElements):
        grid: list[Array] = list(np.indices(case.indices.shape, sparse=True))
        grid[case.axis] = case.indices
        return tuple(grid)
    batch_dims = case.batch_dims if isinstance(case, GatherND) else 0
    batch = np.indices(case.indices.shape[:-1], sparse=True)[:batch_dims]
    return (*batch, *np.moveaxis(case.indices, -1, 0))


def _gather(data: Array, indices: Array, axis: int, batch_dims: int) -> Array:
    if batch_dims == 0:
        return data.take(indices, axis)
    items = zip(data, indices, strict=True)
    return np.stack([_gather(table, picks, axis - 1, batch_dims - 1) for table, picks in items])


def _scatter(case: ScatterElements | ScatterND) -> Array:
    result = case.data.copy()
    if case.reduction == "update":
        result[coordinates(case)] = case.updates
    elif case.reduction == "mean":  # Of F32.
        terms = np.ones_like(result)
        np.add.at(terms, coordinates(case), 1)
        np.add.at(result, coordinates(case), case.updates)
        result /= terms
    else:
        combine: np.ufunc = np.add if case.reduction == "add" else np.maximum
        combine.at(result, coordinates(case), case.updates)
    return result


def _top_k(case: TopK) -> list[Array]:
    scores = case.data.astype(np.float64)
    order = np.argsort(scores if case.smallest else -scores, case.axis, kind="stable")
    best = order.take(np.arange(case.k), case.axis)
    return [np.take_along_axis(case.data, best, case.axis), best]


def expected(case: Case) -> list[Array]:
    """The outputs of a call whose indices are in range and whose data has no NaN."""
    match case:
        case Gather():
            return [_gather(case.data, case.indices, case.axis, case.batch_dims)]
        case GatherElements() | GatherND():
            return [case.data[coordinates(case)]]
        case ScatterElements() | ScatterND():
            return [_scatter(case)]
        case TopK():
            return _top_k(case)
