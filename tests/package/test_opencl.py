"""OpenCL is loaded when it is first used, by the library and by a program that calls OpenCL itself."""

import shlex
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
OWN_QUEUE = shlex.quote(str(EXAMPLES / "cl_own_queue.cpp"))
WITHOUT = "SHEAF_CL_LIBRARY=libabsent.so"


@pytest.fixture(scope="module")
def own_queue(native):
    native.shell(f"g++ -std=c++17 -c {OWN_QUEUE} $(pkg-config --cflags sheaf) -o own_queue.o")
    return "own_queue.o"


def test_nothing_links_to_opencl(native):
    assert "libOpenCL" not in native.shell("readelf -d $PREFIX/bin/sheaf $PREFIX/lib/libsheaf.so")


def test_command_says_what_is_missing(native):
    assert "opencl devices: none" in native.shell(f"{WITHOUT} $PREFIX/bin/sheaf info")
    native.shell("python3 -c \"import numpy; numpy.save('one.npy', [0])\"")
    gather = f"{WITHOUT} $PREFIX/bin/sheaf run gather --data one.npy --indices one.npy --output out.npy"
    native.shell(gather)
    assert "libabsent.so: cannot open shared object file" in native.shell(f"! {gather} --target cl 2>&1")


def test_fully_static_program(native):
    native.shell(
        "g++ -std=c++17 -static consumer/main.cpp $(pkg-config --static --cflags --libs sheaf-static) -o alone"
    )
    assert native.shell("./alone").startswith("sheaf\n")


@pytest.mark.parametrize("package", ["sheaf", "sheaf-static"])
@pytest.mark.parametrize("libraries", ["{}", "-lOpenCL {}", "{} -lOpenCL", "-Wl,--no-as-needed {} -lOpenCL"])
def test_program_with_its_own_queue(native, own_queue, package, libraries):
    native.shell(f"g++ {own_queue} {libraries.format(f'$(pkg-config --libs {package})')} -o own_queue")
    assert native.shell("./own_queue").startswith("2 0 13\n")
    if libraries == "{}":
        assert native.shell(f"! {WITHOUT} ./own_queue 2>&1") == "There is no OpenCL device\n"


def test_program_with_another_library_that_links_opencl(native, own_queue):
    native.shell(f"""
        echo 'int clFinish(void *); int other(void) {{ return clFinish(0); }}' >other.c
        gcc -shared -fPIC other.c -lOpenCL -o libother.so
        g++ {own_queue} -Wl,--no-as-needed ./libother.so $(pkg-config --libs sheaf) -o with_other
    """)
    assert native.shell("./with_other").startswith("2 0 13\n")


def test_every_entry_point_of_the_icd_loader_is_defined(native):
    def functions(listing):
        return {name.partition("@")[0] for name in native.shell(listing).split() if name.startswith("cl")}

    exported = functions("nm -Dj --defined-only $(g++ -print-file-name=libOpenCL.so.1)")
    assert len(exported) > 100
    # OpenCL 1.1 withdrew this one, and Khronos's headers no longer declare it.
    assert exported - functions("nm -gj --defined-only $PREFIX/lib/libsheaf_opencl.a") == {"clSetCommandQueueProperty"}
