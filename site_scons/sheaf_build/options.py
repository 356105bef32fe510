"""The build's options, named as in Arm Compute Library where it has them."""

import dataclasses
from pathlib import Path

from SCons.Errors import UserError
from SCons.Script import ARGUMENTS, BoolVariable, EnumVariable, Environment, Help, Variables


@dataclasses.dataclass(frozen=True)
class Options:
    arch: str
    toolchain_prefix: str
    opencl: bool
    openmp: bool
    cppthreads: bool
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


def read_options() -> Options:
    variables = Variables(args=ARGUMENTS)
    variables.AddVariables(
        EnumVariable("arch", "Target architecture", "native", ("native", "armv8a", "x86_64"), {"arm64-v8a": "armv8a"}),
        ("toolchain_prefix", "Prefix of the compiler's name; auto picks Debian's cross compiler", "auto"),
        BoolVariable("opencl", "Build the OpenCL functions", True),
        BoolVariable("openmp", "Build the OpenMP scheduler", False),
        BoolVariable("cppthreads", "Build the thread pool", True),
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
    )
    given = Environment(tools=[], variables=variables)
    if unknown := variables.UnknownVariables():
        raise UserError(f"Unknown option {', '.join(unknown)}. `scons -h` lists the options.")
    Help(variables.GenerateHelpText(given))

    values = {field.name: given[field.name] for field in dataclasses.fields(Options)}
    for folder in ("build_dir", "install_dir"):
        values[folder] = Path(given.subst(values[folder])).expanduser()
    return Options(**values)
