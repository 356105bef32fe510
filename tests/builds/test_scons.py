"""The variables and options that packagers and ACL's scripts give SCons. Little is compiled."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def scons(tmp_path):
    def run(*arguments, succeeds=True, **variables):
        words = ["scons", "-Q", f"build_dir={tmp_path}/build", *arguments]
        done = subprocess.run(words, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False)
        assert (done.returncode == 0) == succeeds, done.stderr
        return done.stdout if succeeds else done.stderr

    return run


def test_variables_reach_every_command(scons):
    variables = {"CPPFLAGS": "-DPACKAGED", "CXXFLAGS": "-ffast-math", "LDFLAGS": "-Wl,-rpath,$ORIGIN", "AR": "gcc-ar"}
    commands = [line.split() for line in scons("-n", "verbose=1", "library", "sheaf", **variables).splitlines()]
    compilations = [words for words in commands if "-c" in words]
    links = [words for words in commands if words[0] == "g++" and "-c" not in words]
    assert compilations and links
    for words in compilations:
        assert words.index("-DPACKAGED") < words.index("-ffast-math") < words.index("-fno-fast-math")
    assert all("'-Wl,-rpath,$ORIGIN'" in words for words in links)
    assert {words[0] for words in commands if "rcs" in words} == {"gcc-ar"}


@pytest.mark.parametrize("by_variable", [False, True])
def test_staged_install(scons, tmp_path, by_variable):
    prefix, stage = tmp_path / "usr", tmp_path / "stage"
    options = [f"install_dir={prefix}", "libdir=lib/x86_64-linux-gnu", "pkgconfig_rpath=0"]
    options += [] if by_variable else [f"--install-sandbox={stage}"]
    variables = {"DESTDIR": str(stage)} if by_variable else {}
    staged = stage / prefix.relative_to("/")
    assert f" {prefix}" not in scons("-n", *options, "install", **variables)

    folder = staged / "lib/x86_64-linux-gnu/pkgconfig"
    scons(*options, folder, **variables)
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", folder / "sheaf.pc"], text=True).split()
    folders = {os.path.normpath(flag[2:]) for flag in flags if flag.startswith(("-I", "-L"))}
    assert folders == {f"{staged}/include/sheaf", str(folder.parent)}
    assert "rpath" not in " ".join(flags)
    assert not prefix.exists()


def test_a_command_line_of_acl(scons):
    printed = scons("-n", "verbose=1", "os=linux", "arch=arm64-v8.2-a", "build=cross_compile", "neon=1", "library")
    assert "aarch64-linux-gnu-g++ " in printed
    assert "-march=armv8.2-a" in printed


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        ([], {"CXXFLAGS": "-m32"}, "needs a 64-bit target"),
        (["os=android"], {"CXX": "g++"}, "os=android needs a compiler for it"),
        (["arch=armv8a", "build=native"], {}, "needs a compiler for aarch64"),
        (["libdir=/elsewhere"], {}, "is not a folder under install_dir"),
    ],
)
def test_refusals(scons, arguments, variables, cause):
    assert cause in scons("-n", *arguments, succeeds=False, **variables)


def test_progress_is_short_until_a_command_fails(scons, tmp_path):
    target = f"{tmp_path}/build/obj/src/core/Error.o"
    assert scons(target) == "Making src/core/Error.o\n"
    assert " -std=c++17 " in scons(target, "extra_cxx_flags=-fmistyped", succeeds=False)
