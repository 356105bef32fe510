"""Which compiler to run, and what it compiles for."""

import dataclasses
import os
import shlex
import shutil
import subprocess

from SCons.Errors import UserError

from .options import Options

MACHINES = {"armv8a": "aarch64", "armv8.2-a": "aarch64", "x86_64": "x86_64"}


@dataclasses.dataclass(frozen=True)
class Target:
    """Its words are those by which Settings.cmake names variants."""

    machine: str
    system: str
    compiler: str

    @property
    def format(self) -> str:
        return "macho" if self.system == "macos" else "elf"


def flags_from_environment(*names: str) -> list[str]:
    return [word for name in names for word in shlex.split(os.environ.get(name, ""))]


def target_of(command: str, flags: list[str]) -> Target:
    """Asks the compiler, since its name says little: on macOS, g++ is Clang."""

    def ask(*question: str) -> str:
        try:
            return subprocess.check_output([*shlex.split(command), *flags, *question], text=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise UserError(
                f"Cannot run the compiler {command}. Install it, or set CXX or toolchain_prefix."
            ) from error

    macros = set(ask("-dM", "-E", "-x", "c++", os.devnull).split())
    if "__LP64__" not in macros:
        raise UserError(f"Sheaf needs a 64-bit target, such as aarch64 or x86-64, but {command} compiles for another.")
    known = [machine for machine in MACHINES.values() if f"__{machine}__" in macros]
    return Target(
        machine=known[0] if known else ask("-dumpmachine").split("-")[0],
        system="macos" if "__APPLE__" in macros else "android" if "__ANDROID__" in macros else "linux",
        compiler="clang" if "__clang__" in macros else "gcc",
    )


def find_tools(options: Options) -> tuple[dict[str, str], Target]:
    """The commands that SCons runs, and their target."""
    is_gnu = options.os in ("auto", "linux") and shutil.which("g++")
    command = os.environ.get("CXX") or ("g++" if is_gnu else "clang++")
    flags = flags_from_environment("CPPFLAGS", "CXXFLAGS")
    wanted = MACHINES.get(options.arch)
    prefix = options.toolchain_prefix
    if prefix == "auto":
        may_cross = wanted and options.build != "native" and options.os in ("auto", "linux")
        prefix = f"{wanted}-linux-gnu-" if may_cross and wanted != target_of(command, []).machine else ""
    if prefix:
        # One Clang serves every target, though Android's NDK also has a script for each.
        takes_target = "clang" in command and not shutil.which(prefix + command)
        command = f"{command} --target={prefix.rstrip('-')}" if takes_target else prefix + command

    target = target_of(command, flags)
    if wanted and wanted != target.machine:
        raise UserError(f"arch={options.arch} needs a compiler for {wanted}, but {command} is for {target.machine}.")
    if options.os not in ("auto", target.system):
        raise UserError(f"os={options.os} needs a compiler for it, but {command} is for {target.system}. Set CXX.")
    archiver = "llvm-ar" if target.system == "android" else prefix + "ar"
    return {"CXX": command, "AR": os.environ.get("AR") or archiver}, target
