"""Which files a configuration compiles, and how. A new file needs no change here."""

import re
from pathlib import Path

from SCons.Node import Node
from SCons.Script import Action, Environment

from .options import Options
from .settings import setting
from .toolchain import instruction_sets


def find(options: Options, *patterns: str) -> list[Path]:
    """The files that match patterns like those of Settings.cmake, without those of features that are off."""
    unwanted = [setting("paths", name)[0] for name in setting("features") if name not in options.features()]
    globs = (re.sub(r"/([^/]*)$", r"/**/\1", pattern) for pattern in patterns)
    paths = (path for glob in globs for path in Path().glob(glob) if path.is_file())
    return sorted(path for path in paths if not any(re.search(expression, str(path)) for expression in unwanted))


def precompile(env: Environment, path: Path, names: list[str]) -> None:
    """Makes compile_each() start from these headers."""
    [header] = env.Textfile(str(path), [*(f"#include <{name}>" for name in names), ""])
    # Zig's Clang would link what `-c -x c++-header` makes.
    by_clang = "-S -Wno-unused-command-line-argument -Xclang -emit-pch -x c++"
    mode = by_clang if env["PLATFORM_TARGET"].compiler == "clang" else "-c -x c++-header"
    command = f"$CXX -o $TARGET $CXXFLAGS $_CCCOMCOM {mode} $SOURCE"
    [env["PRECOMPILED"]] = env.Command(f"{header}.gch", header, command)


def compile_each(env: Environment, options: Options, paths: list[Path], suffix: str = ".o") -> list[Node]:
    folder, precompiled = options.build_dir / "obj", env.get("PRECOMPILED")
    flags = [*env["CCFLAGS"], *(["-include", precompiled.path.removesuffix(".gch")] if precompiled else [])]
    objects = [env.Object(str(folder / path.with_suffix(suffix)), str(path), CCFLAGS=flags)[0] for path in paths]
    env.Depends(objects, precompiled or [])
    return objects


def compile_library(env: Environment, options: Options) -> list[Node]:
    """Compiles micro-kernels once per instruction set, each into its own namespace, and the rest once."""
    ukernels = find(options, *setting("ukernel_sources"))
    others = [path for path in find(options, *setting("library_sources")) if path not in ukernels]
    objects = compile_each(env, options, others)
    target = env["PLATFORM_TARGET"]
    for name, flags in instruction_sets(target).items():
        isa_env = env.Clone(PRECOMPILED=None)  # It would not fit these flags.
        isa_env.Append(CXXFLAGS=flags, CPPDEFINES=[("SHEAF_ISA", name), f"SHEAF_ISA_{name.upper()}"])
        # GCC 12 forgets the pragmas of a precompiled header, and then warns within its own intrinsics. Only a sanitized
        # build can spare those warnings.
        if options.pch and options.sanitize:
            isa_env.Append(CXXFLAGS=["-Wno-uninitialized", "-Wno-maybe-uninitialized"] * (target.compiler == "gcc"))
            precompile(isa_env, options.build_dir / f"Precompiled.{name}.h", setting("precompiled_ukernel_headers"))
        objects += compile_each(isa_env, options, ukernels, f".{name}.o")
    return objects


def write_literal(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
    code = re.sub(rb"//.*", b"", source[0].get_contents())
    Path(str(target[0])).write_bytes(b'R"embedded(' + re.sub(rb" +", b" ", code) + b')embedded"\n')


def embed(env: Environment, options: Options) -> list[Node]:
    """Makes `#include "embedded/PATH.inc"` yield the lines of PATH, without comments or padding, as a literal."""
    action = Action(write_literal, "Embedding $SOURCE")
    paths = find(options, *setting("embedded_sources"))
    return [env.Command(f"{options.build_dir}/embedded/{path}.inc", str(path), action)[0] for path in paths]
