"""Scatters in ONNX Runtime that write over their input."""

import numpy as np
import onnxruntime
import pytest
from conftest import RELEASE
from models import X, assert_same


@pytest.mark.parametrize(("name", "width"), [("ScatterElements", 1024), ("ScatterND", 1)])
def test_scatters_reuse_an_intermediate(load, name, width):
    """The runtime logs each growth of its arena. From release 1.18, eight scatters need no buffer of their own."""
    steps = " ".join(f"t{n + 1} = {name}(t{n}, i, u)" for n in range(8))
    session = load(f"""(float[1280, 1024] x, int64[1, {width}] i, float[1, 1024] u) => (float[] y) {{
        t0 = Neg(x) {steps} y = ReduceMax(t8)
    }}""")
    x = np.ones((1280, 1024), np.float32)
    onnxruntime.set_default_logger_severity(1)
    got = session(x, np.full((1, width), 7), x[:1])
    onnxruntime.set_default_logger_severity(2)
    assert_same(got, [x[:1, :1]])
    assert session.handed_over == []
    assert session.log.count(f"num_bytes: {x.nbytes}") == (1 if RELEASE >= 18 else 2)


def test_a_scatter_spares_data_that_is_used_again(load):
    session = load("""(float[3, 4] x, int64[1, 1] i, float[1, 4] u) => (float[] y) {
        t = Neg(x)
        s = ScatterND(t, i, u)
        y = Sub(s, t)
    }""")
    assert_same(session(X, np.array([[0]]), X[:1]), [np.vstack([2 * X[:1], 0 * X[1:]])])


def test_a_cache_bound_as_input_and_output_is_updated_in_place(load):
    session = load(
        "(float[3, 4] past, int64[1, 1] i, float[1, 4] u) => (float[3, 4] now) { now = ScatterND(past, i, u) }"
    )
    cache, binding = np.zeros_like(X), session.runtime.io_binding()
    value = onnxruntime.OrtValue.ortvalue_from_numpy(cache)
    binding.bind_ortvalue_input("past", value)
    binding.bind_ortvalue_output("now", value)
    for step in range(3):
        position = np.array([[step]])
        binding.bind_cpu_input("i", position)
        binding.bind_cpu_input("u", X[step : step + 1])
        session.runtime.run_with_iobinding(binding)
    assert_same([cache], [X])
    assert session.handed_over == []
