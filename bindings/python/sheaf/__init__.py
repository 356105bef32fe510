"""Gather, scatter and top-k, with the same bits at any thread count and on every instruction set.

Arguments are NumPy arrays, anything with `__dlpack__` on the CPU, lists or scalars. An array is not copied, unless a
stride is negative or its bytes are swapped. Results are NumPy arrays. All functions but top_k() take:

out: An array or tensor of the result's shape and type, which is filled and returned.
out_of_range: What a bad index does. "error" raises IndexError. With "ignore", a gather gives zeros, and a scatter or a
    reduction skips it. "clamp" takes the nearest end, and "wrap" the remainder.
negative_indices: Whether a negative index counts from the end, once.

A scatter gives the result of applying its updates one at a time, in row-major order. With `out=data` it works in
place, and a failure leaves `data` untouched. The scatters take:

reduction: How an update meets its cell: "update" (the last wins), "add", "sub", "mul", "max", "min" or "mean".
include_self: If false, a cell's first update replaces its old value.
wide_sums: If true, "add" and "sub" of 16-bit floats run in float32, and round once.

A bad type raises TypeError, and a bad shape or option ValueError.

>>> import sheaf
>>> sheaf.gather([10, 20, 30], [2, 7], out_of_range="ignore").tolist()
[30, 0]
"""

from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike

from . import _arrays, _core
from ._arrays import Array, Input

__all__ = [
    "gather",
    "gather_dequantize",
    "gather_elements",
    "gather_nd",
    "gather_reduce",
    "get_num_threads",
    "scatter_elements",
    "scatter_nd",
    "scatter_slices",
    "set_num_threads",
    "top_k",
]
__version__: str = _core.version

OutOfRange: TypeAlias = Literal["error", "ignore", "clamp", "wrap"]
Reduction: TypeAlias = Literal["update", "add", "sub", "mul", "max", "min", "mean"]


def gather(
    data: Input,
    indices: Input,
    axis: SupportsIndex = 0,
    *,
    batch_dims: SupportsIndex = 0,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Takes whole slices along an axis, as np.take() does.

    result[b.., o.., i.., s..] = data[b.., o.., indices[b.., i..], s..], where b.. are `batch_dims` dimensions.

    >>> gather([[1, 2], [3, 4], [5, 6]], [2, 0]).tolist()
    [[5, 6], [1, 2]]
    >>> gather([[1, 2], [3, 4]], [1, 0], axis=1, batch_dims=1).tolist()
    [2, 3]
    """
    arrays = _arrays.array("data", data), _arrays.integers("indices", indices), _arrays.output(out)
    result = _core.gather(*arrays, axis, batch_dims, out_of_range, negative_indices)
    return result if out is None else out


def gather_elements(
    data: Input,
    indices: Input,
    axis: SupportsIndex = 0,
    *,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Takes one element for each index, as torch.gather() does.

    result[p] = data[p with p[axis] = indices[p]]. Unlike np.take_along_axis(), it does not broadcast.

    >>> gather_elements([[1, 2], [3, 4]], [[0, 0], [1, 0]], axis=1).tolist()
    [[1, 1], [4, 3]]
    """
    arrays = _arrays.array("data", data), _arrays.integers("indices", indices), _arrays.output(out)
    result = _core.gather_elements(*arrays, axis, None, out_of_range, negative_indices)
    return result if out is None else out


def gather_nd(
    data: Input,
    indices: Input,
    *,
    batch_dims: SupportsIndex = 0,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Takes one slice for each tuple along the last dimension of the indices.

    result[b.., i.., s..] = data[b.., *indices[b.., i..], s..], where b.. are `batch_dims` dimensions.

    >>> gather_nd([[1, 2], [3, 4]], [[1, 0], [0, 1]]).tolist()
    [3, 2]
    """
    arrays = _arrays.array("data", data), _arrays.integers("indices", indices), _arrays.output(out)
    result = _core.gather_nd(*arrays, None, batch_dims, out_of_range, negative_indices)
    return result if out is None else out


def scatter_slices(
    data: Input,
    indices: Input,
    updates: Input,
    axis: SupportsIndex = 0,
    *,
    batch_dims: SupportsIndex = 0,
    reduction: Reduction = "update",
    include_self: bool = True,
    wide_sums: bool = False,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Updates whole slices along an axis: the inverse of gather(), and torch's index_copy() and index_add().

    result[b.., o.., indices[b.., i..], s..] meets updates[b.., o.., i.., s..].

    >>> cache = np.zeros((3, 2), np.int32)
    >>> scatter_slices(cache, [1], [[7, 8]], out=cache).tolist()
    [[0, 0], [7, 8], [0, 0]]
    """
    arrays = _arrays.of_scatter(data, indices, updates, out)
    result = _core.scatter_slices(
        *arrays, axis, batch_dims, out_of_range, negative_indices, reduction, include_self, wide_sums
    )
    return result if out is None else out


def scatter_elements(
    data: Input,
    indices: Input,
    updates: Input,
    axis: SupportsIndex = 0,
    *,
    reduction: Reduction = "update",
    include_self: bool = True,
    wide_sums: bool = False,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Updates one element for each index: the inverse of gather_elements().

    result[p with p[axis] = indices[p]] meets updates[p]. The updates have the shape of the indices.

    >>> scatter_elements([0, 0, 0], [2, 0, 2], [1, 1, 1], reduction="add").tolist()
    [1, 0, 2]
    """
    arrays = _arrays.of_scatter(data, indices, updates, out)
    result = _core.scatter_elements(
        *arrays, axis, None, out_of_range, negative_indices, reduction, include_self, wide_sums
    )
    return result if out is None else out


def scatter_nd(
    data: Input,
    indices: Input,
    updates: Input,
    *,
    reduction: Reduction = "update",
    include_self: bool = True,
    wide_sums: bool = False,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Updates one slice for each tuple along the last dimension of the indices: the inverse of gather_nd().

    result[*indices[i..], s..] meets updates[i.., s..].

    >>> scatter_nd([[5, 5], [5, 5]], [[0, 1], [1, 1]], [9, 2], reduction="max").tolist()
    [[5, 9], [5, 5]]
    """
    arrays = _arrays.of_scatter(data, indices, updates, out)
    result = _core.scatter_nd(*arrays, None, None, out_of_range, negative_indices, reduction, include_self, wide_sums)
    return result if out is None else out


def top_k(data: Input, k: SupportsIndex, axis: SupportsIndex = -1, *, largest: bool = True) -> tuple[Array, Array]:
    """Returns the k best values along an axis, best first, and their indices as int64.

    Ties go to the lower index, NaN is above everything, and -0 equals +0.

    >>> top_k([1.5, 9.0, 4.0, 9.0], 3)
    (array([9., 9., 4.]), array([1, 3, 2]))
    """
    return _core.top_k(_arrays.array("data", data), k, axis, largest)


def gather_dequantize(
    data: Input,
    indices: Input,
    *,
    format: str,
    scales: Input | None = None,
    zero_points: Input | None = None,
    zero_point: SupportsIndex = 0,
    block_size: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array:
    """Takes rows of a packed table, and decodes them: result[i.., :] = decode(data[indices[i..]]).

    data: uint8, with one packed row to a row.
    format: GGUF's "q4_0", "q4_1", "q5_0", "q5_1", "q8_0" and "q2_k" to "q6_k"; FBGEMM's "rowwise8" and "rowwise4"; or
        codes alone, "u8", "s8", "u4" and "s4", whose value is (code - zero) * scale, with the low nibble first.
    scales: For codes alone: float32 or float16, one for each block of each row.
    block_size: How many values share a scale. The default is the whole row.
    zero_point, zero_points: The zero, as one number, or as one for each scale, packed like the codes.
    dtype: float32, float16 or bfloat16. The default is that of `out`, or else float32.

    >>> gather_dequantize([[0x98], [0x7A]], [1], format="u4", scales=[[1.0], [0.5]], zero_point=8).tolist()
    [[1.0, -0.5]]
    """
    result = _core.gather_dequantize(
        _arrays.table(data, scales, zero_points, format),
        _arrays.integers("indices", indices),
        _arrays.output(out),
        (format, block_size, zero_point, dtype, out_of_range, negative_indices),
    )
    return result if out is None else out


@overload
def gather_reduce(
    data: Input,
    indices: Input | None = None,
    *,
    offsets: Input | None = None,
    segments: Input | None = None,
    segment_count: SupportsIndex | None = None,
    weights: Input | None = None,
    reduction: Literal["add", "mean", "max", "min"] = "add",
    return_indices: Literal[False] = False,
    format: str | None = None,
    scales: Input | None = None,
    zero_points: Input | None = None,
    zero_point: SupportsIndex = 0,
    block_size: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array: ...
@overload
def gather_reduce(
    data: Input,
    indices: Input | None = None,
    *,
    offsets: Input | None = None,
    segments: Input | None = None,
    segment_count: SupportsIndex | None = None,
    weights: Input | None = None,
    reduction: Literal["add", "mean", "max", "min"] = "add",
    return_indices: Literal[True],
    format: str | None = None,
    scales: Input | None = None,
    zero_points: Input | None = None,
    zero_point: SupportsIndex = 0,
    block_size: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> tuple[Array, Array]: ...
@overload
def gather_reduce(
    data: Input,
    indices: Input | None = None,
    *,
    offsets: Input | None = None,
    segments: Input | None = None,
    segment_count: SupportsIndex | None = None,
    weights: Input | None = None,
    reduction: Literal["add", "mean", "max", "min"] = "add",
    return_indices: bool,
    format: str | None = None,
    scales: Input | None = None,
    zero_points: Input | None = None,
    zero_point: SupportsIndex = 0,
    block_size: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array | tuple[Array, Array]: ...
def gather_reduce(
    data: Input,
    indices: Input | None = None,
    *,
    offsets: Input | None = None,
    segments: Input | None = None,
    segment_count: SupportsIndex | None = None,
    weights: Input | None = None,
    reduction: Literal["add", "mean", "max", "min"] = "add",
    return_indices: bool = False,
    format: str | None = None,
    scales: Input | None = None,
    zero_points: Input | None = None,
    zero_point: SupportsIndex = 0,
    block_size: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    out: Any = None,
    out_of_range: OutOfRange = "error",
    negative_indices: bool = True,
) -> Array | tuple[Array, Array]:
    """Takes rows of a table and reduces each segment of them: an embedding bag, or a graph layer's aggregation.

    result[s, :] = reduce(weights[e] * decode(data[indices[e]])) over the picks e of segment s, in float32 and in order.
    A segment without a pick gives 0. Without indices, pick e is row e.

    data: float32, float16 or bfloat16, or packed; then `format` and its kin are as for gather_dequantize().
    offsets: Segment s has the picks from offsets[s] up to offsets[s + 1]. They rise from 0 to the number of picks.
    segments, segment_count: Or pick e belongs to segment segments[e], in any order. Without these or offsets, each
        row of the indices is a segment.
    weights: float32, one for each pick.
    return_indices: For "max" and "min", also returns the first pick that has each value, or -1, as int64.
    dtype: The default is that of `out`, or else of a plain table, or else float32.

    >>> gather_reduce([[1, 2], [3, 4], [5, 6]], [0, 2, 1], offsets=[0, 2, 3], reduction="mean").tolist()
    [[3.0, 4.0], [3.0, 4.0]]
    """
    result, winners = _core.gather_reduce(
        _arrays.table(data, scales, zero_points, format),
        None if indices is None else _arrays.integers("indices", indices),
        None if offsets is None else _arrays.integers("offsets", offsets),
        None if segments is None else _arrays.integers("segments", segments),
        segment_count,
        None if weights is None else _arrays.array("weights", weights, np.float32),
        _arrays.output(out),
        reduction,
        return_indices,
        (format, block_size, zero_point, dtype, out_of_range, negative_indices),
    )
    result = result if out is None else out
    return result if winners is None else (result, winners)


def set_num_threads(count: SupportsIndex) -> None:
    """Sets how many threads share a large call, the caller's included. The default, 0, is one for each processor.

    >>> set_num_threads(0)
    """
    _core.set_num_threads(count)


def get_num_threads() -> int:
    """Returns how many threads share a large call.

    >>> get_num_threads() >= 1
    True
    """
    return _core.get_num_threads()
