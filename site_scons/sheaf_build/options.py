"""The build's options, named as in Arm Compute Library where it has them."""

import dataclasses
import os
import subprocess
from pathlib import Path

from SCons.Errors import UserError
from SCons.Script import ARGUMENTS, BoolVariable, EnumVariable, Environment, Help, Variables

from .settings import setting

ARCHES = ("native", "armv8a", "armv8.2-a", "x86_64")
ARCH_ALIASES = {"arm64-v8a": "armv8a", "arm64-v8.2-a": "armv8.2-a"}


@dataclasses.dataclass(frozen=True)
class Options:
    arch: str
    os: str
    build: str
    toolchain_prefix: str
    neon: bool
    opencl: bool
    openmp: bool
    cppthreads: bool
    c_library: bool
    debug: bool
    asserts: bool
    Werror: bool
    sanitize: str
    coverage: bool
    extra_cxx_flags: str
    examples: bool
    validation_tests: bool
    benchmark_tests: bool
    onnxruntime_include: str
    build_dir: Path
    install_dir: Path
    libdir: Path
    pkgconfig_rpath: bool
    pch: bool
    verbose: bool

    def features(self) -> list[str]:
        """Those of the optional parts of the library that are on."""
        return [name for name in setting("features") if getattr(self, name)]


def has_header(name: str) -> bool:
    command = f"${{CXX:-c++}} $CPPFLAGS $CXXFLAGS -E -include {name} -x c++ {os.devnull}"
    return subprocess.run(command, shell=True, capture_output=True, check=False).returncode == 0


def read_options() -> Options:
    variables = Variables(args=ARGUMENTS)
    variables.AddVariables(
        EnumVariable("arch", "Target architecture", "native", ARCHES, ARCH_ALIASES),
        EnumVariable("os", "Target system; auto is the compiler's", "auto", ("auto", "linux", "android", "macos")),
        EnumVariable(
            "build", "With native, no cross compiler is looked for", "cross_compile", ("cross_compile", "native")
        ),
        ("toolchain_prefix", "Prefix of the compiler's name; auto picks Debian's cross compiler", "auto"),
        BoolVariable("neon", "Accepted for ACL's scripts; the CPU functions are always built", True),
        BoolVariable("opencl", "Build the OpenCL functions", True),
        BoolVariable("openmp", "Build the OpenMP scheduler", False),
        BoolVariable("cppthreads", "Build the thread pool", True),
        BoolVariable("c_library", "Build the C library, which needs dlpack/dlpack.h", has_header("dlpack/dlpack.h")),
        BoolVariable("debug", "Add debugging information and assertions, and do not optimise", False),
        BoolVariable("asserts", "Keep internal assertions; arguments and indices are checked in every build", False),
        BoolVariable("Werror", "Treat warnings as errors", False),
        ("sanitize", "Sanitizers, such as address,undefined or thread", ""),
        BoolVariable("coverage", "Count executed lines for gcov", False),
        ("extra_cxx_flags", "More compiler flags", ""),
        BoolVariable("examples", "Build the examples", True),
        BoolVariable("validation_tests", "Build and install sheaf_validation", False),
        BoolVariable("benchmark_tests", "Build and install sheaf_benchmark", False),
        ("onnxruntime_include", "Folder of onnxruntime_c_api.h, to build libsheaf_onnxruntime.so", ""),
        ("build_dir", "Folder for everything that is built", "build/$arch"),
        ("install_dir", "Prefix for the install target", "$build_dir/install"),
        ("libdir", "Folder of the libraries, under the prefix", "lib"),
        BoolVariable("pkgconfig_rpath", "Make sheaf.pc set a program's run path", True),
        BoolVariable("pch", "Precompile the standard headers; faster, unless you use ccache", False),
        BoolVariable("verbose", "Print each command in full", False),
    )
    given = Environment(tools=[], variables=variables)
    if unknown := variables.UnknownVariables():
        raise UserError(f"Unknown option {', '.join(unknown)}. `scons -h` lists the options.")
    Help(variables.GenerateHelpText(given))

    values = {field.name: given[field.name] for field in dataclasses.fields(Options)}
    for folder in ("build_dir", "install_dir", "libdir"):
        values[folder] = Path(given.subst(values[folder])).expanduser()
    prefix = os.path.normpath(values["install_dir"].absolute())
    libdir = Path(os.path.normpath(prefix / values["libdir"]))
    if Path(prefix) not in libdir.parents:
        raise UserError(f"libdir={values['libdir']} is not a folder under install_dir={prefix}.")
    values["libdir"] = libdir.relative_to(prefix)
    if not values["neon"]:
        print("neon=0 changes nothing: the CPU functions are always built.")
    return Options(**values)
