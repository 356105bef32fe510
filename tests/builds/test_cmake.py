"""A project takes Sheaf in from git, with Debian 12's own Clang. It sees the last commit, not the working tree."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PRINTED = "sheaf\ncaught\n"


def run(*words, **variables):
    done = subprocess.run(words, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("from_git")
    source = [f"-DURL={ROOT.as_uri()}", f"-DTAG={run('git', 'rev-parse', 'HEAD').strip()}"]
    unoptimised = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-Werror"]
    unoptimised += [f"-DCMAKE_PROJECT_Sheaf_INCLUDE={ROOT}/.ci/precompile.cmake"]
    everything = ["-DSHEAF_COMMAND=ON", "-DSHEAF_INSTALL=ON"]
    run("cmake", "-S", "tests/builds/from_git", "-B", folder, *source, *unoptimised, *everything, CXX="clang++-14")
    run("cmake", "--build", folder, "-j", str(os.cpu_count()))
    return folder


@pytest.fixture(scope="module")
def prefix(built):
    run("cmake", "--install", built, "--prefix", built / "prefix")
    return built / "prefix"


@pytest.mark.parametrize("name", ["app", "static"])
def test_programs(built, name):
    assert run(built / name) == PRINTED
    assert ("[libsheaf.so." in run("readelf", "-d", built / name)) == (name == "app")


@pytest.mark.parametrize("name", ["sheaf_c", "sheaf_c_static"])
def test_c_programs(built, name):
    assert run(built / f"with_{name}") == "passed\n"


def test_program_that_calls_opencl_itself(built):
    assert run(built / "own_queue").startswith("2 0 13\n")


def test_command(prefix):
    run(sys.executable, "-m", "pytest", "-q", "tests/command/test_operators.py", SHEAF=str(prefix / "bin/sheaf"))


def test_both_builds_have_the_same_kernels(prefix):
    assert run(prefix / "bin/sheaf", "info") == run("build/native/bin/sheaf", "info")


def test_both_builds_install_the_same(prefix):
    [tarball] = ROOT.glob("build/native/sheaf-*.tar.gz")
    with tarfile.open(tarball) as archive:
        members = {member.name.partition("/")[2]: member for member in archive}
        assert {str(path.relative_to(prefix)) for path in prefix.rglob("*") if not path.is_dir()} == set(members)
        for name, member in members.items():
            if name.endswith((".pc", ".cmake")):
                assert (prefix / name).read_bytes() == archive.extractfile(member).read()
