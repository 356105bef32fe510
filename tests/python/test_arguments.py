"""What people pass, and what they are told if it will not do."""

import ctypes
import tracemalloc

import ml_dtypes
import numpy as np
import pytest
import sheaf

DATA = np.arange(6, dtype="f4").reshape(3, 2)


class Tensor:
    """Another framework's tensor, which offers nothing but DLPack. NumPy's capsule is given another type's code."""

    def __init__(self, array, device=1, code=None):
        self.array, self.device, self.code = array, device, code

    def __dlpack_device__(self):
        return self.device, 0

    def __dlpack__(self, *, max_version=None):
        capsule = self.array.__dlpack__(max_version=max_version)
        if self.code is not None:
            address = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
                ("PyCapsule_GetPointer", ctypes.pythonapi)
            )
            offset_of_code = 52  # In DLManagedTensorVersioned.
            ctypes.c_uint8.from_address(address(capsule, b"dltensor_versioned") + offset_of_code).value = self.code
        return capsule


class OldTensor(Tensor):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


class NegatedTensor(Tensor):
    def is_neg(self):
        return True


def read_only(array):
    return np.broadcast_to(array, array.shape)


@pytest.mark.parametrize("wrap", [Tensor, OldTensor, lambda array: Tensor(array, device=3)])
@pytest.mark.parametrize("dtype", ["f4", "i2", "u8", "?", "c16"])
def test_dlpack_in_place(wrap, dtype):
    cells = np.zeros((2, 3), dtype)
    tensor = wrap(cells.T)
    assert sheaf.scatter_slices(tensor, wrap(np.array([2])), wrap(np.ones((1, 2), dtype)), out=tensor) is tensor
    assert cells.tolist() == [[0, 0, 1]] * 2


def test_dlpack_that_is_read_only_reversed_empty_or_a_scalar():
    assert sheaf.gather(Tensor(read_only(DATA[::-1])), Tensor(np.array(0))).tolist() == [4, 5]
    assert sheaf.gather(Tensor(DATA), Tensor(np.zeros(0, int))).shape == (0, 2)


def test_dlpack_bfloat16():
    values, indices = sheaf.top_k(Tensor(np.array([-2, 3, 1], ml_dtypes.bfloat16).view("u2"), code=4), 2)
    assert (values.dtype, values.tolist(), indices.tolist()) == (ml_dtypes.bfloat16, [3, 1], [1, 2])


def test_lists_and_scalars():
    assert sheaf.gather(DATA, 1).tolist() == sheaf.gather(DATA, np.uint8(1)).tolist() == [2, 3]
    assert sheaf.gather(DATA, []).shape == (0, 2)
    assert sheaf.gather(DATA, range(2), axis=np.int64(1)).tolist() == DATA.tolist()
    assert sheaf.scatter_nd(DATA, (0, 1), 7)[0].tolist() == [0, 7]
    assert sheaf.gather_reduce(DATA, [[0, 2]], weights=[[0.5, 1]]).tolist() == [[4, 5.5]]


def test_options_of_the_scatters():
    ones = np.ones(2, "f2")
    for wide_sums, total in ((False, 2048), (True, 2050)):
        assert sheaf.scatter_elements(np.float16([2048]), [0, 0], ones, reduction="add", wide_sums=wide_sums) == total
    assert sheaf.scatter_elements([9, 9], [0, 0], [2, 4], reduction="mean", include_self=False).tolist() == [3, 9]
    assert sheaf.scatter_slices(DATA, [1, 0, 5], [7, 8, 9], 1, batch_dims=1, out_of_range="ignore").tolist() == [
        [0, 7],
        [8, 3],
        [4, 5],
    ]
    assert sheaf.gather_nd(DATA, [[1], [0], [1]], batch_dims=1).tolist() == [1, 2, 5]


def test_what_the_library_can_address_is_not_copied(tmp_path):
    table = np.ones((1000, 1000), "f4")
    np.save(tmp_path / "table.npy", table)
    mapped = np.load(tmp_path / "table.npy", mmap_mode="r")
    unaligned = np.frombuffer(b"\0" + table.tobytes(), "f4", offset=1).reshape(table.shape)

    def peak_of(array):
        tracemalloc.start()
        assert sheaf.gather_nd(array, [3, 4]) == 1
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    for array in (mapped, unaligned, table.T, table[::2, 1:], np.broadcast_to(table[0], table.shape), Tensor(table)):
        assert peak_of(array) < 10_000
    assert peak_of(table[::-1]) >= table.nbytes


@pytest.mark.parametrize("step", [1, -1])
def test_a_failed_scatter_in_place_changes_nothing(step):
    cells = np.zeros(3, "c16")[::step]
    with pytest.raises(IndexError):
        sheaf.scatter_elements(cells, [0, 3], [1j, 2], out=cells)
    assert not cells.any()


REFUSALS = [
    (
        lambda: sheaf.gather(DATA, [[0, 3]]),
        IndexError,
        "gather: index 3 at position [0, 1] of indices is out of range: dimension 0 of data has extent 3",
    ),
    (lambda: sheaf.gather_reduce(DATA, offsets=[0, 4]), IndexError, "offset 4 at position 1 of offsets"),
    (lambda: sheaf.gather(DATA, [0.5]), TypeError, "indices is float64, but must be an integer type"),
    (lambda: sheaf.gather(DATA, [True, False, True]), TypeError, "indices is bool"),
    (lambda: sheaf.gather(None, 0), TypeError, "data is None"),
    (lambda: sheaf.gather(DATA.astype(object), 0), TypeError, "data is object"),
    (lambda: sheaf.gather(DATA.astype("G"), 0), TypeError, "data is complex256"),
    (lambda: sheaf.gather(Tensor(DATA.view("u1"), code=10), 0), TypeError, "DLPack's code 10"),
    (lambda: sheaf.gather(DATA, 0, axis=None), TypeError, "axis is None, but must be an integer"),
    (lambda: sheaf.gather(DATA, 0, out=[0, 0]), TypeError, "out is a list"),
    (
        lambda: sheaf.gather(DATA > 0, 0, out=np.zeros(2, "u1")),
        TypeError,
        "out is uint8, but must be that of data, bool",
    ),
    (lambda: sheaf.gather(DATA.astype("c16"), 0, out=np.zeros(2, "c8")), TypeError, "out is complex64"),
    (lambda: sheaf.top_k(DATA > 0, 1), TypeError, "data is bool"),
    (lambda: sheaf.scatter_nd([1j], [0], 1j, reduction="add"), TypeError, "data is complex128"),
    (lambda: sheaf.scatter_nd([1], [0], 0.5), TypeError, "updates is float64, but must be that of data, int64"),
    (
        lambda: sheaf.gather_reduce(DATA, [[0]], weights=np.ones((1, 1))),
        TypeError,
        "weights is float64, but must be float32",
    ),
    (lambda: sheaf.gather_reduce(DATA, [[0]], dtype=int), TypeError, "dtype is int64"),
    (lambda: sheaf.scatter_nd(np.uint8([1]), [0], 300), ValueError, "updates cannot become an array"),
    (lambda: sheaf.gather(DATA, [[0], [0, 1]]), ValueError, "indices cannot become an array"),
    (lambda: sheaf.gather(DATA, 0, axis=2), ValueError, "axis is 2, but data has rank 2"),
    (lambda: sheaf.gather(DATA, 0, axis=2**32), ValueError, "axis is 4294967296"),
    (lambda: sheaf.gather(np.zeros((1,) * 9), 0), ValueError, "9"),
    (lambda: sheaf.gather(DATA, 0, out_of_range="clip"), ValueError, "one of 'error', 'ignore', 'clamp', 'wrap'"),
    (lambda: sheaf.gather(DATA, 0, out=np.zeros((1, 2), "f4")), ValueError, "shape of out is [1, 2], but must be [2]"),
    (lambda: sheaf.gather(DATA, 0, out=DATA[1]), ValueError, "memory of out overlaps that of data"),
    (lambda: sheaf.gather(DATA, 0, out=read_only(np.zeros(2, "f4"))), ValueError, "out is read-only"),
    (lambda: sheaf.gather(DATA, 0, out=Tensor(read_only(np.zeros(2, "f4")))), ValueError, "out is read-only"),
    (lambda: sheaf.gather(Tensor(DATA, device=2), 0), ValueError, "data is on a CUDA GPU"),
    (lambda: sheaf.gather(OldTensor(read_only(DATA)), 0), ValueError, "data cannot be shared through DLPack"),
    (lambda: sheaf.gather(NegatedTensor(DATA), 0), ValueError, "call resolve_neg()"),
    (lambda: sheaf.top_k(DATA, 3), ValueError, "top_k: k is 3, but data has only 2"),
    (lambda: sheaf.scatter_nd([1], [0], 1, reduction="sub", include_self=False), ValueError, "reduction is 'sub'"),
    (lambda: sheaf.gather_dequantize([[1]], 0, format="q9"), ValueError, "format is 'q9', but must be one of"),
    (lambda: sheaf.gather_dequantize([[1]], 0, format="u8"), ValueError, "scales is None"),
    (lambda: sheaf.gather_reduce(DATA, segments=[0, 0, 0]), ValueError, "segments and segment_count go together"),
    (lambda: sheaf.gather_reduce(DATA, segments=[0], offsets=[0]), ValueError, "only one may be"),
    (lambda: sheaf.gather_reduce(DATA, [[0]], return_indices=True), ValueError, "return_indices is set"),
    (lambda: sheaf.set_num_threads(-1), ValueError, "count is -1"),
]


@pytest.mark.parametrize(("call", "kind", "words"), REFUSALS, ids=[row[2] for row in REFUSALS])
def test_refusals(call, kind, words):
    with pytest.raises(kind) as caught:
        call()
    assert words in str(caught.value)
