"""Programs build against the package, wherever it is unpacked."""

import pytest

PRINTED = "sheaf\ncaught\n"


def test_command_needs_no_environment(native):
    assert "kernels in use" in native.shell("env -i $PREFIX/bin/sheaf info")


@pytest.mark.parametrize(("name", "is_shared"), [("sheaf", True), ("sheaf-static", False)])
def test_pkg_config(native, name, is_shared):
    native.shell(f"g++ -std=c++17 consumer/main.cpp $(pkg-config --cflags --libs {name}) -o {name}")
    assert native.shell(f"./{name}") == PRINTED
    assert ("[libsheaf.so." in native.shell(f"readelf -d {name}")) == is_shared


def test_cmake(native):
    native.shell("cmake -S consumer -B built -DCMAKE_PREFIX_PATH=$PREFIX && cmake --build built")
    for name in ("shared", "static"):
        assert native.shell(f"built/{name}") == PRINTED
        assert ("[libsheaf.so." in native.shell(f"readelf -d built/{name}")) == (name == "shared")


@pytest.mark.parametrize(("wanted", "is_found"), [("", 1), ("0.0.1", 1), ("0.0.1 EXACT", 0), ("999", 0)])
def test_cmake_accepts_older_requests_only(native, tmp_path, wanted, is_found):
    lines = ["project(asking NONE)", f"find_package(Sheaf {wanted} QUIET)", 'message(STATUS "found ${Sheaf_FOUND}")']
    (tmp_path / "CMakeLists.txt").write_text("\n".join(["cmake_minimum_required(VERSION 3.16)", *lines]))
    assert f"found {is_found}" in native.shell(f"cd {tmp_path} && cmake . -DCMAKE_PREFIX_PATH=$PREFIX")


def test_installed_headers_need_nothing_from_the_checkout(native):
    native.shell("""
        find $PREFIX/include -name '*.h' -printf '#include "%p"\\n' > everything.cpp
        g++ -std=c++17 -fsyntax-only -Wall -Wextra -Werror $(pkg-config --cflags sheaf) everything.cpp
    """)
