"""The models that time_models.py runs. Each is downloaded or exported once, into a folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download

ANCHORS, CLASSES, DETECTIONS = 8400, 80, 300
NODES, EDGES, FEATURES = 10_000, 100_000, 64

Inputs = dict[str, Any]


@dataclass(frozen=True)
class Workload:
    name: str
    model: Path
    inputs: Inputs
    on_request: tuple[str, ...] = ()  # The operators to serve besides the default ones.


class Function(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """A function of tensors and of the modules that hold its weights."""

    def __init__(self, function: Callable[..., Any], *parts: torch.nn.Module) -> None:
        super().__init__()
        self.function, self.parts = function, torch.nn.ModuleList(parts)

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.function(*inputs, *self.parts)


def detector_tail(boxes: torch.Tensor, scores: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """The end of a detector that needs no suppression: the best anchors, then the best pairs of anchor and class."""
    anchors = scores.amax(-1).topk(DETECTIONS).indices.unsqueeze(-1)
    boxes = boxes.gather(1, anchors.expand(-1, -1, 4))
    best, pairs = scores.gather(1, anchors.expand(-1, -1, CLASSES)).flatten(1).topk(DETECTIONS)
    return boxes.gather(1, (pairs // CLASSES).unsqueeze(-1).expand(-1, -1, 4)), best, pairs % CLASSES


def graph_network(nodes: torch.Tensor, edges: torch.Tensor, *layers: torch.nn.Module) -> torch.Tensor:
    """Each layer adds a node's neighbours to it. The result is each node's class."""
    targets = edges[1].unsqueeze(-1).expand(-1, FEATURES)
    for layer in layers:
        nodes = layer(nodes.scatter_add(0, targets, nodes[edges[0]])).relu()
    return nodes.argmax(-1)


def next_tokens(tokens: torch.Tensor, model: torch.nn.Module) -> tuple[torch.Tensor, ...]:
    """The 50 likeliest next tokens, and the greedy choice."""
    logits = model(tokens, use_cache=False).logits[:, -1]
    return (*logits.softmax(-1).topk(50), logits.argmax(-1))


def distilgpt2() -> Function:
    from transformers import AutoModelForCausalLM

    return Function(next_tokens, AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2"))


def exported(path: Path, make: Callable[[], Function], inputs: Inputs, varying_axis: int) -> Path:
    if not path.exists():
        torch.manual_seed(0)
        example = tuple(map(torch.from_numpy, inputs.values()))
        axes = {name: {varying_axis: f"{name}_extent"} for name in inputs}
        torch.onnx.export(make().eval(), example, path, input_names=list(inputs), dynamic_axes=axes, dynamo=False)
    return path


def in_half(path: Path) -> Path:
    from onnxruntime.transformers.float16 import convert_float_to_float16

    half = path.with_suffix(".f16.onnx")
    if not half.exists():
        onnx.save(convert_float_to_float16(onnx.load(path), op_block_list=[]), half)
    return half


def workloads(folder: Path) -> Iterator[Workload]:
    random = np.random.default_rng(0)
    encoder = folder / "all-MiniLM-L6-v2/onnx/model.onnx"
    if not encoder.exists():
        hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", local_dir=encoder.parents[1])
    tokens = random.integers(0, 30522, (1, 128))
    inputs: Inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
    yield Workload("all-MiniLM-L6-v2", encoder, inputs)

    inputs = {"tokens": random.integers(0, 50257, (1, 8))}
    decoder = exported(folder / "distilgpt2.onnx", distilgpt2, inputs, 1)
    yield Workload("distilgpt2, F32", decoder, inputs)
    yield Workload("distilgpt2, F16", in_half(decoder), inputs)

    inputs = {name: random.random((1, ANCHORS, n), np.float32) for name, n in (("boxes", 4), ("scores", CLASSES))}
    tail = exported(folder / "tail.onnx", lambda: Function(detector_tail), inputs, 0)
    yield Workload("Detector's tail", tail, inputs)
    yield Workload("Detector's tail, with TopK", tail, inputs, ("TopK",))

    def two_layers() -> Function:
        return Function(graph_network, *(torch.nn.Linear(FEATURES, FEATURES) for _ in range(2)))

    inputs = {"nodes": random.random((NODES, FEATURES), np.float32), "edges": random.integers(0, NODES, (2, EDGES))}
    yield Workload("Graph network", exported(folder / "graph.onnx", two_layers, inputs, 0), inputs)
