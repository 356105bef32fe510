"""Seeded random calls, on arrays in random layouts, give what NumPy gives."""

import ml_dtypes
import numpy as np
import pytest
import sheaf

NUMBERS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", ml_dtypes.bfloat16]
MOVED = [*NUMBERS, "?", "c8", "c16"]
UFUNCS = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "max": np.maximum, "min": np.minimum}


class Draw:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def one_of(self, choices):
        return choices[self.rng.integers(len(choices))]

    def shape(self, least_rank=0):
        return tuple(self.rng.integers(1, 6, self.rng.integers(least_rank, 4)))

    def values(self, shape, dtype):
        real, imaginary = self.rng.integers(0, 2 if dtype == "?" else 7, (2, *shape))
        return np.asarray(real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)

    def indices(self, shape, limit):
        return np.asarray(self.rng.integers(-np.asarray(limit), limit, shape)).astype(self.one_of(["i1", "i4", "i8"]))

    def layout(self, array):
        """The same values, laid out in another way."""
        way = self.rng.integers(6) if array.ndim else 0
        if way == 1:
            return np.asfortranarray(array)
        if way == 2:
            return np.repeat(array, 2, -1)[..., ::2]
        if way == 3:
            return array[::-1].copy()[::-1]
        if way == 4 and array.dtype != ml_dtypes.bfloat16:
            return array.astype(array.dtype.newbyteorder())
        if way == 5:
            return np.frombuffer(bytearray(b"\0" + array.tobytes()), array.dtype, offset=1).reshape(array.shape)
        return array.copy()

    def check(self, wanted, function, *arrays, **options):
        """The result is fresh, or goes to an `out` in any layout, or replaces the data of a scatter."""
        arrays = [self.layout(array) for array in arrays]
        fresh = self.layout(np.zeros_like(wanted))
        out = self.one_of([None, fresh, arrays[0] if function.__name__.startswith("scatter") else None])
        result = function(*arrays, **options, out=out)
        assert result is out or (out is None and result.dtype == wanted.dtype)
        assert result.shape == wanted.shape
        assert result.astype(wanted.dtype).tobytes() == wanted.tobytes()

    def scattered(self, data, cells, updates, reduction):
        result = data.copy()
        if reduction == "update":
            numbers = np.arange(data.size).reshape(data.shape)[cells]
            for number, update in zip(np.ravel(numbers), updates.ravel(), strict=True):
                result.reshape(-1)[number] = update
        else:
            with np.errstate(over="ignore", invalid="ignore"):
                UFUNCS[reduction].at(result, cells, updates)
        return result


@pytest.fixture(params=range(150))
def draw(request):
    return Draw(request.param)


def by_axis(draw, shape):
    axis = draw.rng.integers(-len(shape), len(shape))
    indices = draw.indices(draw.shape(), shape[axis])
    return indices, (slice(None),) * (axis % len(shape)) + (indices,), {"axis": axis}


def by_element(draw, shape):
    axis = draw.rng.integers(-len(shape), len(shape))
    indices = draw.indices(draw.rng.integers(1, np.add(shape, 1)), shape[axis])
    cells = list(np.indices(indices.shape))
    cells[axis] = indices
    return indices, tuple(cells), {"axis": axis}


def by_tuple(draw, shape):
    length = draw.rng.integers(1, len(shape) + 1)
    indices = draw.indices((*draw.shape(), length), shape[:length])
    return indices, tuple(np.moveaxis(indices, -1, 0)), {}


@pytest.mark.parametrize(
    ("gather", "scatter", "address"),
    [
        (sheaf.gather, sheaf.scatter_slices, by_axis),
        (sheaf.gather_elements, sheaf.scatter_elements, by_element),
        (sheaf.gather_nd, sheaf.scatter_nd, by_tuple),
    ],
)
def test_gathers_and_scatters(draw, gather, scatter, address):
    dtype = draw.one_of(MOVED)
    data = draw.values(draw.shape(1), dtype)
    indices, cells, options = address(draw, data.shape)
    gathered = np.asarray(data[cells])
    draw.check(gathered, gather, data, indices, **options)

    updates = draw.values(gathered.shape, dtype)
    reduction = draw.one_of(["update", *UFUNCS]) if dtype in NUMBERS else "update"
    if reduction == "mul":
        updates = np.asarray(updates % 2, dtype)  # Nothing overflows, so there is no NaN, whose bits are left open.
    wanted = draw.scattered(data, cells, updates, reduction)
    draw.check(wanted, scatter, data, indices, updates, **options, reduction=reduction)


@pytest.mark.parametrize(("policy", "mode"), [("clamp", "clip"), ("wrap", "wrap")])
def test_policies_are_numpys_modes(policy, mode):
    data, indices = np.arange(5), np.arange(-12, 12)
    result = sheaf.gather(data, indices, out_of_range=policy, negative_indices=False)
    assert result.tolist() == np.take(data, indices, mode=mode).tolist()


def test_top_k(draw):
    data = draw.values(draw.shape(1), draw.one_of(NUMBERS))
    axis, largest = draw.rng.integers(-data.ndim, data.ndim), draw.one_of([False, True])
    k = draw.rng.integers(data.shape[axis] + 1)
    order = np.argsort(data.astype(float) * (-1 if largest else 1), axis, kind="stable").take(range(k), axis)
    values, indices = sheaf.top_k(draw.layout(data), k, axis, largest=largest)
    np.testing.assert_array_equal(indices, order, strict=True)
    assert values.dtype == data.dtype
    assert values.tobytes() == np.take_along_axis(data, order, axis).tobytes()


def test_gather_dequantize(draw):
    rows, blocks, block_size = draw.rng.integers(1, 6, 3)
    codes, zeros = draw.values((rows, blocks * block_size), "u1"), draw.values((rows, blocks), "u1")
    scales = draw.rng.normal(size=(rows, blocks)).astype("f4")
    decoded = (codes.astype("f4") - zeros.repeat(block_size, 1)) * scales.repeat(block_size, 1)
    indices, dtype = draw.indices(draw.shape(), rows), draw.one_of(["f4", "f2", ml_dtypes.bfloat16])
    options = {"scales": draw.layout(scales), "zero_points": draw.layout(zeros), "block_size": block_size}
    wanted = decoded[indices].astype(dtype)
    draw.check(wanted, sheaf.gather_dequantize, codes, indices, format="u8", dtype=dtype, **options)


def test_gather_reduce(draw):
    rows, width, picks, count = draw.rng.integers(1, 9, 4)
    table, weights = draw.rng.normal(size=(rows, width)).astype("f4"), draw.rng.normal(size=picks).astype("f4")
    indices, ids = draw.indices((picks,), rows), draw.rng.integers(count, size=picks)
    options = {"segments": draw.layout(ids), "segment_count": count}
    if draw.one_of([False, True]):
        ids.sort()
        options = {"offsets": draw.layout(np.searchsorted(ids, range(count + 1)))}
    sums = np.zeros((count, width), "f4")
    np.add.at(sums, ids, table[indices] * weights[:, None])
    draw.check(sums, sheaf.gather_reduce, table, indices, weights=draw.layout(weights), **options)

    maxima, winners = sheaf.gather_reduce(table, indices, reduction="max", return_indices=True, **options)
    for segment in range(count):
        [members] = np.nonzero(ids == segment)
        terms = table[indices[members]]
        assert maxima[segment].tolist() == (terms.max(0).tolist() if members.size else [0] * width)
        assert winners[segment].tolist() == (members[terms.argmax(0)].tolist() if members.size else [-1] * width)
