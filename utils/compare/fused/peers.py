"""The same call through ggml, ONNX Runtime, PyTorch (with FBGEMM and MKL) and SciPy.

A peer's arrays are converted to what it takes before the call that is timed.
"""

import ctypes
import dataclasses
import os
import warnings
from collections.abc import Callable

import gguf
import numpy as np
import onnxruntime
import scipy.sparse
import torch
from onnx import TensorProto, helper, numpy_helper

from ..case import Array
from ..command import Failure
from ..timing import BUDGET_US, median_us, wait_until_idle
from .calls import ROWWISE, Call, gguf_type
from .workloads import Bags, Tokens

Peer = Callable[[], object]  # Returns its result.


class _GgmlMemory(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), ("start", ctypes.c_void_p), ("no_alloc", ctypes.c_bool))


def _with_ggml(call: Call, kind: gguf.GGMLQuantizationType, threads: int) -> Peer:
    if "GGML_LIB" not in os.environ:
        raise Failure("set GGML_LIB to the folder of libggml-cpu.so")
    library = ctypes.CDLL(f"{os.environ['GGML_LIB']}/libggml-cpu.so")

    def ggml(name: str, *arguments: object) -> ctypes.c_void_p:
        function = library[f"ggml_{name}"]
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*(ctypes.c_int64(a) if isinstance(a, int) else a for a in arguments)))

    data, indices, width = call.arrays["data"], call.arrays["indices"], call.shape.width
    memory = np.zeros(data.nbytes + 4 * width * len(indices) + (16 << 20), np.uint8)
    skew = -memory.ctypes.data % 64
    context = ggml("init", _GgmlMemory(memory.size - skew, memory.ctypes.data + skew, False))

    def bytes_of(tensor: ctypes.c_void_p, size: int) -> Array:
        return memory[(ggml("get_data", tensor).value or 0) - memory.ctypes.data :][:size]

    table = ggml("new_tensor_2d", context, int(kind), width, len(data))
    picks = ggml("new_tensor_1d", context, int(gguf.GGMLQuantizationType.I32), len(indices))
    for tensor, array in ((table, data), (picks, indices)):
        bytes_of(tensor, array.nbytes)[:] = array.view(np.uint8).ravel()
    rows, graph = ggml("get_rows", context, table, picks), ggml("new_graph", context)
    ggml("build_forward_expand", graph, rows)
    result = bytes_of(rows, 4 * width * len(indices)).view(np.float32).reshape(-1, width)
    compute = library.ggml_graph_compute_with_ctx
    return lambda: (compute(context, graph, threads), result)[1]


def _with_onnxruntime(call: Call, shape: Tokens, threads: int) -> Peer:
    inputs = ["data", "indices", "scales", "zero-points"]
    options = {"bits": int(shape.format[1]), "block_size": shape.block_size, "gather_axis": 0, "quantize_axis": 1}
    node = helper.make_node("GatherBlockQuantized", inputs, ["rows"], domain="com.microsoft")
    node.attribute.extend(helper.make_attribute(name, value) for name, value in options.items())
    graph = helper.make_graph(
        [node],
        "lookup",
        [helper.make_tensor_value_info("indices", TensorProto.INT32, None)],
        [helper.make_tensor_value_info("rows", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(call.arrays[name], name) for name in inputs if name != "indices"],
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = threads
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString()
    session = onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])
    result = np.empty((len(call.arrays["indices"]), shape.width), np.float32)
    binding = session.io_binding()
    binding.bind_cpu_input("indices", call.arrays["indices"])
    binding.bind_output("rows", "cpu", 0, np.float32, result.shape, result.ctypes.data)
    return lambda: (session.run_with_iobinding(binding), result)[1]


def _sums_by_ids(call: Call, shape: Bags) -> dict[str, Peer]:
    """What a caller with unsorted ids can do: add in place, multiply by a matrix of coordinates, or sort first."""
    arrays = call.arrays
    data, indices, ids = (torch.from_numpy(arrays[name]) for name in ("data", "indices", "segments"))
    weights = torch.from_numpy(arrays["weights"]) if shape.weighted else None
    entries = arrays.get("weights", np.ones(len(ids), np.float32))
    matrix = scipy.sparse.coo_array((entries, (arrays["segments"], arrays["indices"])), (shape.segments, len(data)))
    keys = ids.int()

    def add_in_place() -> object:
        rows = data.index_select(0, indices)
        terms = rows if weights is None else rows.mul_(weights[:, None])
        return torch.zeros(shape.segments, shape.width).index_add_(0, ids, terms)

    def sort_first() -> object:
        order = keys.argsort(stable=True)
        offsets = torch.nn.functional.pad(ids.bincount(minlength=shape.segments).cumsum(0), (1, 0))
        factors = None if weights is None else weights.index_select(0, order)
        return torch.embedding_bag(data, indices.index_select(0, order), offsets, False, 0, False, factors, True)[0]

    return {"index_add": add_in_place, "sort+pytorch": sort_first, "scipy": lambda: matrix @ arrays["data"]}


def _reducers(call: Call, shape: Bags) -> dict[str, Peer]:
    owners = call.segment_of_each_pick()
    order = np.argsort(owners, kind="stable")
    offsets = torch.from_numpy(np.append(0, np.bincount(owners, minlength=shape.segments).cumsum()))
    data, indices = torch.from_numpy(call.arrays["data"]), torch.from_numpy(call.arrays["indices"][order])
    weights = torch.from_numpy(call.arrays["weights"][order]) if shape.weighted else None
    if shape.format in ROWWISE:
        bits = "byte" if shape.format == "rowwise8" else "4bit"
        bag = getattr(torch.ops.quantized, f"embedding_bag_{bits}_rowwise_offsets")
        return {"pytorch": lambda: bag(data, indices, offsets, per_sample_weights=weights, include_last_offset=True)}

    mode = ["add", "mean", "max"].index(shape.reduction)
    factors = None if weights is None else weights.to(data.dtype)
    peers: dict[str, Peer] = {
        "pytorch": lambda: torch.embedding_bag(data, indices, offsets, False, mode, False, factors, True)[0]
    }
    if shape.format == "float32":
        entries = torch.ones(len(indices)) if weights is None else weights
        with warnings.catch_warnings(action="ignore"):  # Sparse tensors are in beta.
            matrix = torch.sparse_csr_tensor(offsets, indices, entries, (shape.segments, len(data)))
        peers["torch.sparse"] = lambda: torch.sparse.mm(matrix, data, ["sum", "mean", "amax"][mode])
        if shape.reduction == "add":
            plain = scipy.sparse.csr_array((entries.numpy(), indices.numpy(), offsets.numpy()), matrix.shape)
            peers |= {"mkl": lambda: matrix @ data, "scipy": lambda: plain @ call.arrays["data"]}
    return peers


def _peers(call: Call, threads: int, presorted: bool) -> dict[str, Peer]:
    if isinstance(call.shape, Bags):
        torch.set_num_threads(threads)
        return (_sums_by_ids if call.shape.unsorted and not presorted else _reducers)(call, call.shape)
    if (kind := gguf_type(call.shape.format)) is not None:
        return {"ggml": _with_ggml(call, kind, threads)}
    return {"onnxruntime": _with_onnxruntime(call, call.shape, threads)}


def _one_pick(call: Call) -> Call:
    arrays = {name: array[:1] * (name not in ("indices", "segments")) for name, array in call.arrays.items()}
    if isinstance(call.shape, Tokens):
        return Call(call.shape, arrays)
    return Call(dataclasses.replace(call.shape, segments=1), {**arrays, "offsets": np.array([0, 1])})


def peers_us(call: Call, wanted: Array, threads: int, presorted: bool) -> dict[str, float]:
    """Each peer's time, less that of a call with one pick. With `presorted`, ids are sorted for it beforehand."""
    overheads = {name: median_us(peer, BUDGET_US / 10) for name, peer in _peers(_one_pick(call), 1, presorted).items()}
    times = {}
    for name, peer in _peers(call, threads, presorted).items():
        # Peers add in another order, fuse their multiplications, or round weights to the table's type.
        if not np.allclose(np.asarray(peer()), wanted, rtol=1e-2, atol=5e-2):
            raise Failure(f"the result of {name} is wrong")
        times[name] = median_us(peer, BUDGET_US) - overheads[name]
        wait_until_idle()
    return times
