"""What an installation holds, and its two forms: files under a prefix, and a tarball."""

import os
import tarfile
from pathlib import Path

from SCons.Node import Node
from SCons.Script import Action, Environment, GetOption

from . import VERSION, sources
from .options import Options
from .settings import setting
from .target import Target
from .toolchain import link_to, shared_names

Layout = dict[str, Node]
"""The file that goes to each path under the prefix. A symbolic link follows what it points to."""


def descriptions(env: Environment, options: Options) -> Layout:
    """The files through which pkg-config and CMake find the library."""
    target: Target = env["PLATFORM_TARGET"]
    public = [f"-l{name}" for feature in options.features() for name in setting("libraries", feature)] + ["-pthread"]
    private = ["-fopenmp"] * options.openmp + [f"-fsanitize={options.sanitize}"] * bool(options.sanitize)
    static = public + private + setting("static_user_flags", target.format)
    static_c = static + setting("static_c_user_flags", target.format) + setting("cxx_runtime", target.system)
    shared = shared_names(target, "sheaf", VERSION)
    shared_c = shared_names(target, "sheaf_c", *setting("c_library_version"))
    values = {
        "@VERSION@": VERSION,
        "@MACHINE@": target.machine,
        "@COMPONENTS@": " ".join(["static", *options.features(), "shared"]),
        "@LIBDIR@": str(options.libdir),
        "@PREFIX_FROM_LIBDIR@": "/".join(".." for _ in options.libdir.parts),
        "@SHARED_FILE@": shared[0],
        "@SONAME@": shared[:2][-1],
        "@RPATH@": "-Wl,-rpath,$${libdir}" * options.pkgconfig_rpath,  # SCons makes one dollar sign of two.
        "@ENTRY_POINTS@": "$${libdir}/libsheaf_opencl.a" * options.opencl,
        "@SHARED_NEEDS@": " ".join(public),
        "@STATIC_NEEDS@": " ".join(static),
        "@C_SHARED_FILE@": shared_c[0],
        "@C_SONAME@": shared_c[:2][-1],
        "@C_STATIC_NEEDS@": " ".join(static_c),
    }

    return {
        f"{options.libdir}/{folder}/{template.stem}": env.Substfile(
            str(options.build_dir / "package" / template.stem), str(template), SUBST_DICT=values
        )[0]
        for folder, templates in {"pkgconfig": "pkgconfig_templates", "cmake/Sheaf": "cmake_templates"}.items()
        for template in sources.find(options, *setting(templates))
    }


def layout(env: Environment, options: Options, programs: list[Node], libraries: list[Node]) -> Layout:
    headers = sources.find(options, *setting("public_headers"))
    return {
        **{f"bin/{program.name}": program for program in programs},
        **{f"{options.libdir}/{library.name}": library for library in libraries},
        **{f"include/sheaf/{header}": env.File(f"#{header}") for header in headers},
        **descriptions(env, options),
        "share/doc/sheaf/LICENSE": env.File("#LICENSE"),
    }


def install(env: Environment, prefix: Path, files: Layout) -> list[Node]:
    if sandbox := GetOption("install_sandbox") or os.environ.get("DESTDIR"):
        prefix = Path(sandbox) / Path(env.Dir(str(prefix)).abspath).relative_to("/")
    installed: dict[Path, Node] = {}
    for name, node in files.items():
        path = prefix / name
        if points_to := getattr(node.attributes, "points_to", None):
            installed[path] = link_to(env, path, installed[path.with_name(points_to)])
        else:
            installed[path] = env.InstallAs(env.File(str(path)), node)[0]
    return list(installed.values())


def tarball(env: Environment, folder: Path, files: Layout) -> list[Node]:
    name = f"sheaf-{VERSION}-{env['PLATFORM_TARGET'].system}-{env['PLATFORM_TARGET'].machine}"

    def owned_by_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    def write(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
        with tarfile.open(target[0].abspath, "w:gz") as archive:
            for path, node in files.items():
                archive.add(node.abspath, f"{name}/{path}", filter=owned_by_root)

    nodes: list[Node] = env.Command(f"{folder}/{name}.tar.gz", list(files.values()), Action(write, "Packing $TARGET"))
    return nodes
