"""Models in ONNX Runtime with our library loaded. Where no result is given, the runtime's own is the right one."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from conftest import LIBRARY, NEWEST_OPSET, RELEASE, STANDARD_OPS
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


def test_node(any_node_test, load):
    model, name = any_node_test.model, any_node_test.node.op_type
    # TopK's newest definition only adds bfloat16, so an older runtime can run these too.
    model.ir_version, model.opset_import[0].version = 8, min(model.opset_import[0].version, NEWEST_OPSET)
    session = load(model)
    assert_same(session(*any_node_test.inputs), any_node_test.outputs)
    assert (session.served, session.handed_over) == ([] if name == "Scatter" else [name], [])


@pytest.mark.parametrize("opset", range(11, NEWEST_OPSET + 1))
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


@pytest.mark.parametrize(
    ("body", "served"),
    [
        ("k = Constant<value = int64[1] {50}>() v, i = TopK(s, k)", []),
        ("i = ArgMax<axis = 1>(s)", ["ArgMax"]),
        ("n = Neg(s) i = ArgMin<axis = 1>(n)", ["ArgMin"]),
    ],
)
@pytest.mark.parametrize("ops", [None, "default,ArgMax,ArgMin"])
def test_half_scores_are_ranked_before_they_are_rounded(load, body, served, ops):
    """In F16, each sigmoid here is 1."""
    session = load(f"(float16[1, 60] x) => (int64[] i) {{ s = Sigmoid(x) {body} }}", ops=ops)
    (got,) = session(np.linspace(9, 11, 60, dtype=np.float16)[None])
    assert (got[0, 0], session.served, session.handed_over) == (59, served if ops else [], [])


def test_top_k_on_request_warns_of_half_scores(load):
    graph = "({0}[3, 4] x, int64[1] k) => ({0}[] v, int64[] i) {{ v, i = TopK(x, k) }}"
    assert "Sheaf ranks F16" in load(graph.format("float16")).log
    assert "Sheaf ranks F16" not in load(graph.format("float")).log


@pytest.mark.parametrize(
    ("shape", "attributes", "wanted"),
    [("N, 5, 7", "axis = 1", ["N", 1, 7]), ("N, 5, 7", "axis = -1, keepdims = 0", ["N", 5]), ("5", "keepdims = 0", [])],
)
def test_arg_max_has_its_shape_inferred(load, shape, attributes, wanted):
    session = load(f"(float[{shape}] x) => (int64[] y) {{ y = ArgMax<{attributes}>(x) }}")
    assert (session.served, session.runtime.get_outputs()[0].shape) == (["ArgMax"], wanted)


@pytest.mark.parametrize(
    "body",
    [
        "y = local.best(x)",
        """yes = Constant<value = int64 {3}>() again = Constant<value = bool {1}>()
           y = Loop(yes, again) <body = step (int64 n, bool go) => (bool on, int64[] one) {
               on = Identity(go) row = Gather(x, n) one = ArgMin(row) }>""",
        "t = Transpose(x) i = ArgMax<axis = 0>(t) y = Transpose(i)",
        """s = Constant<value = float {2}>() z = Constant<value = uint8 {0}>()
           q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) y = ArgMax<axis = 1>(d)""",
        "c = Constant<value = float[3] {1, 5, 2}>() i = ArgMax(c) r = Gather(x, i) y = Cast<to = 7>(r)",
    ],
    ids=["function", "loop", "transposed", "quantized", "constant"],
)
def test_arg_max_where_the_runtime_rewrites_the_graph(load, body):
    model = onnx.parser.parse_model(f"""<ir_version: 8, opset_import: ["": 18, "local": 1]>
        graph (float[3, 4] x) => (int64[] y) {{ {body} }}
        <domain: "local", opset_import: ["": 18]> best (a) => (b) {{ b = ArgMax<axis = 1>(a) }}""")
    session = load(model)
    assert {"ArgMax", "ArgMin"} & set(session.served)
    assert_same(session(X % 5), load(model, sheaf=False)(X % 5))


@pytest.mark.parametrize("source", [Path, Path.read_bytes], ids=["path", "bytes"])
@pytest.mark.parametrize(("ops", "served"), [(None, SIX[:-1]), ("default,TopK", SIX)])
def test_the_runtimes_own_format(load, tmp_path, source, ops, served):
    graph = ALL_SIX.replace("float[] d) {", "float[] d, int64[] e, int64[] f) { e = ArgMax(x) f = ArgMin(x)")
    plain, inputs = load(graph, sheaf=False, save_to=tmp_path / "saved.ort"), draw(np.random.default_rng(0), 40)
    session = load(source(tmp_path / "saved.ort"), ops=ops)
    assert_same(session(*inputs), plain(*inputs))
    assert (len(plain.runtime.get_outputs()), session.served, session.handed_over) == (6, served, [])


def test_arg_max_of_a_scalar(load):
    assert_same(load("(float[] x) => (int64[] y) { y = ArgMax(x) }")(np.array(X[0, 1])), [np.array(0)])


def test_arg_max_of_an_empty_tensor_follows_onnx(load):
    session = load("(float[] x) => (int64[] y) { y = ArgMax<axis = -1>(x) }")
    assert_same(session(X[:0]), [np.zeros((0, 1), np.int64)])
    with pytest.raises(REFUSAL, match="Sheaf: ArgMax: the axis is empty"):
        session(X[:, :0])


def test_arg_max_keeps_unknown_extents_apart(load):
    session = load("""(float[?, 4] a, float[?, 4] b, int64[3, 1] c) => (int64[] y) {
        i = ArgMax<axis = 1>(a)
        n = Neg(i)
        m = ReduceMax(n)
        t = Cast<to = 1>(m)
        s = Add(b, t)
        j = ArgMin<axis = 1>(s)
        y = Add(j, c)
    }""")
    assert_same(session(X[:2], -X, np.ones((3, 1), np.int64)), [np.full((3, 1), 4)])


@pytest.mark.parametrize("name", ["ArgMax", "ArgMin"])
@pytest.mark.parametrize("last", [0, 1])
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_ties_and_one_nan_in_a_large_tensor(load, name, last, axis):
    graph = f"(float[] x) => (int64[] y) {{ y = {name}<axis = {axis}, select_last_index = {last}>(x) }}"
    x = np.random.default_rng(axis).integers(0, 30, (50, 7, 900)).astype(np.float32)
    plain, session = load(graph, sheaf=False), load(graph, threads=3)
    assert_same(session(x), plain(x))
    assert session.handed_over == ([name] if last and axis != 1 else [])
    for place in (0, 200_000, -1):
        with_nan = x.copy()
        with_nan.flat[place] = np.nan
        assert_same(session(with_nan), plain(with_nan))
    assert session.handed_over == [name]


@pytest.mark.parametrize(
    ("ops", "served"),
    [
        (None, SIX[:-1]),
        ("", []),
        ("TopK", ["TopK"]),
        (" Gather, ScatterND,", ["Gather", "ScatterND"]),
        ("default,TopK", SIX),
        ("default,-GatherND,-Gather", ["GatherElements", "ScatterElements", "ScatterND"]),
    ],
)
def test_the_choice_of_operators(load, ops, served):
    assert load(ALL_SIX, ops=ops).served == served


def test_an_unknown_name_is_refused_with_the_known_ones(load):
    with pytest.raises(REFUSAL, match=r"'topk', but the known names are default, Gather, .*, TopK, GatherBlock"):
        load(ALL_SIX, ops="Gather,topk")


@pytest.mark.skipif(RELEASE < 24, reason="a node cannot see its session's entries")
def test_a_choice_that_comes_too_late_is_refused():
    options = onnxruntime.SessionOptions()
    options.register_custom_ops_library(LIBRARY)
    options.add_session_config_entry("sheaf.ops", "TopK")
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 18]> graph {ALL_SIX}')
    with pytest.raises(REFUSAL, match=r"sheaf\.ops must be set before"):
        onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


def test_the_runtimes_fusions_still_load(load):
    session = load("(float[3, 4] x) => (float[] y) { a = Gemm<transB = 1>(x, x) y = Relu(a) }", ops=None)
    assert_same(session(X), [X @ X.T])


@pytest.mark.parametrize("suffix", ["onnx", "ort"])
@pytest.mark.parametrize(
    ("domain", "body", "wanted"),
    [
        ('"ai.onnx.ml": 1', "y = ai.onnx.ml.Binarizer(x)", np.minimum(X, 1)),
        ('"": 18', "i = ArgMax(x) y = Cast<to = 1>(i)", np.full((1, 4), 2, np.float32)),
    ],
)
def test_a_saved_model_runs_without_sheaf(load, tmp_path, suffix, domain, body, wanted):
    graph = f"<ir_version: 8, opset_import: [{domain}]> graph (float[3, 4] x) => (float[?, 4] y) {{ {body} }}"
    # Python's package before release 1.23 hides from the library that a session will save.
    load(
        onnx.parser.parse_model(graph), ops=STANDARD_OPS if RELEASE >= 23 else "", save_to=tmp_path / f"saved.{suffix}"
    )
    assert_same(load(tmp_path / f"saved.{suffix}", sheaf=False)(X), [wanted])


def test_registering_twice_is_harmless(load):
    session = load("(float[] x, int64[] i) => (float[] y) { y = Gather(x, i) }", registrations=2)
    assert session.served == ["Gather"]
    assert session(np.float32([5, 6]), np.int64([1]))[0].tolist() == [6]
