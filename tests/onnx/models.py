"""What the tests in ONNX Runtime share: a graph with all six operators, inputs, and checks."""

import numpy as np
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, RuntimeException

REFUSAL = (Fail, InvalidArgument, RuntimeException)
ALL_SIX = """(float[N, C] x, int64[1] k, int64[M, 1] rows) => (float[] a, float[] b, float[] c, float[] d) {
    top, where = TopK(x, k)
    picked = GatherElements<axis = 1>(x, where)
    a = ScatterElements<axis = -1>(x, where, top)
    b = GatherND(picked, rows)
    c = ScatterND(picked, rows, b)
    d = Gather(x, rows)
}"""
SIX = ["Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND", "TopK"]
X = np.arange(12, dtype=np.float32).reshape(3, 4)


def assert_same(got, wanted):
    for one, other in zip(got, wanted, strict=True):
        np.testing.assert_array_equal(one, other, strict=True)


def draw(random, most):
    rows, columns = random.integers(1, most, 2)
    scores = random.integers(0, 50, (rows, columns)).astype(np.float32)
    return scores, random.integers(1, columns + 1, 1), random.integers(-rows, rows, (random.integers(1, most), 1))
