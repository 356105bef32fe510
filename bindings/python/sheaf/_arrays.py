"""Sees what callers pass as NumPy arrays, without a copy if it has memory of its own."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

Array: TypeAlias = NDArray[Any]


class SupportsDLPack(Protocol):
    def __dlpack__(self) -> Any: ...
    def __dlpack_device__(self) -> tuple[Any, int]: ...


Input: TypeAlias = ArrayLike | SupportsDLPack

# DLPack's numbers. Pinned host memory, of CUDA and of ROCm, is the CPU's too.
_HOSTS = (1, 3, 11)
_DEVICES = {2: "a CUDA GPU", 4: "an OpenCL device", 7: "a Vulkan GPU", 8: "a Metal GPU", 10: "a ROCm GPU"}
_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
_BFLOAT = 4


def bfloat16() -> np.dtype[Any]:
    import ml_dtypes  # It takes a while, and most callers never need it.

    dtype: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
    return dtype


def _capsule_of(tensor: Any) -> object:
    try:
        return tensor.__dlpack__(max_version=(1, 0))
    except TypeError:  # The producer is older than DLPack 1.0.
        return tensor.__dlpack__()


def _from_dlpack(name: str, tensor: Any) -> Array:
    """Unlike np.from_dlpack(), it knows bfloat16, and keeps an older producer's tensor writable."""
    device = int(tensor.__dlpack_device__()[0])
    if device not in _HOSTS:
        place = _DEVICES.get(device, f"a device of DLPack's type {device}")
        raise ValueError(f"{name} is on {place}, but must be on the CPU")
    if hasattr(tensor, "is_neg") and tensor.is_neg():  # PyTorch would export the values without their sign.
        raise ValueError(f"{name} is negated lazily, which DLPack cannot say: call resolve_neg()")
    try:
        raw, code = _core.unpack_capsule(_capsule_of(tensor))
    except (BufferError, TypeError) as error:
        raise ValueError(f"{name} cannot be shared through DLPack: {error}") from error
    if code == _BFLOAT and raw.itemsize == 2:
        return raw.view(bfloat16())
    if code not in _KINDS or (_KINDS[code] == "c" and raw.itemsize < 8):
        raise TypeError(f"the type of {name} has DLPack's code {code} and {8 * raw.itemsize} bits, which Sheaf lacks")
    return raw.view(f"{_KINDS[code]}{raw.itemsize}")


def _generality(dtype: np.dtype[Any]) -> int:
    return {"b": 0, "i": 1, "u": 1, "f": 2, "V": 2, "c": 3}.get(dtype.kind, 4)  # NumPy has no kind for bfloat16.


def _from_numbers(name: str, numbers: Any, dtype: DTypeLike | None) -> Array:
    """Python's own numbers have no width, so they take `dtype`, unless that would drop a fraction."""
    try:
        natural = np.asarray(numbers)
        if dtype is None or (natural.size and _generality(natural.dtype) > _generality(np.dtype(dtype))):
            return natural
        return np.asarray(numbers, dtype)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{name} cannot become an array: {error}") from error


def array(name: str, value: Any, dtype: DTypeLike | None = None) -> Array:
    """`dtype` is for lists and Python's scalars. Anything with a type of its own keeps it."""
    if isinstance(value, np.ndarray):
        return value
    if hasattr(value, "__dlpack__"):
        return _from_dlpack(name, value)
    if value is None:
        raise TypeError(f"{name} is None, but must be an array")
    return _from_numbers(
        name, value, dtype if isinstance(value, list | tuple | range | int | float | complex) else None
    )


def integers(name: str, value: Any) -> Array:
    if isinstance(value, np.ndarray):
        return value
    found = array(name, value)
    # NumPy takes an empty list to hold floats. A list of bools stays one, and is refused, since it may be a mask.
    return found.astype(np.int64) if isinstance(value, list | tuple | range) and found.size == 0 else found


def output(out: Any) -> Array | None:
    if out is None or isinstance(out, np.ndarray):
        return out
    if not hasattr(out, "__dlpack__"):
        raise TypeError(f"out is a {type(out).__name__}, but must be a NumPy array or have __dlpack__")
    return _from_dlpack("out", out)


def of_scatter(data: Input, indices: Input, updates: Input, out: Any) -> tuple[Array, Array, Array, Array | None]:
    cells = array("data", data)
    return cells, integers("indices", indices), array("updates", updates, cells.dtype), output(out)


def table(
    data: Input, scales: Input | None, zero_points: Input | None, format: str | None
) -> tuple[Array, Array | None, Array | None]:
    codes = np.float32 if format in (None, "plain") else np.int8 if format == "s8" else np.uint8
    return (
        array("data", data, codes),
        None if scales is None else array("scales", scales, np.float32),
        None if zero_points is None else array("zero_points", zero_points, codes),
    )
