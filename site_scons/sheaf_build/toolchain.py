"""The compiler, its flags, and the instruction sets of its target."""

import os
import shlex
import subprocess
from pathlib import Path

from SCons.Errors import UserError
from SCons.Node import Node
from SCons.Script import Environment

from .options import Options

MACHINES = {"armv8a": "aarch64", "x86_64": "x86_64"}

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mf16c", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
# What each machine has beside the portable path. NEON is part of every aarch64 compiler's baseline.
INSTRUCTION_SETS: dict[str, dict[str, list[str]]] = {
    "x86_64": {"avx2": AVX2, "avx512": AVX512},
    "aarch64": {"neon": []},
}


def instruction_sets(env: Environment) -> dict[str, list[str]]:
    """The flags of each instruction set that micro-kernels are compiled for, narrowest first."""
    shared = []
    if env["MACHINE"] == "x86_64":
        # Skylake and its successors decode a loop afresh on each pass if one of its branches meets a 32-byte boundary.
        shared = [("" if "clang" in env["CXX"] else "-Wa,") + "-mbranches-within-32B-boundaries"]
    sets = {"portable": [], **INSTRUCTION_SETS.get(env["MACHINE"], {})}
    return {name: flags + shared for name, flags in sets.items()}


def machine_of(compiler: str) -> str:
    try:
        return subprocess.check_output([*shlex.split(compiler), "-dumpmachine"], text=True).split("-")[0]
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(f"Cannot run the compiler {compiler}. Install it, or set CXX or toolchain_prefix.") from error


def find_tools(options: Options) -> dict[str, str]:
    compiler = os.environ.get("CXX", "g++")
    wanted = MACHINES.get(options.arch)
    prefix = options.toolchain_prefix
    if prefix == "auto":
        prefix = f"{wanted}-linux-gnu-" if wanted and wanted != machine_of(compiler) else ""
    if prefix:
        compiler = f"{compiler} --target={prefix.rstrip('-')}" if "clang" in compiler else prefix + compiler
    machine = machine_of(compiler)
    if wanted and wanted != machine:
        raise UserError(f"arch={options.arch} needs a compiler for {wanted}, but {compiler} compiles for {machine}.")
    return {"CXX": compiler, "AR": prefix + "ar", "RANLIB": prefix + "ranlib", "MACHINE": machine}


def environment(options: Options) -> Environment:
    env = Environment(tools=["g++", "gnulink", "ar", "install", "textfile"], ENV=os.environ)
    env.Replace(**find_tools(options), LINK="$CXX", LIBS=[], STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True)
    env.Decider("content-timestamp")

    env["OPTIMISE"] = "-O0" if options.debug or options.coverage else "-O1" if options.sanitize else "-O2"
    env.Append(CXXFLAGS=["-std=c++17", "$OPTIMISE", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow"])
    if "clang" in env["CXX"]:
        # Clang 19 warns of a call within libstdc++ 12's own stable_sort.
        env.Append(CXXFLAGS=["-Wno-deprecated-declarations"])
    env.Append(CXXFLAGS=["-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden", "-fno-semantic-interposition"])
    env.Append(CXXFLAGS=["-ffunction-sections", "-fdata-sections"], LINKFLAGS=["-Wl,--gc-sections,--as-needed"])
    # A fused multiply-add rounds differently, and results must have the same bits on every instruction set.
    env.Append(CXXFLAGS=["-fno-fast-math", "-ffp-contract=off"])

    compile_and_link = ["-pthread"]
    if options.opencl:
        env.Append(CPPDEFINES=["SHEAF_OPENCL"], LIBS=["dl"])
    if options.cppthreads:
        env.Append(CPPDEFINES=["SHEAF_CPPTHREADS"])
    if options.openmp:
        env.Append(CPPDEFINES=["SHEAF_OPENMP"])
        compile_and_link.append("-fopenmp")
    if options.debug:
        env.Append(CXXFLAGS=["-g"])
    elif not options.asserts:
        env.Append(CPPDEFINES=["NDEBUG"])
    if options.Werror:
        env.Append(CXXFLAGS=["-Werror"])
    if options.coverage:
        compile_and_link += ["--coverage", "-fprofile-update=atomic"]
    if options.sanitize:
        env.Append(CXXFLAGS=["-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-g" if options.debug else "-g1"])
        compile_and_link.append(f"-fsanitize={options.sanitize}")
    else:
        # Clang leaves a sanitizer's runtime for the program to supply.
        env.Append(SHLINKFLAGS=["-Wl,--no-undefined"])
    env.Append(CXXFLAGS=[*compile_and_link, *shlex.split(options.extra_cxx_flags)], LINKFLAGS=compile_and_link)
    return env


def shared_library(env: Environment, target: Path, objects: list[Node], exports: str, version: str = "") -> list[Node]:
    """Links a library that exports only what the version script `exports` lists."""
    script = env.File(exports)
    linker = env.Clone(SHLIBVERSION=version) if version else env.Clone()
    linker.Append(SHLINKFLAGS=[f"-Wl,--version-script={script.path}", "-Wl,-Bsymbolic-functions"])
    library: list[Node] = linker.SharedLibrary(str(target), objects)
    linker.Depends(library, script)
    return library
