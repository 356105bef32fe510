from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import DTypeLike, NDArray

_Array: TypeAlias = NDArray[Any]
_Table: TypeAlias = tuple[_Array, _Array | None, _Array | None]
_TableOptions: TypeAlias = tuple[str | None, SupportsIndex | None, SupportsIndex, DTypeLike | None, str, bool]

version: str

def gather(
    data: _Array,
    indices: _Array,
    out: _Array | None,
    axis: SupportsIndex | None,
    batch_dims: SupportsIndex | None,
    out_of_range: str,
    negative_indices: bool,
    /,
) -> _Array: ...

gather_elements = gather
gather_nd = gather

def scatter_slices(
    data: _Array,
    indices: _Array,
    updates: _Array,
    out: _Array | None,
    axis: SupportsIndex | None,
    batch_dims: SupportsIndex | None,
    out_of_range: str,
    negative_indices: bool,
    reduction: str,
    include_self: bool,
    wide_sums: bool,
    /,
) -> _Array: ...

scatter_elements = scatter_slices
scatter_nd = scatter_slices

def top_k(data: _Array, k: SupportsIndex, axis: SupportsIndex, largest: bool, /) -> tuple[_Array, _Array]: ...
def gather_dequantize(table: _Table, indices: _Array, out: _Array | None, options: _TableOptions, /) -> _Array: ...
def gather_reduce(
    table: _Table,
    indices: _Array | None,
    offsets: _Array | None,
    segments: _Array | None,
    segment_count: SupportsIndex | None,
    weights: _Array | None,
    out: _Array | None,
    reduction: str,
    return_indices: bool,
    options: _TableOptions,
    /,
) -> tuple[_Array, _Array | None]: ...
def set_num_threads(count: SupportsIndex, /) -> None: ...
def get_num_threads() -> int: ...
def unpack_capsule(capsule: object, /) -> tuple[_Array, int]: ...
