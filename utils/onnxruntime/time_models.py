"""Runs real models in ONNX Runtime with and without our library, checks that the outputs are equal, and times both."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from sample_models import Workload, workloads

SERVED_BY_DEFAULT = ("Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND")
RUNS = 8
SETTLED = 2  # The second run is the one in which the runtime lays out its memory for good.

Times = NDArray[np.float64]


def new_session(workload: Workload, library: Path | None, threads: int, profile: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_profiling, options.profile_file_prefix = True, str(profile)
    # Its idle threads would take a core from the other session.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if library:
        options.add_session_config_entry("sheaf.ops", ",".join(("default", *workload.on_request)))
        options.register_custom_ops_library(str(library.resolve()))
    return onnxruntime.InferenceSession(workload.model, options, ["CPUExecutionProvider"])


def read_profile(session: Any, operators: tuple[str, ...]) -> Times:
    """A row of microseconds for each run: those of each node of these operators, then those of the whole."""
    events = json.loads(Path(session.end_profiling()).read_text())
    nodes = [e["dur"] for e in events if e["name"].endswith("_kernel_time") and e["args"]["op_name"] in operators]
    whole = [event["dur"] for event in events if event["name"] == "model_run"]
    # The profiler rounds down, by half a microsecond on average.
    return np.asarray(np.column_stack([np.reshape(nodes, (RUNS, -1)), whole]) + 0.5)


def time_pair(workload: Workload, library: Path, threads: int, ours_first: bool) -> list[Times]:
    """The profiles of two new sessions, without and with the library. They run in turns, to meet the same noise."""
    order = (library, None) if ours_first else (None, library)
    with tempfile.TemporaryDirectory() as folder:
        sessions = {side: new_session(workload, side, threads, Path(folder, str(n))) for n, side in enumerate(order)}
        for _ in range(RUNS):
            outputs = [session.run(None, workload.inputs) for session in sessions.values()]
            for one, other in zip(*outputs, strict=True):
                np.testing.assert_array_equal(one, other, strict=True)
        return [read_profile(sessions[side], SERVED_BY_DEFAULT + workload.on_request) for side in (None, library)]


def cell(times: Times) -> str:
    """From times by pair, side, run and node: the mean sum of a run on each side, and their ratio, give or take two
    standard errors."""
    # One interrupt can outlast all the served nodes together.
    clipped = np.minimum(times, 2 * np.median(times, (0, 2), keepdims=True))
    theirs, ours = clipped.sum(3).mean(2).T
    ratio = theirs.mean() / ours.mean()
    error = np.std(theirs - ratio * ours, ddof=1) / np.sqrt(len(ours)) / ours.mean()
    return f"{theirs.mean():,.0f} → {ours.mean():,.0f} ({ratio:.2f}x ± {2 * error:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, default=Path("build/native/libsheaf_onnxruntime.so"))
    parser.add_argument("--models", type=Path, default=Path("build/models"), help="where the models are kept")
    parser.add_argument("--only", default="", help="a part of the names of the models to run")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--pairs", type=int, default=20, help="of new sessions; four times as many halve the error")
    arguments = parser.parse_args()
    if arguments.pairs < 2:
        parser.error("the error needs at least 2 pairs")

    print("| Model | Threads | Served nodes, first run | Served nodes, later | Whole model, later |")
    print("|---|--:|--:|--:|--:|")
    for workload in workloads(arguments.models):
        for threads in arguments.threads if arguments.only in workload.name else []:
            pairs = range(arguments.pairs)
            times = np.array([time_pair(workload, arguments.library, threads, pair % 2 == 1) for pair in pairs])
            first, later = times[:, :, :1], times[:, :, SETTLED:]
            cells = map(cell, (first[..., :-1], later[..., :-1], later[..., -1:]))
            print(f"| {workload.name} | {threads} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
