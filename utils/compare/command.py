"""Runs a case through the `sheaf` command, and checks what it writes."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .case import Array, Case, inputs, options

OPERATORS = {
    "Gather": "gather",
    "GatherElements": "gather_elements",
    "GatherND": "gather_nd",
    "ScatterElements": "scatter_elements",
    "ScatterND": "scatter_nd",
    "TopK": "top_k",
}


class Failure(Exception):
    """The comparison cannot go on. The message is for the user."""


def output_of(words: Sequence[str | Path]) -> str:
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        raise Failure(f"{words[0]} ended with status {done.returncode}: {done.stdout.strip()}")
    return done.stdout


def same_bits(got: Array, wanted: Array) -> bool:
    return (got.dtype, got.shape) == (wanted.dtype, wanted.shape) and got.tobytes() == wanted.tobytes()


def field(text: str, name: str) -> str:
    """The value on the line `name: value`."""
    found = re.search(rf"^{name}\s*: (.+)$", text, re.MULTILINE)
    if not found:
        raise Failure(f"no line with '{name}:' in {text[:200]!r}")
    return found[1]


@dataclass(frozen=True)
class Setup:
    """One way to run Sheaf."""

    sheaf: list[str]
    threads: int = 1

    def instruction_set(self) -> str:
        return field(output_of([*self.sheaf, "info"]), "instruction set in use")


@dataclass(frozen=True)
class Job:
    """A case whose inputs are in files."""

    arguments: list[str]
    results: dict[Path, Array]

    def run(self, setup: Setup, repeat: int) -> str:
        """Returns what the command printed, once its outputs have proved right, bit for bit."""
        text = output_of([*setup.sheaf, *self.arguments, f"--threads={setup.threads}", f"--repeat={repeat}"])
        for path, wanted in self.results.items():
            got = np.load(path)
            path.unlink()
            if not same_bits(got, wanted):
                raise Failure(f"sheaf's {path.stem} differs from NumPy's")
        return text


@contextmanager
def staged(case: Case, wanted: list[Array]) -> Iterator[Job]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        arguments = ["run", OPERATORS[type(case).__name__]]
        for role, array in inputs(case).items():
            np.save(folder / role, array)
            arguments.append(f"--{role}={folder / role}.npy")
        for option, value in options(case).items():
            flag = "--" + option.replace("_", "-")
            if value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
        results = {
            folder / f"{role}.npy": array for role, array in zip(("output", "output-indices"), wanted, strict=False)
        }
        yield Job([*arguments, *(f"--{path.stem}={path}" for path in results)], results)
