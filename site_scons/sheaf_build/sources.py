"""Which files a configuration compiles, and how. A new file needs no change here."""

from pathlib import Path

from SCons.Node import Node
from SCons.Script import Action, Environment

from .options import Options
from .toolchain import instruction_sets


def is_enabled(options: Options, path: Path) -> bool:
    folders = set(path.parent.parts)
    if folders & {"CL", "cl"} or path.name.startswith("cl_"):
        return options.opencl
    if "OMP" in folders:
        return options.openmp
    return options.cppthreads or not path.is_relative_to("src/runtime/CPP")


def find(options: Options, pattern: str) -> list[Path]:
    return sorted(path for path in Path().glob(pattern) if is_enabled(options, path))


def compile_each(env: Environment, options: Options, paths: list[Path], suffix: str = ".o") -> list[Node]:
    folder = options.build_dir / "obj"
    return [env.Object(str(folder / path.with_suffix(suffix)), str(path))[0] for path in paths]


def compile_library(env: Environment, options: Options) -> list[Node]:
    """Compiles micro-kernels once per instruction set, each into its own namespace, and the rest once."""
    ukernels = find(options, "src/cpu/ukernels/**/*.cpp")
    objects = compile_each(env, options, [path for path in find(options, "src/**/*.cpp") if path not in ukernels])
    for name, flags in instruction_sets(env).items():
        isa_env = env.Clone()
        isa_env.Append(CXXFLAGS=flags, CPPDEFINES=[("SHEAF_ISA", name), f"SHEAF_ISA_{name.upper()}"])
        objects += compile_each(isa_env, options, ukernels, f".{name}.o")
    return objects


def write_literal(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
    Path(str(target[0])).write_bytes(b'R"embedded(' + source[0].get_contents() + b')embedded"\n')


def embed(env: Environment, options: Options, patterns: list[str]) -> list[Node]:
    """Makes `#include "embedded/PATH.inc"` yield the text of PATH as a string literal."""
    action = Action(write_literal, "Embedding $SOURCE")
    paths = [path for pattern in patterns for path in find(options, pattern)]
    return [env.Command(f"{options.build_dir}/embedded/{path}.inc", str(path), action)[0] for path in paths]
