"""What an installation holds, and its two forms: files under a prefix, and a tarball."""

import tarfile
from pathlib import Path

from SCons.Node import Node
from SCons.Script import Action, Environment

from . import VERSION, sources
from .options import Options

MAJOR = VERSION.partition(".")[0]
LINKS = {"lib/libsheaf.so": f"libsheaf.so.{MAJOR}", f"lib/libsheaf.so.{MAJOR}": f"libsheaf.so.{VERSION}"}

Layout = dict[str, Node]
"""The file that goes to each path under the prefix."""


def descriptions(env: Environment, options: Options) -> Layout:
    """The files through which pkg-config and CMake find the library."""
    public = ["-ldl"] * options.opencl + ["-pthread"]
    # OpenCL's C++ bindings are inline, so a program that uses our CL headers calls OpenCL itself. The shared library
    # does not export its entry points.
    entry_points = ["${libdir}/libsheaf_opencl.a"] * options.opencl
    private = ["-fopenmp"] * options.openmp + [f"-fsanitize={options.sanitize}"] * bool(options.sanitize)
    common = {
        "@VERSION@": VERSION,
        "@MAJOR@": MAJOR,
        "@SHARED_NEEDS@": " ".join(entry_points + public).replace("${libdir}", "$${_sheaf_prefix}/lib"),
        "@STATIC_NEEDS@": " ".join(public + private),
    }

    def fill(path: str, template: str, libraries: str = "") -> tuple[str, Node]:
        # Two dollar signs stand for one in an SCons value.
        values = {**common, "@LIBS@": libraries.replace("$", "$$")}
        target = str(options.build_dir / "package" / Path(path).name)
        return path, env.Substfile(target, f"#utils/package/{template}", SUBST_DICT=values)[0]

    shared = ["-L${libdir}", "-Wl,-rpath,${libdir}", "-lsheaf", *entry_points, *public]
    static = ["${libdir}/libsheaf.a", *public, *private]
    return dict(
        [
            fill("lib/pkgconfig/sheaf.pc", "sheaf.pc.in", " ".join(shared)),
            fill("lib/pkgconfig/sheaf-static.pc", "sheaf.pc.in", " ".join(static)),
            fill("lib/cmake/Sheaf/SheafConfig.cmake", "SheafConfig.cmake.in"),
            fill("lib/cmake/Sheaf/SheafConfigVersion.cmake", "SheafConfigVersion.cmake.in"),
        ]
    )


def layout(env: Environment, options: Options, programs: list[Node], libraries: list[Node]) -> Layout:
    headers = [*sources.find(options, "arm_compute/**/*.h"), *sources.find(options, "support/*.h")]
    return {
        **{f"bin/{program.name}": program for program in programs},
        **{f"lib/{library.name}": library for library in libraries},
        **{f"include/sheaf/{header}": env.File(f"#{header}") for header in headers},
        **descriptions(env, options),
        "share/doc/sheaf/LICENSE": env.File("#LICENSE"),
    }


def install(env: Environment, prefix: Path, files: Layout) -> list[Node]:
    installed = {path: env.InstallAs(env.File(str(prefix / path)), node)[0] for path, node in files.items()}

    def make_link(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
        Path(target[0].abspath).symlink_to(source[0].name)

    for link, name in reversed(LINKS.items()):
        action = Action(make_link, "Linking $TARGET")
        installed[link] = env.Command(env.File(str(prefix / link)), installed[f"lib/{name}"], action)[0]
    return list(installed.values())


def tarball(env: Environment, folder: Path, files: Layout) -> list[Node]:
    name = f"sheaf-{VERSION}-linux-{env['MACHINE']}"

    def owned_by_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    def write(target: list[Node], source: list[Node], env: Environment) -> None:  # noqa: ARG001
        with tarfile.open(target[0].abspath, "w:gz") as archive:
            for path, node in files.items():
                archive.add(node.abspath, f"{name}/{path}", filter=owned_by_root)
            for path, destination in LINKS.items():
                link = tarfile.TarInfo(f"{name}/{path}")
                link.type, link.linkname = tarfile.SYMTYPE, destination
                archive.addfile(link)

    nodes: list[Node] = env.Command(f"{folder}/{name}.tar.gz", list(files.values()), Action(write, "Packing $TARGET"))
    return nodes
