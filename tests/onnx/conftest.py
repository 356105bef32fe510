"""ONNX's node tests as parameters, and sessions with our library, which SHEAF_ONNXRUNTIME may name."""

import os
import re
from pathlib import Path

import onnx
import onnxruntime
import pytest

LIBRARY = os.environ.get("SHEAF_ONNXRUNTIME", str(Path(__file__).parents[2] / "build/native/libsheaf_onnxruntime.so"))
NODE_TESTS = Path(onnx.__file__).parent / "backend/test/data/node"
FOLDERS = [path for kind in ("gather", "scatter", "top_k") for path in sorted(NODE_TESTS.glob(f"test_{kind}*"))]
assert len(FOLDERS) >= 31, f"onnx {onnx.__version__} does not ship the node tests, as 1.22 does"


class NodeTest:
    def __init__(self, folder):
        self.model = onnx.load(folder / "model.onnx")
        (self.node,) = self.model.graph.node
        self.inputs, self.outputs = (
            [onnx.numpy_helper.to_array(onnx.load_tensor(path)) for path in sorted(folder.glob(f"*/{kind}_*.pb"))]
            for kind in ("input", "output")
        )


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def node_test(request):
    return NodeTest(request.param)


class Session:
    """A loaded model. `served` lists the operators of the nodes that Sheaf took, from the runtime's log."""

    def __init__(self, capfd, model, sheaf=True, threads=1, registrations=1):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 1
        for _ in range(registrations if sheaf else 0):
            options.register_custom_ops_library(LIBRARY)
        self.runtime = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        self.served = sorted(re.findall(r"Sheaf runs the (\w+) node", capfd.readouterr().err))

    def __call__(self, *inputs):
        names = (declared.name for declared in self.runtime.get_inputs())
        return self.runtime.run(None, dict(zip(names, inputs, strict=True)))


@pytest.fixture
def load(capfd):
    """Loads a model, or the text of a graph."""

    def load(model, opset=18, **how):
        if isinstance(model, str):
            model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}]> graph {model}')
        return Session(capfd, model, **how)

    return load
