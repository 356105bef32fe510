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


def is_found(package, folder, request, languages="NONE", options=""):
    lines = [f"project(asking {languages})", f"find_package(Sheaf {request})", 'message(STATUS "found ${Sheaf_FOUND}")']
    (folder / "CMakeLists.txt").write_text("\n".join(["cmake_minimum_required(VERSION 3.19)", *lines]))
    return "found 1" in package.shell(f"cd {folder} && cmake . -DCMAKE_PREFIX_PATH=$PREFIX {options} 2>&1")


@pytest.mark.parametrize("wanted", ["", "0.0.1", "0.0.1...999", "COMPONENTS opencl", "OPTIONAL_COMPONENTS openmp"])
def test_cmake_accepts(native, tmp_path, wanted):
    assert is_found(native, tmp_path, wanted)


@pytest.mark.parametrize("wanted", ["0.0.1 EXACT", "999", "0.0.1...<0.1", "0.0.1...0.0.9", "COMPONENTS openmp"])
def test_cmake_refuses(native, tmp_path, wanted):
    assert not is_found(native, tmp_path, wanted)


def test_cmake_passes_over_a_package_for_another_machine(native, armv8a, tmp_path_factory):
    for package in (native, armv8a):
        for compiler, fitting in {"g++": native, "aarch64-linux-gnu-g++": armv8a}.items():
            folder = tmp_path_factory.mktemp("asking")
            assert is_found(package, folder, "", "CXX", f"-DCMAKE_CXX_COMPILER={compiler}") == (package is fitting)


def test_plug_in_exports_nothing_of_the_static_library(native):
    flags = "-std=c++17 -shared -fPIC -fvisibility=hidden"
    native.shell(f"g++ {flags} consumer/main.cpp $(pkg-config --cflags --libs sheaf-static) -o plug_in.so")
    assert "NEGather" in native.shell("nm -C plug_in.so")
    assert "arm_compute" not in native.shell("nm -DC plug_in.so")


@pytest.mark.parametrize(("flag", "cause"), [("-std=c++14", "needs C++17"), ("-m32", "needs a 64-bit target")])
def test_headers_refuse_in_one_error(native, flag, cause):
    # This file starts with no standard header, of which the machine may have no 32-bit form.
    header = "$PREFIX/include/sheaf/arm_compute/core/Error.h"
    printed = native.shell(f"! g++ -std=c++17 {flag} -w -fsyntax-only $(pkg-config --cflags sheaf) {header} 2>&1")
    first, last = (line for line in printed.splitlines() if "error: " in line)
    assert cause in first
    assert "stopping at the error above" in last


def test_no_header_fails_obscurely_under_cpp14(native):
    printed = native.shell("""
        for header in $(find $PREFIX/include -name '*.h'); do
            g++ -std=c++14 -fsyntax-only -Wfatal-errors $(pkg-config --cflags sheaf) -x c++ $header 2>&1 || true
        done
    """)
    errors = [line for line in printed.splitlines() if "error: " in line]
    assert errors
    assert [line for line in errors if "needs C++17" not in line] == []


def test_installed_headers_need_nothing_from_the_checkout(native):
    native.shell("""
        find $PREFIX/include -name '*.h' -printf '#include "%p"\\n' > everything.cpp
        g++ -std=c++17 -fsyntax-only -Wall -Wextra -Werror $(pkg-config --cflags sheaf) everything.cpp
    """)
