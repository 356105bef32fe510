"""Compares the `sheaf` command with ONNX Runtime, PyTorch and NumPy. docs/performance.md gives the method."""

import argparse
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from . import instructions, report
from .command import Failure, Setup, field, output_of
from .patterns import make
from .results import Costs, Results, Row, load, save
from .suite import SETS, WORKLOADS


def compare(names: list[str], runs: list[Results], output: Path | None, measure: Callable[[str], list[Costs]]) -> None:
    """Adds a row to each run for each name. The file is saved each time, so that an interruption loses little."""
    print(f"{runs[0].unit.capitalize()} on {runs[0].processor}")
    print(f"{'workload':24}{'sheaf':>14}{'best peer':>14}")
    for name in names:
        try:
            measured = measure(name)
        except Failure as failure:
            raise Failure(f"{name}: {failure}") from failure
        for run, costs in zip(runs, measured, strict=True):
            run.rows.append(Row(name, name in SETS["held_out"], *costs))
            print(f"{run.rows[-1]}  {report.label(run)}", flush=True)
        if output:
            save(output, runs)
    print(f"\n{report.summary(runs)}\n")


def chosen(words: list[str], known: list[str]) -> list[str]:
    names = [name for word in words for name in SETS.get(word, [word])]
    if unknown := [name for name in names if name not in known]:
        raise Failure(f"cannot compare {', '.join(unknown)}; the workloads are {', '.join(known)}")
    return names or known


def time_workloads(args: argparse.Namespace) -> None:
    names = chosen(args.workloads, list(WORKLOADS))
    from . import peers, timing  # The other commands need only NumPy.

    setups = [Setup(args.sheaf, threads) for threads in args.threads]
    if args.also_isa:
        setups.append(Setup(["env", f"SHEAF_ISA={args.also_isa}", *args.sheaf], args.threads[0]))
    processor = field(output_of(["env", "LC_ALL=C", "lscpu"]), r"\s*Model name").strip()
    runs = [
        Results(report.MICROSECONDS, processor, setup.instruction_set(), setup.threads, peers.VERSIONS, [])
        for setup in setups
    ]
    compare(names, runs, args.output, lambda name: timing.measure(setups, make(WORKLOADS, name), args.rounds))


def count_workloads(args: argparse.Namespace) -> None:
    counts = instructions.PEER_COUNTS
    names = chosen(args.workloads, list(counts))
    with instructions.counting_emulator() as emulator:
        setup = Setup([*emulator, *args.sheaf])
        processor = f"qemu-aarch64 -cpu {instructions.CPU}"
        run = Results(report.INSTRUCTIONS, processor, setup.instruction_set(), 1, instructions.PEER_VERSIONS, [])
        compare(
            names, [run], args.output, lambda name: [(instructions.count(setup, make(WORKLOADS, name)), counts[name])]
        )


def write_page(args: argparse.Namespace) -> None:
    runs = [run for path in args.results for run in load(path)]
    report.write(args.page, runs)
    if args.readme:
        report.write_headline(args.readme, runs)


def positive(word: str) -> int:
    if int(word) < 1:
        raise ValueError(word)
    return int(word)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m utils.compare", description=__doc__)
    commands = parser.add_subparsers(required=True)
    timer = commands.add_parser("time", help="time Sheaf and its peers")
    counter = commands.add_parser("count", help="count an aarch64 build's instructions under qemu")
    for command, action in ((timer, time_workloads), (counter, count_workloads)):
        command.add_argument("sheaf", type=shlex.split, help="the sheaf command")
        command.add_argument("workloads", nargs="*", help=f"names, or the sets {' and '.join(SETS)} (default: all)")
        command.add_argument("--output", type=Path, help="a JSON file for the results")
        command.set_defaults(action=action)
    timer.add_argument("--threads", type=positive, nargs="+", default=[1], help="one or more counts (default: 1)")
    timer.add_argument("--also-isa", help="time Sheaf with this SHEAF_ISA too, at the first count of threads")
    timer.add_argument("--rounds", type=positive, default=7)
    writer = commands.add_parser("report", help="rewrite a page's tables and chart")
    writer.add_argument("page", type=Path)
    writer.add_argument("results", type=Path, nargs="+", help="JSON files; the first times in them are charted")
    writer.add_argument("--readme", type=Path, help="a page whose headline is rewritten too")
    writer.set_defaults(action=write_page)

    args = parser.parse_args()
    try:
        args.action(args)
    except (Failure, OSError) as error:
        sys.exit(f"compare: {error}")


if __name__ == "__main__":
    main()
