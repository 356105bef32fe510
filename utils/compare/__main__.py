"""Compares the `sheaf` command with ONNX Runtime, PyTorch and NumPy. docs/performance.md gives the method."""

import argparse
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from . import instructions, report
from .command import Failure, field, output_of
from .patterns import make
from .results import Results, Row, mean_ratio, set_name, worst
from .suite import SETS, WORKLOADS


def compare(
    names: list[str], results: Results, output: Path | None, cost: Callable[[str], tuple[float, dict[str, float]]]
) -> None:
    """Adds a row for each name. The file is saved after each, so that a run that is cut short loses nothing."""
    print(f"{results.unit.capitalize()} on {results.processor}: {report.label(results)}")
    print(f"{'workload':24}{'sheaf':>14}{'best peer':>14}")
    for name in names:
        try:
            results.rows.append(Row(name, name in SETS["held_out"], *cost(name)))
        except Failure as failure:
            raise Failure(f"{name}: {failure}") from failure
        print(results.rows[-1], flush=True)
        if output:
            results.save(output)
    for held_out in (False, True):
        if rows := results.of_set(held_out):
            least = f"least {worst(rows).ratio:.2f}x ({worst(rows).workload})"
            print(f"{set_name(held_out)}: geometric mean {mean_ratio(rows):.2f}x, {least}")


def chosen(words: list[str], known: list[str]) -> list[str]:
    names = [name for word in words for name in SETS.get(word, [word])]
    if unknown := [name for name in names if name not in known]:
        raise Failure(f"cannot compare {', '.join(unknown)}; the workloads are {', '.join(known)}")
    return names or known


def instruction_set(sheaf: list[str]) -> str:
    return field(output_of([*sheaf, "info"]), "instruction set in use")


def time_workloads(args: argparse.Namespace) -> None:
    names = chosen(args.workloads, list(WORKLOADS))
    from . import peers, timing  # The other commands need only NumPy.

    processor = field(output_of(["env", "LC_ALL=C", "lscpu"]), r"\s*Model name").strip()
    results = Results(report.MICROSECONDS, processor, instruction_set(args.sheaf), args.threads, peers.VERSIONS, [])
    compare(
        names,
        results,
        args.output,
        lambda name: timing.measure(args.sheaf, make(WORKLOADS, name), args.threads, args.rounds),
    )


def count_workloads(args: argparse.Namespace) -> None:
    counts = instructions.PEER_COUNTS
    names = chosen(args.workloads, list(counts))
    with instructions.counting_emulator() as emulator:
        sheaf = [*emulator, *args.sheaf]
        processor = f"qemu-aarch64 -cpu {instructions.CPU}"
        results = Results(report.INSTRUCTIONS, processor, instruction_set(sheaf), 1, instructions.PEER_VERSIONS, [])
        compare(
            names, results, args.output, lambda name: (instructions.count(sheaf, make(WORKLOADS, name)), counts[name])
        )


def write_page(args: argparse.Namespace) -> None:
    report.write(args.page, [Results.load(path) for path in args.results])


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
    timer.add_argument("--threads", type=positive, default=1)
    timer.add_argument("--rounds", type=positive, default=3)
    writer = commands.add_parser("report", help="rewrite a page's tables and chart")
    writer.add_argument("page", type=Path)
    writer.add_argument("results", type=Path, nargs="+", help="JSON files; the first with times is charted")
    writer.set_defaults(action=write_page)

    args = parser.parse_args()
    try:
        args.action(args)
    except (Failure, OSError) as error:
        sys.exit(f"compare: {error}")


if __name__ == "__main__":
    main()
