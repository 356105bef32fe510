"""Measurements, and the JSON files that hold them."""

import json
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path

from .command import Failure

# Sheaf's cost on one workload, and each peer's.
Costs = tuple[float, dict[str, float]]


@dataclass(frozen=True)
class Row:
    """One workload's costs: microseconds or instructions. A peer that gave a wrong result is left out."""

    workload: str
    held_out: bool
    sheaf: float
    peers: dict[str, float]
    family: str = "All"

    @property
    def best_peer(self) -> str:
        return min(self.peers, key=self.peers.__getitem__)

    @property
    def ratio(self) -> float:
        return self.peers[self.best_peer] / self.sheaf

    def __str__(self) -> str:
        peer = self.best_peer
        return f"{self.workload:24}{self.sheaf:14.1f}{self.peers[peer]:14.1f} {peer:13}{self.ratio:7.2f}x"


@dataclass(frozen=True)
class Results:
    unit: str
    processor: str
    instruction_set: str
    threads: int
    peer_versions: dict[str, str]
    rows: list[Row]
    cold: bool = False

    def of_set(self, held_out: bool) -> list[Row]:
        return [row for row in self.rows if row.held_out == held_out]


def save(path: Path, runs: list[Results]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"runs": [asdict(run) for run in runs]}, indent=1) + "\n")


def load(path: Path) -> list[Results]:
    try:
        runs = json.loads(path.read_text())["runs"]
        return [Results(**{**fields, "rows": [Row(**row) for row in fields["rows"]]}) for fields in runs]
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"{path} does not hold results: {error!r}") from error


def by_family(rows: list[Row]) -> dict[str, list[Row]]:
    return {family: [row for row in rows if row.family == family] for family in sorted({row.family for row in rows})}


def mean_ratio(rows: list[Row]) -> float:
    return statistics.geometric_mean(row.ratio for row in rows)


def worst(rows: list[Row]) -> Row:
    return min(rows, key=lambda row: row.ratio)


def set_name(held_out: bool) -> str:
    return "Held-out workloads" if held_out else "Model workloads"
