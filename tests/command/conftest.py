"""Runs the `sheaf` command on arrays. SHEAF says how to start it, and SHEAF_TARGET names the back end."""

import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

BUILT = Path(__file__).parents[2] / "build/native/bin/sheaf"


class Sheaf:
    def __init__(self, folder):
        self.folder = folder
        self.words = shlex.split(os.environ["SHEAF"]) if "SHEAF" in os.environ else [str(BUILT)]
        self.target = os.environ.get("SHEAF_TARGET", "cpu")
        self.output = folder / "output.npy"

    def call(self, *arguments, timeout=120, **how):
        words = [*self.words, *map(str, arguments)]
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **how}
        return subprocess.run(words, timeout=timeout, check=False, **how)

    def file(self, name, content):
        """The path of an input, which is given as a path, as bytes or as an array."""
        if isinstance(content, Path):
            return content
        path = self.folder / f"{name}.npy"
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            np.save(path, content)
        return path

    def start(self, operator, inputs, *options, **how):
        files = [
            f"--{name}={self.file(name, x)}" for name, x in zip(("data", "indices", "updates"), inputs, strict=False)
        ]
        fixed = [f"--output={self.output}", f"--target={self.target}"]
        return self.call("run", operator, *files, *fixed, *options, **how)

    def result(self, *arguments):
        done = self.start(*arguments)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        return np.load(self.output)

    def refusal(self, *arguments, **how):
        """The message of a call that must fail, and must neither make nor change an output."""
        before = self.outputs()
        done = self.start(*arguments, **how)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert done.stderr.startswith("sheaf: ")
        assert self.outputs() == before
        return done.stderr

    def outputs(self):
        files = (path for path in self.folder.iterdir() if path.is_file())
        return {path.name: path.read_bytes() for path in files if path.stem not in ("data", "indices", "updates")}


@pytest.fixture
def sheaf(tmp_path):
    return Sheaf(tmp_path)
