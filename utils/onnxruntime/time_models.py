"""Runs real models in ONNX Runtime with and without our library, checks that the outputs are equal, and times both."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

OPERATORS = {"Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND", "TopK"}
ANCHORS, CLASSES, DETECTIONS = 8400, 80, 300

Inputs = dict[str, Any]


def export_detector_tail(path: Path) -> None:
    """The end of a detector that needs no suppression: the best anchors, then the best pairs of anchor and class."""
    import torch

    class Tail(torch.nn.Module):  # type: ignore[misc, unused-ignore]
        def forward(self, boxes: torch.Tensor, scores: torch.Tensor) -> tuple[torch.Tensor, ...]:
            anchors = scores.amax(-1).topk(DETECTIONS).indices.unsqueeze(-1)
            boxes = boxes.gather(1, anchors.expand(-1, -1, 4))
            best, pairs = scores.gather(1, anchors.expand(-1, -1, CLASSES)).flatten(1).topk(DETECTIONS)
            return boxes.gather(1, (pairs // CLASSES).unsqueeze(-1).expand(-1, -1, 4)), best, pairs % CLASSES

    example = (torch.zeros(1, ANCHORS, 4), torch.zeros(1, ANCHORS, CLASSES))
    batched = {"boxes": {0: "batch"}, "scores": {0: "batch"}}
    torch.onnx.export(Tail(), example, path, input_names=list(batched), dynamic_axes=batched, dynamo=False)


def workloads(folder: Path) -> Iterator[tuple[str, Path, Inputs]]:
    from huggingface_hub import hf_hub_download

    random = np.random.default_rng(0)
    encoder, tail = folder / "onnx/model.onnx", folder / "detector_tail.onnx"
    if not encoder.exists():
        hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", local_dir=folder)
    if not tail.exists():
        export_detector_tail(tail)

    tokens = random.integers(0, 30522, (1, 128))
    text = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
    yield "all-MiniLM-L6-v2, 128 tokens", encoder, text
    for batch in (1, 8):
        boxes, scores = (random.random((batch, ANCHORS, width), np.float32) for width in (4, CLASSES))
        yield f"Detector tail, batch {batch}", tail, {"boxes": boxes, "scores": scores}


def load(model: Path, library: Path | None, threads: int, profile: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    if library:
        options.register_custom_ops_library(str(library.resolve()))
    if profile:
        options.enable_profiling, options.profile_file_prefix = True, str(profile)
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def take_turns(sessions: list[Any], inputs: Inputs, rounds: int) -> list[float]:
    """The median microseconds of a run, for each session. Taking turns spreads the machine's noise over all."""
    times: list[list[float]] = [[] for _ in sessions]
    for _ in range(rounds):
        for session, own in zip(sessions, times, strict=True):
            time.sleep(0.1)  # The other session's threads spin for a while.
            for _ in range(8):
                start = time.perf_counter()
                session.run(None, inputs)
                own.append(1e6 * (time.perf_counter() - start))
    return [statistics.median(own) for own in times]


def operator_time(session: Any) -> float:
    """The sum of the median microseconds of each node that has one of our operators, by the runtime's profiler."""
    nodes: dict[str, list[float]] = {}
    for event in json.loads(Path(session.end_profiling()).read_text()):
        if event["name"].endswith("_kernel_time") and event["args"]["op_name"] in OPERATORS:
            nodes.setdefault(event["name"], []).append(event["dur"])
    return sum(map(statistics.median, nodes.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, default=Path("build/native/libsheaf_onnxruntime.so"))
    parser.add_argument("--models", type=Path, default=Path("build/models"), help="where the models are kept")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    print("| Model | Whole (us) | With Sheaf | Speed-up | These operators (us) | With Sheaf | Speed-up |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    libraries = (None, arguments.library)
    for name, model, inputs in workloads(arguments.models):
        sessions = [load(model, library, arguments.threads) for library in libraries]
        for theirs, ours in zip(*(session.run(None, inputs) for session in sessions), strict=True):
            np.testing.assert_array_equal(ours, theirs, strict=True)
        whole = take_turns(sessions, inputs, arguments.rounds)
        with tempfile.TemporaryDirectory() as folder:
            sessions = [load(model, one, arguments.threads, Path(folder, str(n))) for n, one in enumerate(libraries)]
            take_turns(sessions, inputs, arguments.rounds)
            alone = [operator_time(session) for session in sessions]
        cells = (f"{theirs:.0f} | {ours:.0f} | {theirs / ours:.2f}" for theirs, ours in (whole, alone))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
