"""TopK, ArgMax and ArgMin in ONNX Runtime."""

import numpy as np
import onnx
import pytest
from models import REFUSAL, X, assert_same


def test_k_may_change_alone(load):
    session = load("(float[3, 4] x, int64[1] k) => (float[] v, int64[] i) { v, i = TopK<sorted = 0>(x, k) }")
    for k in (0, 2, 2, 4, 0, 1):
        assert_same(session(X, np.array([k]))[:1], [X[:, ::-1][:, :k]])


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
