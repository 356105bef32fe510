"""Measures the small calls of new_shapes.cpp."""

from .command import field, output_of
from .instructions import counting_emulator
from .report import INSTRUCTIONS
from .results import Row


def measure(native: str, aarch64: str) -> list[Row]:
    """A row has the native time, and in place of a peer's cost, the instructions on aarch64."""
    rows = []
    with counting_emulator() as emulator:
        for number, name in enumerate(output_of([native]).splitlines()):
            times = sorted(float(field(output_of([native, str(number), "200000"]), "ns")) for _ in range(5))
            fewer, more = (
                int(field(output_of([*emulator, aarch64, str(number), count]), "instructions"))
                for count in ("1000", "3000")
            )
            rows.append(Row(name, False, times[2], {INSTRUCTIONS: (more - fewer) / 2000}))
    return rows
