"""Rewrites the tables and the chart of a page from saved results."""

import re
from collections.abc import Iterable
from pathlib import Path

from .case import Case, inputs, options
from .chart import chart
from .command import Failure
from .patterns import make
from .results import Results, Row, mean_ratio, set_name, worst
from .suite import WORKLOADS

MICROSECONDS, INSTRUCTIONS = "microseconds", "instructions"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def label(results: Results) -> str:
    return f"{results.instruction_set}, {results.threads} thread{'s' * (results.threads != 1)}"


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
        return [measure(run), f"{set_name(rows[0].held_out)} ({len(rows)})", *figures]

    sets = [cells(run, rows) for run in runs for held_out in (False, True) if (rows := run.of_set(held_out))]
    return table(["Measure", "Set", "Geometric mean", "Least", "Losses"], sets)


def headline(runs: list[Results]) -> str:
    """The geometric means alone."""

    def cells(run: Results) -> list[str]:
        means = [f"{mean_ratio(rows):.1f}x" if (rows := run.of_set(held_out)) else "" for held_out in (False, True)]
        return [measure(run), ", ".join(run.peer_versions), *means]

    return table(["Measure", "Against the best of", set_name(False), set_name(True)], map(cells, runs))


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
        "summary": f"{summary(runs)}\n\n![{title}]({picture.name})",
        "machines": machines(runs),
        "models": times(timed, held_out=False),
        "held-out": times(timed, held_out=True),
        "instructions": instructions([run for run in runs if run.unit == INSTRUCTIONS]),
    }
    text = page.read_text(encoding="utf-8")
    for name, content in sections.items():
        text = fill(text, name, content)
    groups = {set_name(held_out): rows for held_out in (False, True) if (rows := timed[0].of_set(held_out))}
    picture.write_text(chart(title, groups))
    page.write_text(text, encoding="utf-8")


def write_headline(page: Path, runs: list[Results]) -> None:
    page.write_text(fill(page.read_text(encoding="utf-8"), "headline", headline(runs)), encoding="utf-8")
