"""Compares the `sheaf` command's fused operators with other libraries. docs/fused.md gives the method."""

import argparse
import shlex
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..command import Failure, Setup, field, output_of
from ..instructions import counting_emulator
from ..results import Costs, Row
from .calls import Call, expected, make, staged
from .workloads import HELD_OUT, MODELS, SETS, WORKLOADS, Bags, Tokens


def compare(names: list[str], measure: Callable[[Call], Costs]) -> None:
    print(f"{'workload':24}{'sheaf':>14}{'best peer':>14}")
    ratios: dict[str, list[float]] = {}
    for name in names:
        row = Row(name, name in HELD_OUT, *measure(make(WORKLOADS[name])))
        print(row, flush=True)
        operator = "GatherDequantize" if isinstance(WORKLOADS[name], Tokens) else "GatherReduce"
        group = next(group for group, members in SETS.items() if name in members)
        ratios.setdefault(f"{operator}, {group}", []).append(row.ratio)
    for group, some in ratios.items():
        print(f"{group}: geometric mean {statistics.geometric_mean(some):.2f}x, worst {min(some):.2f}x")


def time_call(call: Call, setup: Setup, rounds: int, presorted: bool) -> Costs:
    from ..timing import BUDGET_US, median_round  # Counting needs no peer.
    from .peers import peers_us

    wanted, costs = expected(call), []
    with staged(call, wanted) as job:
        for _ in range(rounds):
            theirs = peers_us(call, wanted[0], setup.threads, presorted)
            repeat = int(np.clip(2 * BUDGET_US / min(theirs.values()), 5, 2000))
            costs.append((float(field(job.run(setup, repeat), "median_us")), theirs))
    return median_round(costs)


def count_call(call: Call, sheaf: list[str], plain_loops: list[str], folder: Path) -> Costs:
    def per_run(output_after: Callable[[int], str]) -> float:
        return int(field(output_after(2), "instructions")) - int(field(output_after(1), "instructions"))

    shape, wanted = call.shape, expected(call)
    with staged(call, wanted) as job:
        ours = per_run(lambda runs: job.run(Setup(sheaf), runs))
    for name, array in call.arrays.items():
        (array.astype(np.int64) if name == "indices" else array).tofile(folder / name)
    kind = shape.reduction if isinstance(shape, Bags) and shape.reduction != "add" else shape.format
    theirs = per_run(lambda runs: output_of([*plain_loops, kind, str(shape.width), str(runs), folder]))
    if np.fromfile(folder / "result", np.float32).astype(wanted[0].dtype).tobytes() != wanted[0].tobytes():
        raise Failure("the result of the plain loop is wrong")
    return ours, {"plain loop": theirs}


def count(names: list[str], sheaf: list[str]) -> None:
    with counting_emulator() as emulator, TemporaryDirectory() as build:
        source, program = Path(__file__).with_name("plain_loops.cpp"), f"{build}/plain_loops"
        output_of(["aarch64-linux-gnu-g++", "-O3", "-ffp-contract=off", "-static", source, "-o", program])

        def measure(call: Call) -> Costs:
            with TemporaryDirectory() as folder:
                return count_call(call, [*emulator, *sheaf], [*emulator, program], Path(folder))

        compare(names, measure)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m utils.compare.fused", description=__doc__)
    parser.add_argument(
        "what", choices=["time", "count"], help="times beside peers, or aarch64 instructions beside plain loops"
    )
    parser.add_argument("sheaf", type=shlex.split, help="the sheaf command")
    parser.add_argument("workloads", nargs="*", default=["models"], help=f"names, or the sets {', '.join(SETS)}")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--presorted", action="store_true", help="sort unsorted ids for the peers, before they are timed"
    )
    args = parser.parse_args()
    names = [name for word in args.workloads for name in SETS.get(word, [word])]
    known = WORKLOADS if args.what == "time" else MODELS
    try:
        if unknown := [name for name in names if name not in known]:
            raise Failure(f"cannot {args.what} {', '.join(unknown)}; the workloads are {', '.join(known)}")
        if args.what == "time":
            compare(names, lambda call: time_call(call, Setup(args.sheaf, args.threads), args.rounds, args.presorted))
        else:
            count(names, args.sheaf)
    except (Failure, OSError) as error:
        sys.exit(f"compare: {error}")


if __name__ == "__main__":
    main()
