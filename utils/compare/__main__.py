"""Compares Sheaf with ONNX Runtime, PyTorch and NumPy. docs/performance.md gives the method."""

import argparse
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from . import instructions, new_shapes, report
from .case import Case, family
from .command import Failure, Setup, field, output_of
from .patterns import make
from .results import Costs, Results, Row, load, save
from .suite import SETS, WORKLOADS


def compare(
    names: list[str], runs: list[Results], output: Path | None, measure: Callable[[str, Case], list[Costs]]
) -> None:
    """Adds a row to each run for each name. The file is saved each time, so that an interruption loses little."""
    print(f"{runs[0].unit.capitalize()} on {runs[0].processor}")
    print(f"{'workload':24}{'sheaf':>14}{'best peer':>14}")
    for name in names:
        case = make(WORKLOADS, name)
        try:
            measured = measure(name, case)
        except Failure as failure:
            raise Failure(f"{name}: {failure}") from failure
        for run, costs in zip(runs, measured, strict=True):
            run.rows.append(Row(name, name in SETS["held_out"], *costs, family(case)))
            print(f"{run.rows[-1]}  {report.label(run)}", flush=True)
        if output:
            save(output, runs)
    print(f"\n{report.summary(runs)}\n")


def chosen(words: list[str], known: list[str]) -> list[str]:
    names = [name for word in words for name in SETS.get(word, [word])]
    if unknown := [name for name in names if name not in known]:
        raise Failure(f"cannot compare {', '.join(unknown)}; the workloads are {', '.join(known)}")
    return names or known


def this_processor() -> str:
    return field(output_of(["env", "LC_ALL=C", "lscpu"]), r"\s*Model name").strip()


def package_results(unit: str, threads: int, cold: bool = False) -> Results:
    from . import peers

    instruction_set = Setup(["build/native/bin/sheaf"]).instruction_set()
    return Results(unit, this_processor(), instruction_set, threads, peers.VERSIONS, [], cold)


def time_package(args: argparse.Namespace, names: list[str]) -> None:
    from . import same_arrays

    if args.also_isa:
        raise Failure("--also-isa needs the command; for the package, set SHEAF_ISA")
    runs = [package_results(report.MICROSECONDS, threads) for threads in args.threads]
    runs += [package_results(report.MICROSECONDS, args.threads[0], cold=True)] * args.cold
    compare(
        names,
        runs,
        args.output,
        lambda _, case: [same_arrays.measure(case, run.threads, args.rounds, cold=run.cold) for run in runs],
    )


def time_sweep(args: argparse.Namespace) -> None:
    from . import same_arrays, sweep

    run = package_results(report.SWEEP, args.threads)
    for seed in range(args.first_seed, args.first_seed + args.count):
        case = sweep.draw(seed)
        costs = same_arrays.measure(case, args.threads, rounds=3, budget_us=5000)
        run.rows.append(row := Row(f"seed {seed}, {report.describe(case)}", True, *costs, family(case)))
        if row.ratio < 1 or args.count == 1:
            print(f"{row.ratio:5.2f}x of {row.best_peer:13}{row.workload}", flush=True)
    print(f"\n{report.sweep([run])}\n")
    if args.output:
        save(args.output, [run])
    if slow := [row for row in run.rows if row.ratio < args.least]:
        raise Failure(f"{len(slow)} calls are under {args.least}x")


def measure_new_shapes(args: argparse.Namespace) -> None:
    run = Results(report.NEW_SHAPES, this_processor(), "", 1, {}, new_shapes.measure(args.native, args.aarch64))
    print(report.new_shapes([run]))
    if args.output:
        save(args.output, [run])


def time_workloads(args: argparse.Namespace) -> None:
    names = chosen(args.workloads, list(WORKLOADS))
    from . import peers, timing  # The other commands need only NumPy.

    if args.sheaf == ["package"]:
        return time_package(args, names)
    if args.cold:
        raise Failure("--cold needs `package` in place of the command")
    setups = [Setup(args.sheaf, threads) for threads in args.threads]
    if args.also_isa:
        setups.append(Setup(["env", f"SHEAF_ISA={args.also_isa}", *args.sheaf], args.threads[0]))
    runs = [
        Results(report.MICROSECONDS, this_processor(), setup.instruction_set(), setup.threads, peers.VERSIONS, [])
        for setup in setups
    ]
    compare(names, runs, args.output, lambda _, case: timing.measure(setups, case, args.rounds))
    return None


def count_workloads(args: argparse.Namespace) -> None:
    counts = instructions.PEER_COUNTS
    names = chosen(args.workloads, list(counts))
    with instructions.counting_emulator() as emulator:
        setup = Setup([*emulator, *args.sheaf])
        processor = f"qemu-aarch64 -cpu {instructions.CPU}"
        run = Results(report.INSTRUCTIONS, processor, setup.instruction_set(), 1, instructions.PEER_VERSIONS, [])
        compare(names, [run], args.output, lambda name, case: [(instructions.count(setup, case), counts[name])])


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
        command.add_argument("sheaf", type=shlex.split, help="the sheaf command; to time, `package` is better")
        command.add_argument("workloads", nargs="*", help=f"names, or the sets {' and '.join(SETS)} (default: all)")
        command.add_argument("--output", type=Path, help="a JSON file for the results")
        command.set_defaults(action=action)
    timer.add_argument("--threads", type=positive, nargs="+", default=[1], help="one or more counts (default: 1)")
    timer.add_argument("--also-isa", help="time Sheaf with this SHEAF_ISA too, at the first count of threads")
    timer.add_argument("--rounds", type=positive, default=7)
    timer.add_argument("--cold", action="store_true", help="time with empty caches too, at the first count of threads")
    sweeper = commands.add_parser("sweep", help="time the package and its peers on calls that are drawn from seeds")
    sweeper.add_argument("--first-seed", type=int, default=0)
    sweeper.add_argument("--count", type=positive, default=300)
    sweeper.add_argument("--threads", type=positive, default=1)
    sweeper.add_argument("--least", type=float, default=0, help="fail if a call is under this ratio")
    shapes = commands.add_parser("shapes", help="measure small calls that have a new shape each time")
    shapes.add_argument("native", help="this machine's sheaf_new_shapes")
    shapes.add_argument("aarch64", help="the aarch64 one")
    for command, action in ((sweeper, time_sweep), (shapes, measure_new_shapes)):
        command.add_argument("--output", type=Path, help="a JSON file for the results")
        command.set_defaults(action=action)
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
