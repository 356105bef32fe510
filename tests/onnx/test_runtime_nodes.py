"""Nodes that our library serves in ONNX Runtime. Where no result is given, the runtime's own is the right one."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from conftest import NEWEST_OPSET
from models import ALL_SIX, REFUSAL, SIX, X, assert_same, draw


def test_node(any_node_test, load):
    model, name = any_node_test.model, any_node_test.node.op_type
    # TopK's newest definition only adds bfloat16, so an older runtime can run these too.
    model.ir_version, model.opset_import[0].version = 8, min(model.opset_import[0].version, NEWEST_OPSET)
    session = load(model)
    assert_same(session(*any_node_test.inputs), any_node_test.outputs)
    assert (session.served, session.handed_over) == ([] if name == "Scatter" else [name], [])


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


@pytest.mark.parametrize("kind", [np.int32, np.int64])
@pytest.mark.parametrize("axis", [0, -1])
@pytest.mark.parametrize("indices", [0, 2, -3, [1], [], [3, -1, 0, -4], [7, -8], [8], [-9], 256, [0] * 9, [[1], [0]]])
def test_constant_indices_into_a_shape(load, kind, axis, indices):
    model = onnx.parser.parse_model(f"""<ir_version: 8, opset_import: ["": 18]>
        graph (int64[] x) => (int64[] y) {{ y = Gather<axis = {axis}>(x, i) }}""")
    indices = np.array(indices, kind)
    model.graph.initializer.append(onnx.numpy_helper.from_array(indices, "i"))
    session = load(model)
    assert session.served == ["Gather"]
    for shape in [(1,), (2,), (3,), (4,), (7,), (8,), (9,), (300,), (9, 9)]:
        x = (np.arange(np.prod(shape)).reshape(shape) + 1) << 40
        if np.all((-shape[axis] <= indices) & (indices < shape[axis])):
            assert_same(session(x), [np.asarray(np.take(x, indices, axis))])
        else:
            with pytest.raises(REFUSAL, match=r"Sheaf: Gather: .*out of range"):
                session(x)


def test_constant_indices_into_a_vector_that_lacks_the_axis(load):
    session = load("(int64[] x) => (int64[] y) { i = Constant<value = int64 {0}>() y = Gather<axis = 1>(x, i) }")
    with pytest.raises(REFUSAL, match="Sheaf: Gather: the axis is 1, but the data has rank 1"):
        session(np.array([5, 6]))


def test_a_run_may_override_default_indices(load):
    session = load("(int64[3] x, int64 i = {1}) => (int64 y) { y = Gather(x, i) }")
    x = np.array([5, 6, 7])
    assert_same(session(x) + session.runtime.run(None, {"x": x, "i": np.array(2)}), [np.array(6), np.array(7)])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("slices", "picks"), [(1, 1), (1, 2), (1, 3), (3, 1), (1, 512), (1, 513), (7, 73), (7, 74)])
def test_few_rows_of_any_width(load, threads, slices, picks):
    """The library copies up to 512 rows and 1 MiB by itself."""
    session = load("(uint8[] x, int32[] i) => (uint8[] y) { y = Gather<axis = 1>(x, i) }", threads=threads)
    random, widest = np.random.default_rng(picks), (1 << 20) // (slices * picks)
    for width in (1, 63, 257, widest // 3, widest, widest + 1):
        x, indices = random.integers(0, 256, (slices, 5, width), np.uint8), random.integers(-5, 5, picks, np.int32)
        assert_same(session(x, indices), [x[:, indices]])
    assert (session.served, session.handed_over) == (["Gather"], [])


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
        ("y = Gather<axis = 4294967296>(x, i)", [0], "Gather: the axis .* rank 2"),
        ("y = GatherND(x, i)", [[0, 0, 0]], "GatherND: .* 3 dimensions"),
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


LABELS = np.array(["ash", "birch", "cedar"], object)
RANK_9 = X.reshape(3, 1, 1, 1, 1, 1, 1, 2, 2)


@pytest.mark.parametrize(
    ("name", "body", "x", "indices"),
    [
        ("string", "y = Gather(x, i)", LABELS, [[2, 0]]),
        ("string", "y = GatherND(x, i)", LABELS, [[2], [0]]),
        ("string", "y = ScatterElements(x, i, x)", LABELS, [2, 0, 1]),
        ("float", "y = Gather(x, i)", RANK_9, [2, 0] * 300),
        ("float", "y = Gather(x, i)", X, np.ones([3] * 8, np.int64)),
        ("float", "y = GatherND<batch_dims = 1>(x, i)", X[None], [[[2]], [[1]]]),
    ],
)
def test_what_sheaf_cannot_run_goes_to_the_runtimes_kernel(load, name, body, x, indices):
    graph, inputs = f"({name}[] x, int64[] i) => ({name}[] y) {{ {body} }}", (x, np.array(indices))
    plain, session = load(graph, sheaf=False), load(graph)
    for _ in range(2):
        assert_same(session(*inputs), plain(*inputs))
    assert session.handed_over == session.served != []
