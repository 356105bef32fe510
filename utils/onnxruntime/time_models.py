"""Runs real models in ONNX Runtime with and without our library, checks that the outputs are equal, and times both."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from sample_models import Workload, workloads

ALWAYS_SERVED = {"Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND", "ArgMax", "ArgMin"}
RUNS = 8


def profile(workload: Workload, library: Path | None, threads: int) -> tuple[list[Any], list[float]]:
    """A new session's outputs, and the microseconds of the table's three columns."""
    operators = ALWAYS_SERVED | ({"TopK"} if workload.serves_top_k else set())
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/profile"
        if library:
            options.add_session_config_entry("sheaf.ops", ",".join(operators))
            options.register_custom_ops_library(str(library.resolve()))
        session = onnxruntime.InferenceSession(workload.model, options, ["CPUExecutionProvider"])
        outputs = [output for _ in range(RUNS) for output in session.run(None, workload.inputs)]
        events = json.loads(Path(session.end_profiling()).read_text())
    nodes = [e["dur"] for e in events if e["name"].endswith("_kernel_time") and e["args"]["op_name"] in operators]
    served = np.reshape(nodes, (RUNS, -1)).sum(1)
    whole = [event["dur"] for event in events if event["name"] == "model_run"]
    # The second run is the one in which the runtime lays out its memory for good.
    return outputs, [float(served[0]), float(np.median(served[2:])), float(np.median(whole[2:]))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, default=Path("build/native/libsheaf_onnxruntime.so"))
    parser.add_argument("--models", type=Path, default=Path("build/models"), help="where the models are kept")
    parser.add_argument("--only", default="", help="a part of the names of the models to run")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=5, help="how many pairs of sessions take turns")
    arguments = parser.parse_args()

    print("| Model | Threads | Served nodes, first run | Served nodes, later | Whole model, later |")
    print("|---|--:|--:|--:|--:|")
    for workload in workloads(arguments.models):
        for threads in arguments.threads if arguments.only in workload.name else []:
            rounds = []
            for _ in range(arguments.rounds):
                (wanted, theirs), (got, ours) = (profile(workload, one, threads) for one in (None, arguments.library))
                for one, other in zip(got, wanted, strict=True):
                    np.testing.assert_array_equal(one, other, strict=True)
                rounds.append((theirs, ours))
            cells = (f"{a:,.0f} → {b:,.0f} ({a / b:.2f}x)" for a, b in np.median(rounds, 0).T)
            print(f"| {workload.name} | {threads} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
