"""One short line for each step of a build, and the whole command of a step that fails."""

import sys
from collections.abc import Callable
from pathlib import Path

from SCons.Node import Node
from SCons.Script import Environment


def shorten(env: Environment, build_dir: Path) -> None:
    spawn: Callable[..., int] = env["SPAWN"]

    def announce(_command: str, targets: list[Node], _sources: list[Node], _env: Environment) -> None:
        sys.stdout.write(f"Making {str(targets[0]).removeprefix(f'{build_dir}/').removeprefix('obj/')}\n")

    def run(shell: str, escape: Callable[[str], str], program: str, words: list[str], variables: dict[str, str]) -> int:
        status = spawn(shell, escape, program, words, variables)
        if status > 0:  # A command that was interrupted gives a negative one.
            sys.stderr.write(f"This command failed:\n{' '.join(words)}\n")
        return status

    env.Replace(PRINT_CMD_LINE_FUNC=announce, SPAWN=run)
