"""How to compile and link for a target."""

import os
import shlex
from pathlib import Path

from SCons.Node import Node
from SCons.Script import Action, Environment

from . import progress
from .options import Options
from .settings import setting
from .target import Target, find_tools, flags_from_environment


def instruction_sets(target: Target) -> dict[str, list[str]]:
    """The flags of each instruction set that micro-kernels are compiled for, narrowest first."""
    shared = setting("ukernel_flags", target.machine, target.compiler)
    names = ["portable", *setting("instruction_sets", target.machine)]
    return {name: setting("ukernel_flags", name) + shared for name in names}


def verbatim(flags: list[str]) -> list[str]:
    """Protects a user's flags, such as -rpath,$ORIGIN, from SCons and from the shell."""
    return [shlex.quote(flag).replace("$", "$$") for flag in flags]


def environment(options: Options) -> Environment:
    tools, target = find_tools(options)
    env = Environment(tools=["g++", "gnulink", "ar", "install", "textfile"], ENV=os.environ, PLATFORM_TARGET=target)
    env.Replace(**tools, LINK="$CXX", LIBS=[], STATIC_AND_SHARED_OBJECTS_ARE_THE_SAME=True)
    env.Replace(ARFLAGS=["rcs"], RANLIBCOM="", RPATHPREFIX="-Wl,-rpath,")
    env.Decider("content-timestamp")
    if not options.verbose:
        progress.shorten(env, options.build_dir)

    env["OPTIMISE"] = "-O0" if options.debug or options.coverage else "-O1" if options.sanitize else "-O2"
    env.Append(CXXFLAGS=["-std=c++17", "$OPTIMISE", *setting("warnings"), *setting("warnings", target.compiler)])
    if options.arch == "armv8.2-a":
        env.Append(CXXFLAGS=["-march=armv8.2-a"])
    env.Append(CXXFLAGS=[*setting("flags"), *setting("flags", target.format)])
    env.Append(CXXFLAGS=[*verbatim(flags_from_environment("CPPFLAGS", "CXXFLAGS")), *setting("flags_last")])
    # As in Make, the linker gets CXXFLAGS too, since flags such as -flto and --sysroot concern it.
    env.Append(LINKFLAGS=setting("link_flags", target.format))
    env.Append(LINKFLAGS=verbatim(flags_from_environment("CXXFLAGS", "LDFLAGS")))

    for feature in options.features():
        env.Append(CPPDEFINES=setting("defines", feature), LIBS=setting("libraries", feature))
    compile_and_link = ["-pthread"] + ["-fopenmp"] * options.openmp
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
    elif target.format == "elf":
        # Clang leaves a sanitizer's runtime for the program to supply.
        env.Append(SHLINKFLAGS=["-Wl,--no-undefined"])
    env.Append(CXXFLAGS=[*compile_and_link, *shlex.split(options.extra_cxx_flags)], LINKFLAGS=compile_and_link)
    return env


def shared_names(target: Target, name: str, version: str) -> list[str]:
    """A library's file, then its links: the soname, which lacks the version's last number, and the linker's name."""
    if target.system == "android" or not version:  # An Android app holds only files named lib*.so.
        endings = [""]
    else:
        endings = [f".{version}", f".{version.rpartition('.')[0]}", ""]
    return [f"lib{name}{end}.dylib" if target.system == "macos" else f"lib{name}.so{end}" for end in endings]


def link_to(env: Environment, link: Path, file: Node) -> Node:
    """A symbolic link to a file in the same folder. The node keeps that file's name in `attributes.points_to`."""

    def make(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
        Path(target[0].abspath).unlink(missing_ok=True)
        Path(target[0].abspath).symlink_to(source[0].name)

    [node] = env.Command(env.File(str(link)), file, Action(make, "Linking $TARGET"))
    node.attributes.points_to = file.name
    return node


def shared_library(env: Environment, path: Path, objects: list[Node], exports: str, version: str = "") -> list[Node]:
    """Links a library, and returns it with its links. It exports only what the version script `exports` lists,
    except on macOS, which has no such scripts and goes by visibility alone."""
    target: Target = env["PLATFORM_TARGET"]
    file, *links = shared_names(target, path.name, version)
    soname, script = links[0] if links else file, env.File(exports)
    if target.format == "macho":
        flags = [f"-Wl,-install_name,@rpath/{soname}"]
    else:
        flags = [f"-Wl,-soname,{soname}", f"-Wl,--version-script={script.path}", *setting("shared_flags_elf")]
    nodes: list[Node] = env.Command(
        str(path.with_name(file)), objects, "$SHLINKCOM", SHLINKFLAGS=[*env["SHLINKFLAGS"], *flags]
    )
    env.Depends(nodes, script)
    for link in links:
        nodes.append(link_to(env, path.with_name(link), nodes[-1]))
    return nodes
