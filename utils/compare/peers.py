"""The same call through ONNX Runtime, PyTorch and NumPy.

Outputs are allocated, and indices are converted to what the peer takes, before the call that is timed.
"""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import onnxruntime
import torch
from onnx import ValueInfoProto, helper

from .case import (
    Array,
    Case,
    Gather,
    GatherElements,
    GatherND,
    ScatterElements,
    ScatterND,
    TopK,
    coordinates,
    inputs,
    options,
)

warnings.filterwarnings("ignore", "index_reduce.. is in beta")

Call = Callable[[], object]
# Returns a call that fills the given outputs, or None if the peer has no such call.
Peer = Callable[[Case, list[Array], int], Call | None]


def _onnx_node(case: Case) -> tuple[str, dict[str, Array], dict[str, object]]:
    operands, attributes = inputs(case), options(case)
    if isinstance(case, TopK):
        return "TopK", {**operands, "k": np.array([case.k])}, {"axis": case.axis, "largest": int(not case.smallest)}
    if isinstance(case, GatherND | ScatterND) or case.indices.dtype != np.int32:
        operands["indices"] = case.indices.astype(np.int64)
    if isinstance(case, Gather) and attributes.pop("batch_dims"):
        # ONNX's Gather has no batch.
        tuples = case.indices.astype(np.int64)[..., None]
        return "GatherND", {**operands, "indices": tuples}, {"batch_dims": case.batch_dims}
    if attributes.get("reduction") == "update":
        del attributes["reduction"]
    return type(case).__name__, operands, attributes


def _describe(arrays: dict[str, Array]) -> list[ValueInfoProto]:
    return [
        helper.make_tensor_value_info(n, helper.np_dtype_to_tensor_dtype(a.dtype), a.shape) for n, a in arrays.items()
    ]


def with_onnxruntime(case: Case, outputs: list[Array], threads: int) -> Call | None:
    if options(case).get("reduction") == "mean":
        return None
    operator, operands, attributes = _onnx_node(case)
    operands = {name: np.ascontiguousarray(array) for name, array in operands.items()}
    results = {f"output{number}": array for number, array in enumerate(outputs)}
    node = helper.make_node(operator, list(operands), list(results))
    node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
    graph = helper.make_graph([node], operator, _describe(operands), _describe(results))
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)

    settings = onnxruntime.SessionOptions()
    settings.log_severity_level = 4  # A type that it refuses is reported by an exception.
    settings.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model.SerializeToString(), settings, providers=["CPUExecutionProvider"])
    binding = session.io_binding()
    for name, array in operands.items():
        binding.bind_cpu_input(name, array)
    for name, array in results.items():
        binding.bind_output(name, "cpu", 0, array.dtype.type, array.shape, array.ctypes.data)
    # The binding holds addresses only, so the call keeps the arrays alive.
    return lambda: (session.run_with_iobinding(binding), operands, results)


def _positions(case: Gather | GatherElements | GatherND | ScatterElements | ScatterND) -> Array:
    """The indices without negative ones, which most of PyTorch's calls and NumPy's fastest do not take."""
    shape = case.data.shape
    if isinstance(case, Gather | GatherElements | ScatterElements):
        return np.ascontiguousarray(case.indices.astype(np.int64) % shape[case.axis])
    indexed = coordinates(case)
    return np.ravel_multi_index(indexed, shape[: len(indexed)], mode="wrap").ravel()


def _torch_gather(case: Gather, data: torch.Tensor, out: torch.Tensor) -> Call:
    index = torch.from_numpy(_positions(case))
    if case.batch_dims:
        rows = index.reshape(len(index), -1, 1).expand(-1, -1, data.shape[-1])
        return partial(torch.gather, data, 1, rows, out=out.view(rows.shape))
    view = out.view(*data.shape[: case.axis], -1, *data.shape[case.axis + 1 :])
    return partial(torch.index_select, data, case.axis, index.reshape(-1), out=view)


def _torch_scatter_elements(case: ScatterElements, data: torch.Tensor, out: torch.Tensor) -> Call:
    operands = (data, case.axis, torch.from_numpy(_positions(case)), torch.from_numpy(case.updates))
    if case.reduction in ("max", "mean"):
        return partial(torch.scatter_reduce, *operands, case.reduction.replace("max", "amax"), out=out)
    return partial(torch.scatter_add if case.reduction == "add" else torch.scatter, *operands, out=out)


def _torch_scatter_nd(case: ScatterND, data: torch.Tensor, out: torch.Tensor) -> Call:
    # PyTorch is quickest on rows, so it is given the tuples as row numbers.
    rows = torch.from_numpy(_positions(case))
    updates = torch.from_numpy(case.updates).reshape(len(rows), -1)
    table, view = data.view(-1, updates.shape[1]), out.view(-1, updates.shape[1])
    if case.reduction == "max":
        return partial(torch.index_reduce, table, 0, rows, updates, "amax", out=view)
    return partial(torch.index_add if case.reduction == "add" else torch.index_copy, table, 0, rows, updates, out=view)


def with_torch(case: Case, outputs: list[Array], threads: int) -> Call:
    torch.set_num_threads(threads)
    data, out = torch.from_numpy(case.data), torch.from_numpy(outputs[0])
    match case:
        case Gather():
            return _torch_gather(case, data, out)
        case GatherElements():
            return partial(torch.gather, data, case.axis, torch.from_numpy(_positions(case)), out=out)
        case GatherND():
            columns = [torch.from_numpy(column).long() for column in coordinates(case)]
            return partial(torch.ops.aten.index.Tensor_out, data, columns, out=out)
        case ScatterElements():
            return _torch_scatter_elements(case, data, out)
        case ScatterND():
            return _torch_scatter_nd(case, data, out)
        case TopK():
            both = (out, torch.from_numpy(outputs[1]))
            return partial(torch.topk, data, case.k, case.axis, not case.smallest, out=both)


def _numpy_best(case: TopK, values: Array, best: Array) -> None:
    (case.data.argmin if case.smallest else case.data.argmax)(case.axis, best, keepdims=True)
    np.copyto(values, np.take_along_axis(case.data, best, case.axis))


def with_numpy(case: Case, outputs: list[Array], _threads: int) -> Call | None:
    if isinstance(case, TopK) and case.k == 1:
        return partial(_numpy_best, case, *outputs)
    if not isinstance(case, Gather) or case.batch_dims:
        return None
    # The default mode, "raise", would write to a buffer first.
    return partial(case.data.take, _positions(case), case.axis, outputs[0], "clip")


PEERS: dict[str, Peer] = {"ONNX Runtime": with_onnxruntime, "PyTorch": with_torch, "NumPy": with_numpy}
VERSIONS = {"ONNX Runtime": onnxruntime.__version__, "PyTorch": str(torch.__version__), "NumPy": np.__version__}
