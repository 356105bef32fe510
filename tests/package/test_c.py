"""A strict C99 program runs every function of the installed C library."""

import re
from pathlib import Path

import pytest

STRICT = "-std=c99 -pedantic -Wall -Wextra -Werror"


@pytest.mark.parametrize("name", ["sheaf-c", "sheaf-c-static"])
@pytest.mark.parametrize(
    ("arch", "prefix", "runner"), [("native", "", ""), ("armv8a", "aarch64-linux-gnu-", "qemu-aarch64 -cpu cortex-a53")]
)
def test_pkg_config(request, arch, prefix, runner, name):
    package = request.getfixturevalue(arch)
    package.shell(f"{prefix}gcc {STRICT} c_consumer/main.c $(pkg-config --cflags --libs {name}) -o {name}")
    assert package.shell(f"{runner} ./{name}") == "passed\n"
    assert re.findall(r"\[(libsheaf.*)\]", package.shell(f"readelf -d {name}")) == ["libsheaf_c.so.1"] * (
        name == "sheaf-c"
    )


def test_cmake_project_without_cpp(native):
    native.shell("cmake -S c_consumer -B c_built -DCMAKE_PREFIX_PATH=$PREFIX && cmake --build c_built")
    assert native.shell("c_built/shared && c_built/static") == "passed\n" * 2


def test_example_in_a_fully_static_program(native):
    example = Path(__file__).parents[2] / "examples/from_c.c"
    native.shell(f"gcc {STRICT} -static {example} $(pkg-config --static --cflags --libs sheaf-c) -o from_c")
    assert native.shell("./from_c") == "1 3, 0 3\n"


def test_ten_thousand_calls_leak_nothing(native):
    native.shell("gcc -fsanitize=address c_consumer/main.c $(pkg-config --cflags --libs sheaf-c) -o checked")
    assert native.shell("setarch -R ./checked 200") == "passed\n"


def test_exports_are_what_the_header_declares(native):
    declared = re.findall(
        r"^(?:int |const char \*)(\w+)\(", (native.prefix / "include/sheaf/sheaf.h").read_text(), re.M
    )
    assert len(declared) == 30
    assert sorted(native.shell("nm -Dj --defined-only $PREFIX/lib/libsheaf_c.so").split()) == sorted(declared)
    assert "libsheaf.so" not in native.shell("readelf -d $PREFIX/lib/libsheaf_c.so")


def test_plug_in_exports_nothing_of_the_static_library(native):
    native.shell("gcc -shared -fPIC c_consumer/main.c $(pkg-config --cflags --libs sheaf-c-static) -o c_plug_in.so")
    assert native.shell("nm -Dj --defined-only c_plug_in.so") == "main\n"
