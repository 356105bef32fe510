"""Counts the aarch64 instructions of one run() under qemu."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .case import Case, expected
from .command import Setup, field, output_of, staged

HERE = Path(__file__).parent
CPU = "cortex-a76"

_recorded = json.loads((HERE / "arm_peers.json").read_text())
PEER_VERSIONS: dict[str, str] = _recorded["versions"]
PEER_COUNTS: dict[str, dict[str, float]] = _recorded["instructions"]


@contextmanager
def counting_emulator() -> Iterator[list[str]]:
    """The words that start a program under qemu, and make it print `instructions: N` at its end."""
    with TemporaryDirectory() as folder:
        plugin = f"{folder}/counter.so"
        output_of(["cc", "-O2", "-shared", "-fPIC", HERE / "instruction_counter.c", "-o", plugin])
        yield ["qemu-aarch64", "-cpu", CPU, "-plugin", plugin]


def count(setup: Setup, case: Case) -> float:
    """Two programs that differ only in their number of calls, so that start-up and files cancel out."""
    with staged(case, expected(case)) as job:
        fewer, more = (int(field(job.run(setup, repeat), "instructions")) for repeat in (1, 3))
    return (more - fewer) / 2
