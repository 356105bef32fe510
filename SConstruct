"""Sheaf's targets. `scons -h` lists the options, and docs/building.md explains them."""

import os

from sheaf_build import VERSION, package, sources, toolchain
from sheaf_build.options import read_options
from sheaf_build.settings import setting

EnsureSConsVersion(4, 0)
SetOption("num_jobs", os.cpu_count() or 1)
DefaultEnvironment(tools=[])

options = read_options()
build = Dir(options.build_dir)
options.build_dir.mkdir(parents=True, exist_ok=True)
SConsignFile(build.File("signatures").abspath)

env = toolchain.environment(options)
env.Append(CPPPATH=["#", build])
env.Tool("compilation_db")
if options.pch:
    sources.precompile(env, options.build_dir / "Precompiled.h", setting("precompiled_headers"))


def objects(env, *patterns):
    return sources.compile_each(env, options, sources.find(options, *patterns))


def program(env, name, patterns, libraries=()):
    """A self-contained program, which can be copied to a board."""
    return env.Program(build.File(name), objects(env, *patterns) + static, LIBS=[*libraries, *env["LIBS"]])


# The library. One set of position-independent objects serves both of its forms.
embedded = sources.embed(env, options)
Alias("compile_commands", [env.CompilationDatabase(build.File("compile_commands.json")), embedded])
library_objects = sources.compile_library(env, options)
static = env.StaticLibrary(build.File("libsheaf.a"), library_objects)
shared = toolchain.shared_library(
    env, options.build_dir / "sheaf", library_objects, "#utils/package/libsheaf.map", VERSION
)
loader = objects(env, *setting("opencl_entry_sources"))
entry_points = env.StaticLibrary(build.File("libsheaf_opencl.a"), loader) if loader else []
Default(Alias("library", [static, shared, entry_points]))

command = program(env, "bin/sheaf", setting("command_sources"))
Default(Alias("sheaf", command))
programs, libraries = [*command], [*static, *shared, *entry_points]

if options.c_library:
    # The shared form holds what it needs of the archive, and so stands alone.
    c_objects = objects(env, *setting("c_sources"))
    c_library = env.StaticLibrary(build.File("libsheaf_c.a"), c_objects) + toolchain.shared_library(
        env,
        options.build_dir / "sheaf_c",
        c_objects + static,
        "#utils/package/libsheaf_c.map",
        *setting("c_library_version"),
    )
    Default(Alias("c_library", c_library))
    libraries += c_library
elif "c_library" in COMMAND_LINE_TARGETS:
    Exit("The target c_library needs dlpack/dlpack.h, and the option c_library=1.")

# Examples use the shared library, so a function that is not exported fails here before it fails for a user.
beside = "@loader_path" if env["PLATFORM_TARGET"].system == "macos" else "\\$$ORIGIN"
example_env = env.Clone(LIBPATH=[build], RPATH=[Literal(f"{beside}/..")])
strict_env = env.Clone()
strict_env.Append(CPPDEFINES=["SHEAF_STRICT"])
example_env.Prepend(LIBS=["sheaf", *entry_points])
examples = [
    example_env.Program(build.File(f"examples/{path.stem}"), objects(strict_env, str(path)))
    for path in sources.find(options, "examples/*.cpp")
]
Depends(examples, shared)
Alias("examples", examples)
if options.examples:
    Default(examples)

# The suite is mostly templates, and compiles in about half the time at -O1.
test_env = env.Clone(OPTIMISE="-O0" if options.debug else "-O1")
validation = program(test_env, "bin/sheaf_validation", ["tests/unit/*.cpp", "tests/validation/*.cpp"])
Alias("validation", validation)
if options.validation_tests:
    Default(validation)
    programs += validation

benchmark = program(env, "bin/sheaf_benchmark", ["tests/benchmark/*.cpp"], ["benchmark"])
Alias("benchmark", benchmark)
if options.benchmark_tests:
    Default(benchmark)
    programs += benchmark

Alias("new_shapes", program(env, "bin/sheaf_new_shapes", ["utils/compare/new_shapes.cpp"]))

if options.onnxruntime_include:
    # The linker takes only the CPU functions from the archive, so this library needs no OpenCL loader.
    plugin_env = env.Clone(LIBS=[])
    plugin_env.Append(CCFLAGS=["-isystem", options.onnxruntime_include])
    plugin = toolchain.shared_library(
        plugin_env,
        options.build_dir / "sheaf_onnxruntime",
        objects(plugin_env, "utils/onnxruntime/*.cpp") + static,
        "#utils/package/libsheaf_onnxruntime.map",
    )
    Default(Alias("onnxruntime", plugin))
    libraries += plugin
elif "onnxruntime" in COMMAND_LINE_TARGETS:
    Exit("The target onnxruntime needs onnxruntime_include=FOLDER, where onnxruntime_c_api.h is.")

files = package.layout(env, options, programs, libraries)
Alias("tarball", package.tarball(env, options.build_dir, files))
Alias("install", package.install(env, options.install_dir, files))
if "install_dir" in ARGUMENTS:
    Default("install")
