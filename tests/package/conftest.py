"""Unpacks the tarballs, which `scons tarball` and `scons arch=armv8a tarball` have made, outside the checkout."""

import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build"


class Package:
    def __init__(self, arch, folder):
        [tarball] = (BUILD / arch).glob("sheaf-*.tar.gz")
        subprocess.run(["tar", "-xf", tarball, "-C", folder], check=True)
        self.prefix = folder / tarball.name.removesuffix(".tar.gz")
        self.work = Path(shutil.copytree(HERE, folder / "work"))

    def shell(self, script):
        """Runs commands as a user would type them, with little environment, and returns what they print."""
        environment = {"PATH": "/usr/bin:/bin", "PREFIX": self.prefix, "PKG_CONFIG_PATH": self.prefix / "lib/pkgconfig"}
        words = ["bash", "-euo", "pipefail", "-c", script]
        return subprocess.run(
            words, cwd=self.work, env=environment, stdout=subprocess.PIPE, text=True, check=True
        ).stdout


@pytest.fixture(scope="session")
def native(tmp_path_factory):
    return Package("native", tmp_path_factory.mktemp("native"))


@pytest.fixture(scope="session")
def armv8a(tmp_path_factory):
    return Package("armv8a", tmp_path_factory.mktemp("armv8a"))
