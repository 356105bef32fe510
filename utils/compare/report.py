"""Rewrites the tables and the chart of a page from saved results."""

import re
from collections.abc import Iterable
from pathlib import Path

from .case import Case, inputs, options
from .chart import chart
from .command import Failure
from .patterns import make
from .results import Results, Row, by_family, mean_ratio, set_name, worst
from .suite import WORKLOADS

MICROSECONDS, INSTRUCTIONS, SWEEP, NEW_SHAPES = "microseconds", "instructions", "sweep", "new shapes"
FAMILIES = ["Gathers", "Scatters", "TopK"]


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def label(results: Results) -> str:
    return f"{results.instruction_set}, {results.threads} thread{'s' * (results.threads != 1)}{', cold' * results.cold}"


def measure(results: Results) -> str:
    return f"{'Time' if results.unit == MICROSECONDS else 'aarch64 instructions'}: {label(results)}"


def describe(case: Case) -> str:
    """Such as `Gather f32[512, 1024] by i64[256], axis 1`."""
    arrays = [array for name, array in inputs(case).items() if name != "updates"]
    shapes = " by ".join(f"{array.dtype.kind}{8 * array.itemsize}{list(array.shape)}" for array in arrays)
    chosen = {name: value for name, value in options(case).items() if value not in (0, -1, "update")}
    words = [name if value is True else f"{name} {value}".removeprefix("reduction ") for name, value in chosen.items()]
    return ", ".join([f"{type(case).__name__} {shapes}", *words])


def summary(runs: list[Results]) -> str:
    def cells(run: Results, rows: list[Row]) -> list[str]:
        losses = ", ".join(f"{row.workload} {row.ratio:.2f}x" for row in rows if row.ratio < 1)
        figures = [f"**{mean_ratio(rows):.2f}x**", f"{worst(rows).ratio:.2f}x", losses or "none"]
        return [measure(run), f"{set_name(rows[0].held_out)}: {rows[0].family} ({len(rows)})", *figures]

    sets = [
        cells(run, rows)
        for run in runs
        for held_out in (False, True)
        for rows in by_family(run.of_set(held_out)).values()
    ]
    return table(["Measure", "Set", "Geometric mean", "Least", "Losses"], sets)


def headline(runs: list[Results]) -> str:
    """The geometric mean of each family, over all the workloads that a run has."""

    def cells(run: Results) -> list[str]:
        families = by_family(run.rows)
        means = [f"{mean_ratio(families[name]):.1f}x" if name in families else "" for name in FAMILIES]
        return [measure(run), ", ".join(run.peer_versions), *means]

    return table(["Measure", "Against the best of", *FAMILIES], map(cells, runs))


def sweep(runs: list[Results]) -> str:
    def cells(name: str, rows: list[Row]) -> list[str]:
        shares = [f"{sum(row.ratio < mark for row in rows) / len(rows):.1%}" for mark in (1, 0.9)]
        slowest = f"{worst(rows).ratio:.2f}x: {worst(rows).workload}"
        return [name, str(len(rows)), f"{mean_ratio(rows):.2f}x", *shares, slowest]

    lines = [cells(name, rows) for run in runs for name, rows in by_family(run.rows).items()]
    header = ["Family", "Calls", "Geometric mean", "Under 1x", "Under 0.9x", "Least"]
    return table(header, lines) if lines else "Not measured."


def new_shapes(runs: list[Results]) -> str:
    lines = [[row.workload, f"{row.sheaf:,.0f}", f"{row.peers[INSTRUCTIONS]:,.0f}"] for run in runs for row in run.rows]
    return table(["Call", "Nanoseconds", "aarch64 instructions"], lines) if lines else "Not measured."


def of_workloads(runs: list[Results]) -> list[Results]:
    return [run for run in runs if run.unit in (MICROSECONDS, INSTRUCTIONS)]


def machines(runs: list[Results]) -> str:
    setups = dict.fromkeys((run.processor, ", ".join(map(" ".join, run.peer_versions.items()))) for run in runs)
    return table(["Processor", "Peers"], map(list, setups))


def costs(row: Row, digits: int) -> list[str]:
    return [f"{row.sheaf:,.{digits}f}", f"{row.peers[row.best_peer]:,.{digits}f}", row.best_peer]


def times(runs: list[Results], held_out: bool) -> str:
    """The first run's times, and every run's speed-ups."""
    runs = [run for run in runs if run.of_set(held_out)]
    if not runs:
        return "Not measured."
    ratios = [{row.workload: f"{row.ratio:.2f}x" for row in run.rows} for run in runs]
    lines = [
        [
            row.workload,
            describe(make(WORKLOADS, row.workload)),
            *costs(row, 1),
            *(r.get(row.workload, "") for r in ratios),
        ]
        for row in runs[0].of_set(held_out)
    ]
    return table(["Workload", "Call", "Sheaf, µs", "Best peer, µs", "Peer", *map(label, runs)], lines)


def instructions(runs: list[Results]) -> str:
    lines = [[row.workload, *costs(row, 0), f"{row.ratio:.2f}x"] for run in runs for row in run.rows]
    return table(["Workload", "Sheaf", "Best peer", "Peer", "Ratio"], lines) if lines else "Not measured."


def fill(text: str, name: str, content: str) -> str:
    """Replaces what stands between `<!-- begin NAME -->` and `<!-- end NAME -->`."""
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    text, count = re.subn(f"{begin}.*?{end}", lambda _: f"{begin}\n\n{content}\n\n{end}", text, flags=re.DOTALL)
    if count != 1:
        raise Failure(f"the page needs one pair of {begin} and {end}, but has {count}")
    return text


def write(page: Path, runs: list[Results]) -> None:
    """The first timed run is the one that the chart shows. The chart is saved beside the page."""
    timed = [run for run in runs if run.unit == MICROSECONDS]
    if not timed:
        raise Failure("none of the results has times")
    title = f"Speed-up over the best of {', '.join(timed[0].peer_versions)} ({label(timed[0])})"
    picture = page.with_suffix(".svg")
    sections = {
        "summary": f"{summary(of_workloads(runs))}\n\n![{title}]({picture.name})",
        "machines": machines(of_workloads(runs)),
        "sweep": sweep([run for run in runs if run.unit == SWEEP]),
        "new-shapes": new_shapes([run for run in runs if run.unit == NEW_SHAPES]),
        "models": times(timed, held_out=False),
        "held-out": times(timed, held_out=True),
        "instructions": instructions([run for run in runs if run.unit == INSTRUCTIONS]),
    }
    text = page.read_text(encoding="utf-8")
    for name, content in sections.items():
        text = fill(text, name, content)
    groups = by_family(timed[0].rows)
    picture.write_text(chart(title, groups))
    page.write_text(text, encoding="utf-8")


def write_headline(page: Path, runs: list[Results]) -> None:
    page.write_text(fill(page.read_text(encoding="utf-8"), "headline", headline(of_workloads(runs))), encoding="utf-8")
