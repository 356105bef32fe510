"""ONNX's node tests through `sheaf run`. SHEAF says how to start it, and SHEAF_TARGET names the back end."""

import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import onnx

SHEAF = shlex.split(os.environ.get("SHEAF", "")) or [Path(__file__).parents[2] / "build/native/bin/sheaf"]
OPERATORS = {
    "Gather": "gather",
    "GatherElements": "gather_elements",
    "GatherND": "gather_nd",
    "Scatter": "scatter_elements",
    "ScatterElements": "scatter_elements",
    "ScatterND": "scatter_nd",
    "TopK": "top_k",
}


def options(node):
    for attribute in node.attribute:
        match attribute.name, onnx.helper.get_attribute_value(attribute):
            case "largest", 0:
                yield "--smallest"
            case "largest" | "sorted", _:
                pass
            case "reduction", name:
                yield f"--reduction={name.decode().replace('none', 'update')}"
            case name, value:
                yield f"--{name.replace('_', '-')}={value}"


def test_node(node_test, tmp_path):
    node, inputs = node_test.node, node_test.inputs
    words = [*SHEAF, "run", OPERATORS[node.op_type], *options(node), "--target", os.environ.get("SHEAF_TARGET", "cpu")]
    if node.op_type == "TopK":
        words.append(f"--k={inputs.pop().item()}")
    for name, array in zip(("data", "indices", "updates"), inputs, strict=False):
        np.save(tmp_path / name, array)
        words.append(f"--{name}={tmp_path / name}.npy")
    outputs = dict(zip(("output", "output-indices"), node_test.outputs, strict=False))
    subprocess.run([*words, *(f"--{name}={tmp_path / name}.npy" for name in outputs)], check=True, timeout=300)
    for name, wanted in outputs.items():
        np.testing.assert_array_equal(np.load(tmp_path / f"{name}.npy"), wanted, strict=True)
