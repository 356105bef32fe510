"""Models in ONNX Runtime with our library loaded. Where no result is given, the runtime's own is the right one."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidGraph, RuntimeException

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


def test_node(node_test, load):
    session = load(node_test.model)
    assert session.served == ([] if node_test.node.op_type == "Scatter" else [node_test.node.op_type])
    assert_same(session(*node_test.inputs), node_test.outputs)


@pytest.mark.parametrize("opset", range(11, 27))
def test_every_opset(load, opset):
    session, inputs = load(ALL_SIX, opset), draw(np.random.default_rng(opset), 9)
    assert session.served == SIX
    assert_same(session(*inputs), load(ALL_SIX, opset, sheaf=False)(*inputs))


@pytest.mark.parametrize(
    ("opset", "body", "served"),
    [
        (9, "v, i = TopK<k = 2>(x)", []),
        (10, "k = Constant<value = int64[1] {2}>() v, i = TopK(x, k)", ["TopK"]),
        (9, "t, i = TopK<k = 2>(x) v = Gather<axis = 1>(x, i)", ["Gather"]),
        (10, "k = Constant<value = int64[1] {2}>() t, i = TopK(x, k) v = Scatter<axis = 1>(x, i, t)", ["TopK"]),
    ],
)
def test_old_opsets_keep_their_meaning(load, opset, body, served):
    graph = f"(float[3, 4] x) => (float[] v, int64[3, 2] i) {{ {body} }}"
    session = load(graph, opset)
    assert session.served == served
    assert_same(session(X), load(graph, opset, sheaf=False)(X))


@pytest.mark.parametrize("opset", [100, 1000])
def test_an_opset_that_the_runtime_does_not_know_is_still_refused(load, opset):
    with pytest.raises((*REFUSAL, InvalidGraph)):
        load(ALL_SIX, opset)


def test_other_operators_static_shapes_and_constant_folding_are_kept(load):
    session = load("""(float[2, 2, 2] x, int64[5] i) => (float[] y, int64[] folded) {
        picked = Gather(x, i)
        y = Softmax(picked)
        table = Constant<value = int64[3] {2, 0, 1}>()
        folded = Gather(table, table)
    }""")
    assert session.served == ["Gather"]
    assert session.runtime.get_outputs()[0].shape == [5, 2, 2]
    got = session(np.ones((2, 2, 2), np.float32), np.zeros(5, np.int64))
    assert_same(got, [np.full((5, 2, 2), 0.5, np.float32), np.array([1, 2, 0])])  # Before opset 13, it is 0.25.


@pytest.mark.parametrize("index", ["int32", "int64"])
@pytest.mark.parametrize(
    "name", ["bool", "float16", "float", "double", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64))]
)
def test_types(load, name, index):
    session = load(f"({name}[3, 4] x, {index}[2] i) => ({name}[] y) {{ y = Gather<axis = 1>(x, i) }}")
    x = (X % 3).astype(onnx.helper.tensor_dtype_to_np_dtype(getattr(onnx.TensorProto, name.upper())))
    assert session.served == ["Gather"]
    assert_same(session(x, np.array([-1, 1], index)), [x[:, [3, 1]]])


def test_bfloat16_rounds_at_each_step(load):
    session = load("""(float[1] x, int64[2] i, float[2] u) => (float[] y) {
        bx = Cast<to = 16>(x)
        bu = Cast<to = 16>(u)
        by = ScatterElements<reduction = "add">(bx, i, bu)
        y = Cast<to = 1>(by)
    }""")
    assert session(np.float32([256]), np.array([0, 0]), np.float32([3, 3]))[0].tolist() == [264]


@pytest.mark.parametrize(("reduction", "wanted"), [("add", [1, 1, 1, 0]), ("mul", [1, 0, 0, 0])])
def test_booleans_stay_zero_or_one(load, reduction, wanted):
    body = f'y = ScatterElements<reduction = "{reduction}">(x, i, u)'
    session = load(f"(bool[4] x, int64[4] i, bool[4] u) => (bool[4] y) {{ {body} }}")
    (got,) = session(np.bool_([1, 1, 0, 0]), np.arange(4), np.bool_([1, 0, 1, 0]))
    assert got.view(np.uint8).tolist() == wanted


def test_ranks_may_change_and_tensors_may_be_empty(load):
    session = load("(float[] x, int64[] i) => (float[] y) { y = Gather(x, i) }")
    for x in (X, X[None], X[:, :0], X[0]):
        for shape in [(), (1,), (1, 1), (0,), (2, 0, 3), (2,)]:
            indices = np.zeros(shape, np.int64)
            assert_same(session(x, indices), [np.take(x, indices, 0)])


def test_k_may_change_alone(load):
    session = load("(float[3, 4] x, int64[1] k) => (float[] v, int64[] i) { v, i = TopK<sorted = 0>(x, k) }")
    for k in (0, 2, 2, 4, 0, 1):
        assert_same(session(X, np.array([k]))[:1], [X[:, ::-1][:, :k]])


@pytest.mark.parametrize("threads", [1, 3])
def test_concurrent_runs_whose_shapes_all_differ(load, threads):
    random = np.random.default_rng(threads)
    calls = [draw(random, most) for most in [8, 40, 400] * 20]
    session, reference = load(ALL_SIX, threads=threads), load(ALL_SIX, sheaf=False)
    assert session.served == SIX
    with ThreadPoolExecutor(4) as pool:
        for inputs, got in zip(calls, pool.map(lambda inputs: session(*inputs), calls), strict=True):
            assert_same(got, reference(*inputs))


@pytest.mark.parametrize(
    ("body", "indices", "message"),
    [
        ("y = Gather(x, i)", [0, 7], "Gather: .*7"),
        ("y = GatherElements(x, i)", [[0, -9]], "GatherElements: .*-9"),
        ("y = GatherElements(x, i)", [[0] * 5], "GatherElements: .*5"),
        ("y = GatherND(x, i)", [[0, 4]], "GatherND: .*4"),
        ("u = Cast<to = 1>(i) y = ScatterElements(x, i, u)", [[3]], "ScatterElements: .*3"),
        ("y = ScatterND(x, i, x)", [[0], [1], [8]], "ScatterND: .*8"),
        ("y, w = TopK(x, i)", [5], "TopK: .*5"),
        ("y, w = TopK(x, i)", [-1], "TopK: .*-1"),
        ("y, w = TopK(x, i)", [1, 1], r"TopK: K must have the shape \[1\]"),
        ("y = Gather(x, i)", np.zeros([1] * 9, np.int64), "input 1 has rank 9"),
    ],
)
def test_our_errors_become_the_runtimes(load, body, indices, message):
    session = load(f"(float[] x, int64[] i) => (float[] y) {{ {body} }}")
    with pytest.raises(REFUSAL, match=f"Sheaf: {message}"):
        session(X, np.array(indices))


def test_a_session_outlives_an_error_on_its_threads(load):
    session = load("(float[] x, int64[] i) => (float[] y) { y = Gather(x, i) }", threads=2)
    indices = np.arange(200_000) % 3
    bad = np.where(np.arange(200_000) < 199_999, indices, 77)
    for _ in range(2):
        with pytest.raises(REFUSAL, match=r"Sheaf: Gather: .*77"):
            session(X, bad)
        assert_same(session(X, indices), [X[indices]])


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("string", "y = Gather(x, i)", "string tensors are not supported"),
        ("float", 'y = ScatterElements<reduction = "mean">(x, i, x)', "the reduction is 'mean'"),
        ("float", "y = GatherElements<axis = 4294967296>(x, i)", "the attribute axis is out of range"),
    ],
)
def test_what_sheaf_cannot_run_is_refused_at_load(load, name, body, message):
    with pytest.raises(REFUSAL, match=f"Sheaf: {message}.*, in the .* node"):
        load(f"({name}[] x, int64[] i) => ({name}[] y) {{ {body} }}")


def test_registering_twice_is_harmless(load):
    session = load("(float[] x, int64[] i) => (float[] y) { y = Gather(x, i) }", registrations=2)
    assert session.served == ["Gather"]
    assert session(np.float32([5, 6]), np.int64([1]))[0].tolist() == [6]
