"""Which nodes our library takes from ONNX Runtime, and that models still load, optimise and save."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from conftest import LIBRARY, NEWEST_OPSET, RELEASE, STANDARD_OPS
from models import ALL_SIX, REFUSAL, SIX, X, assert_same, draw
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidGraph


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


@pytest.mark.parametrize("source", [Path, Path.read_bytes], ids=["path", "bytes"])
@pytest.mark.parametrize(("ops", "served"), [(None, SIX[:-1]), ("default,TopK", SIX)])
def test_the_runtimes_own_format(load, tmp_path, source, ops, served):
    graph = ALL_SIX.replace("float[] d) {", "float[] d, int64[] e, int64[] f) { e = ArgMax(x) f = ArgMin(x)")
    plain, inputs = load(graph, sheaf=False, save_to=tmp_path / "saved.ort"), draw(np.random.default_rng(0), 40)
    session = load(source(tmp_path / "saved.ort"), ops=ops)
    assert_same(session(*inputs), plain(*inputs))
    assert (len(plain.runtime.get_outputs()), session.served, session.handed_over) == (6, served, [])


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
