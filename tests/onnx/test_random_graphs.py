"""Random small graphs around each served operator give the plain runtime's outputs, or fail where it fails.

The data leaves out what the manual lists as open: NaN and -0 in TopK and in a scatter's reductions, and `sorted=0`.
"""

import re

import numpy as np
import onnx
import pytest
from conftest import NEWEST_OPSET, RELEASE
from onnx import TensorProto, helper
from onnxruntime.capi import onnxruntime_pybind11_state as state

GRAPHS = 250
FAILURES = (state.Fail, state.InvalidArgument, state.InvalidGraph, state.RuntimeException, state.NotImplemented)
# Valid ONNX that the runtime has no code for. Sheaf runs it, as the manual says.
UNIMPLEMENTED = re.compile("NOT_IMPLEMENTED|data type is not supported with")
# Any other reason would be a fault of ours that the runtime's kernel hides.
HANDED_OVER = re.compile(
    "to the runtime: (no such|a rank above 8|a NaN|select_last|it does not pick|two rows share"
    "|.* differ in a batch|.*index .* out of range)"
)
FLOATS = ["FLOAT16", "FLOAT", "DOUBLE"]
# Before release 1.23, any custom library changes how the runtime rounds an F16 node between two others.
FOLLOWED = FLOATS if RELEASE >= 23 else FLOATS[1:]
NUMBERS = [*FLOATS, *(f"{u}INT{bits}" for u in ("", "U") for bits in (8, 16, 32, 64))]
ANY_TYPE = [*NUMBERS, "BOOL", "STRING", "BFLOAT16"]


class Graph:
    """One node, whose data may come from other nodes, and whose first output may go to others."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.nodes, self.inputs, self.constants, self.feed = [], [], [], []
        self.is_static = self.chance(0.5)

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def begin(self, first_opset, types):
        self.opset = int(self.random.integers(first_opset, NEWEST_OPSET + 1))
        self.type = self.pick([name for name in types if name != "BFLOAT16" or self.opset >= 13])

    def shape(self, least_rank=1, most_rank=4):
        if most_rank == 4 and self.chance(0.1):
            return [int(n) for n in self.random.integers(1, 3, self.random.integers(5, 11))]
        shape = [int(n) for n in self.random.integers(1, 6, self.random.integers(least_rank, most_rank + 1))]
        if shape and self.chance(0.4):
            shape[self.random.integers(len(shape))] = self.pick([0, 33, 70, 300, 700])
        return shape

    def axis(self, rank):
        return self.pick([rank, -rank - 1]) if self.chance(0.02) else int(self.random.integers(-rank, rank))

    def add(self, name, inputs, outputs=1, **attributes):
        names = [f"n{len(self.nodes)}_{number}" for number in range(outputs)]
        self.nodes.append(helper.make_node(name, inputs, names, **attributes))
        return names

    def input(self, array):
        name = f"x{len(self.inputs)}"
        shape = array.shape if self.is_static else [f"{name}_{axis}" for axis in range(array.ndim)]
        self.inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), shape))
        self.feed.append(array)
        return name

    def constant(self, tensor):
        tensor.name = f"c{len(self.constants)}"
        self.constants.append(tensor)
        return tensor.name

    def data(self, shape, specials=False):
        numbers = np.asarray(self.random.integers(-4, 9, shape))
        if self.type == "STRING":
            return self.input(numbers.astype(str).astype(object))
        if self.type == "BFLOAT16":  # NumPy has no such type.
            return self.add("Cast", [self.input(numbers.astype(np.float32))], to=TensorProto.BFLOAT16)[0]
        dtype = helper.tensor_dtype_to_np_dtype(getattr(TensorProto, self.type))
        if self.type not in FLOATS:
            return self.input(np.asarray(numbers > 2 if self.type == "BOOL" else numbers.astype(dtype)))
        numbers = numbers * 1.3 + 0.1
        if specials and self.chance(0.3):
            odd = self.random.choice([np.nan, np.inf, -np.inf, 0.0, -0.0], shape)
            numbers = np.where(self.random.random(shape) < 0.3, odd, numbers)
        name = self.input(np.asarray(numbers, dtype))
        return self.add("Sigmoid", [name])[0] if self.opset >= 6 and self.chance(0.5) else name

    def indices(self, extents, shape, narrow=True):
        extents = np.maximum(extents, 1)
        array = np.array(self.random.integers(-extents, extents, shape))
        if array.size and self.chance(0.05):
            array.flat[self.random.integers(array.size)] = self.pick([1000, -1000])
        array = array.astype(np.int32 if narrow and self.chance(0.4) else np.int64)
        return self.constant(onnx.numpy_helper.from_array(array)) if self.chance(0.3) else self.input(array)

    def finish(self, outputs, keeps_type=True):
        if keeps_type and self.type == "BFLOAT16":
            outputs[0] = self.add("Cast", outputs[:1], to=TensorProto.FLOAT)[0]
        elif keeps_type and self.type in FOLLOWED and self.opset >= 6 and self.chance(0.5):
            outputs[0] = self.add("Tanh", outputs[:1])[0]
        ends = [helper.make_empty_tensor_value_info(name) for name in outputs]
        opsets = [helper.make_opsetid("", self.opset), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self.nodes, "random", self.inputs, ends, self.constants)
        return helper.make_model(graph, opset_imports=opsets, ir_version=10 if self.opset > 20 else 8)


def extent(shape, axis):
    return shape[axis % len(shape)]


def gather(g, name):
    g.begin(1, ANY_TYPE)
    shape = g.shape()
    axis = g.axis(len(shape))
    return g.finish(g.add(name, [g.data(shape, True), g.indices(extent(shape, axis), g.shape(0, 3))], axis=axis))


def reduction(g):
    names = ["none", "add", "mul", "max", "min"][: 5 if g.opset >= 18 else 3]
    return {"reduction": g.pick(names)} if g.opset >= 16 else {}


def by_elements(g, name):
    g.begin(11, ANY_TYPE)
    shape = g.shape()
    axis = g.axis(len(shape))
    picks = [int(g.random.integers(min(n, 1), n + 1)) + g.chance(0.01) for n in shape]
    picks[axis % len(shape)] = int(g.random.integers(0, 8))
    inputs = [g.data(shape, name == "GatherElements"), g.indices(extent(shape, axis), picks)]
    if name == "GatherElements":
        return g.finish(g.add(name, inputs, axis=axis))
    return g.finish(g.add(name, [*inputs, g.data(picks)], axis=axis, **reduction(g)))


def gather_nd(g, name):
    g.begin(11, ANY_TYPE)
    shape = g.shape()
    batch = int(g.random.integers(len(shape))) if g.opset >= 12 else 0
    length = int(g.random.integers(1, len(shape) - batch + 1))
    # Release 1.17 reads past an empty dimension that a tuple addresses.
    shape[batch : batch + length] = [max(n, 1) for n in shape[batch : batch + length]]
    picks = [*shape[:batch], *g.shape(0, 2), length]
    if batch and g.chance(0.2):
        shape[0] = 1
    inputs = [g.data(shape, True), g.indices(shape[batch : batch + length], picks, narrow=False)]
    return g.finish(g.add(name, inputs, **({"batch_dims": batch} if batch else {})))


def scatter_nd(g, name):
    g.begin(11, ANY_TYPE)
    shape, picks = g.shape(), g.shape(0, 2)
    length = int(g.random.integers(1, len(shape) + 1))
    updates = [*picks, *shape[length:]] if g.chance(0.97) else g.shape()
    inputs = [g.data(shape), g.indices(shape[:length], [*picks, length], narrow=False), g.data(updates)]
    return g.finish(g.add(name, inputs, **reduction(g)))


def top_k(g, name):
    g.begin(10, [*NUMBERS, "FLOAT", "FLOAT", "FLOAT"])
    shape = [max(n, 1) for n in g.shape()]  # The runtime's own TopK divides by an extent of 0.
    axis = g.axis(len(shape))
    k = g.input(g.random.integers(0, extent(shape, axis) + 1, 1) + g.pick([0] * 20 + [-1, 1]))
    order = {"largest": g.pick([0, 1])} if g.opset >= 11 else {}
    return g.finish(g.add(name, [g.data(shape), k], 2, axis=axis, **order))


def arg(g, name):
    g.begin(7, [*NUMBERS, *FLOATS, *FLOATS])
    shape = g.shape()
    options = {"axis": g.axis(len(shape)), "keepdims": g.pick([0, 1])}
    if 0 in shape:  # Older runtimes ignore a negative axis of an empty tensor.
        options["axis"] %= len(shape)
    if g.opset >= 12:
        options["select_last_index"] = g.pick([0, 1])
    options = {key: value for key, value in options.items() if g.chance(0.8)}
    return g.finish(g.add(name, [g.data(shape, True)], **options), keeps_type=False)


def block_quantized(g, name):
    g.begin(21, ["FLOAT", "FLOAT16"])
    kind, block = g.pick(["UINT4", "INT4", *(["UINT8"] * 2 if RELEASE >= 23 else [])]), g.pick([16, 32, 128])
    bits = g.pick([4, 8, *([2] if RELEASE >= 28 else [])]) if kind == "UINT8" else 4
    per_element = 8 // bits if kind == "UINT8" else 1
    shape = [*g.random.integers(1, 9, g.pick([1, 1, 1, 1, 2])), g.pick([16, 31, 48, 64, 130, 256, 256])]
    axes = {"gather_axis": 0, "quantize_axis": g.pick([-1, len(shape) - 1])}
    if g.chance(0.15):
        axes = {key: int(g.random.integers(-len(shape), len(shape))) for key in axes}
    blocks, along = list(shape), axes["quantize_axis"] % len(shape)
    blocks[along] = -(-shape[along] * per_element // block)

    def codes(extents):
        size = int(np.prod(extents))
        raw = g.random.bytes(size if kind == "UINT8" else (size + 1) // 2)
        return g.constant(TensorProto(data_type=getattr(TensorProto, kind), dims=map(int, extents), raw_data=raw))

    inputs = [codes(shape), g.indices(extent(shape, axes["gather_axis"]), g.shape(0, 2)), g.data(blocks)]
    if g.chance(0.6):
        inputs.append(codes([*blocks[:-1], -(-blocks[-1] // per_element)]))
    elif g.chance(0.5):
        inputs.append("")
    options = {"bits": bits} if kind == "UINT8" else {}
    return g.finish(g.add(name, inputs, domain="com.microsoft", block_size=block, **axes, **options))


BUILDERS = {
    "Gather": gather,
    "GatherElements": by_elements,
    "GatherND": gather_nd,
    "ScatterElements": by_elements,
    "ScatterND": scatter_nd,
    "TopK": top_k,
    "ArgMax": arg,
    "ArgMin": arg,
    "GatherBlockQuantized": block_quantized,
}


def attempt(load, model, feed, **how):
    try:
        session = load(model, **how)
        return session, session(*feed)
    except FAILURES as failure:
        return None, str(failure)


@pytest.mark.parametrize("name", BUILDERS)
def test_random_graphs(load, name):
    if name == "GatherBlockQuantized" and RELEASE < 20:
        pytest.skip("the runtime has no such operator")
    run_by_sheaf = 0
    for seed in range(GRAPHS):
        graph = Graph([seed, len(name), ord(name[-1])])
        model = BUILDERS[name](graph, name)
        # F16 models are why TopK is served only on request, so they get the default.
        ops = None if (name, graph.type) == ("TopK", "FLOAT16") else name
        plain, wanted = attempt(load, model, graph.feed, sheaf=False)
        session, got = attempt(load, model, graph.feed, ops=ops, threads=graph.pick([1, 1, 1, 2]))
        story = f"seed {seed}: {[x.shape for x in graph.feed]}\n{onnx.printer.to_text(model)[:1500]}"
        if plain is None:
            assert session is None or UNIMPLEMENTED.search(wanted), f"{wanted}\n{story}"
            continue
        assert session is not None, f"{got}\n{story}"
        for one, other in zip(got, wanted, strict=True):
            np.testing.assert_array_equal(one, other, story, strict=True)
        assert not session.handed_over or HANDED_OVER.search(session.log), f"{session.log[-300:]}\n{story}"
        run_by_sheaf += session.served == [name] and not session.handed_over
    assert run_by_sheaf > GRAPHS // 4
