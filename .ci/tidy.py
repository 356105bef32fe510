"""Runs clang-tidy on all C++, or on the files whose paths start with one of the arguments.

Nearly all of clang-tidy's time goes on the standard headers. So files that share their flags are checked as one unit
that includes them all, except for those whose private names would collide there.
"""

import json
import re
import shlex
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import nanobind
import numpy

FOLDER = Path("build/tidy")
# Programs that SCons does not build. The one left out needs Arm Compute Library's headers.
UNBUILT = [
    "tests/fuzz/npy.cpp",
    "tests/opencl/build_programs.cpp",
    "tests/package/consumer/main.cpp",
    "tests/package/beside_acl/with_sheaf.cpp",
]

Flags = tuple[str, ...]


def compilations(arch: str) -> Iterator[tuple[str, Flags]]:
    """Every file that SCons can compile for `arch`, with its flags."""
    options = [
        f"arch={arch}",
        f"build_dir={FOLDER / arch}",
        "openmp=1",
        "asserts=1",
        "onnxruntime_include=build/onnxruntime",
    ]
    subprocess.run(["scons", "-Qs", *options, "compile_commands"], check=True)
    for entry in json.loads((FOLDER / arch / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        yield entry["file"], tuple(word for word in words if re.match(r"-(std|[DIm]|fopenmp)", word))


def files_by_flags(prefixes: tuple[str, ...]) -> dict[Flags, list[str]]:
    common = ("-isystem", "build/onnxruntime")
    groups: dict[Flags, list[str]] = defaultdict(list)
    for path, flags in compilations("native"):
        groups[(*flags, *common)] += [path, *UNBUILT] if path == "utils/sheaf/main.cpp" else [path]
    python_headers = (numpy.get_include(), nanobind.include_dir(), sysconfig.get_path("include"))
    python_flags = ("-std=c++17", "-I.", *(f"-isystem{folder}" for folder in python_headers))
    groups[python_flags] = sorted(map(str, Path("bindings/python").glob("*.cpp")))
    for path, flags in compilations("armv8a"):
        if "-DSHEAF_ISA_NEON" in flags:
            groups[(*flags, "--target=aarch64-linux-gnu")].append(path)
    # The OpenCL loader is compiled into two libraries.
    return {
        flags: [path for path in dict.fromkeys(paths) if path.startswith(prefixes)] for flags, paths in groups.items()
    }


def write_unit(paths: list[str]) -> str:
    unit = FOLDER / "unit.cpp"
    lines = (f'#define main main_{i}\n#include "{path}" // NOLINT\n#undef main\n' for i, path in enumerate(paths))
    unit.write_text("".join(lines))
    return str(unit)


def colliding(paths: list[str], flags: Flags) -> list[str]:
    """Files to take out of a unit that does not compile."""
    words = ["clang++-19", "-fsyntax-only", "-w", "-ferror-limit=0", *flags, write_unit(paths)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return []
    blamed = set(re.findall(r"^(?:\./)?(\S+):\d+:\d+: error", done.stderr, re.MULTILINE))
    return [path for path in paths[1:] if path in blamed] or paths[len(paths) // 2 :]


def is_clean(paths: list[str], flags: Flags) -> bool:
    later: list[str] = []
    while len(paths) > 1 and (apart := colliding(paths, flags)):
        later += apart
        paths = [path for path in paths if path not in apart]
    print(f"Checking {len(paths)} files, from {paths[0]}", flush=True)
    clean = subprocess.run(["clang-tidy-19", "--quiet", write_unit(paths), "--", *flags], check=False).returncode == 0
    return (not later or is_clean(later, flags)) and clean


def main() -> int:
    groups = files_by_flags(tuple(sys.argv[1:]) or ("",))
    results = [is_clean(paths, flags) for flags, paths in groups.items() if paths]
    return int(not results or not all(results))


if __name__ == "__main__":
    sys.exit(main())
