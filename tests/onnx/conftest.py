"""ONNX's node tests as parameters, and sessions with our library, which SHEAF_ONNXRUNTIME may name."""

import os
import re
from pathlib import Path

import onnx
import onnxruntime
import pytest

LIBRARY = os.environ.get("SHEAF_ONNXRUNTIME", str(Path(__file__).parents[2] / "build/native/libsheaf_onnxruntime.so"))
NODE_TESTS = Path(onnx.__file__).parent / "backend/test/data/node"
STANDARD_OPS = "default,ArgMax,ArgMin,TopK"
RELEASE = int(onnxruntime.__version__.split(".")[1])
NEWEST_OPSET = {17: 20, 18: 21, 19: 21, 20: 21, 21: 22, 22: 22, 23: 23, 24: 25, 25: 26}.get(RELEASE, 26)


def folders(*kinds):
    return [path for kind in kinds for path in sorted(NODE_TESTS.glob(f"test_{kind}*"))]


FOLDERS, ARG_FOLDERS = folders("gather", "scatter", "top_k"), folders("argmax", "argmin")
assert len(FOLDERS) >= 31 and len(ARG_FOLDERS) >= 32, f"onnx {onnx.__version__} lacks the node tests that 1.22 ships"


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


@pytest.fixture(params=FOLDERS + ARG_FOLDERS, ids=lambda folder: folder.name)
def any_node_test(request):
    return NodeTest(request.param)


class Session:
    """A loaded model. By the runtime's log, `served` lists the operators of the nodes that Sheaf took, and
    `handed_over` those of the nodes for which it has called the runtime's own kernel."""

    def __init__(self, capfd, model, sheaf=True, ops=STANDARD_OPS, threads=1, registrations=1, save_to=""):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 1
        options.optimized_model_filepath = str(save_to)
        if ops is not None:
            options.add_session_config_entry("sheaf.ops", ops)
        for _ in range(registrations if sheaf else 0):
            options.register_custom_ops_library(LIBRARY)
        self.capfd, self.log = capfd, ""
        capfd.readouterr()
        source = model.SerializeToString() if isinstance(model, onnx.ModelProto) else model
        self.runtime = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
        self.served = self.logged("runs")

    def logged(self, verb):
        self.log += self.capfd.readouterr().err
        return sorted(re.findall(rf"Sheaf {verb} the (\w+) node", self.log))

    @property
    def handed_over(self):
        return self.logged("hands")

    def __call__(self, *inputs):
        names = (declared.name for declared in self.runtime.get_inputs())
        return self.runtime.run(None, dict(zip(names, inputs, strict=True)))


@pytest.fixture
def load(capfd):
    """Loads a model, its file's path or bytes, or the text of a graph."""

    def load(model, opset=18, **how):
        if isinstance(model, str):
            model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}]> graph {model}')
        return Session(capfd, model, **how)

    return load
