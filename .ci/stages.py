"""What `.ci/run` does. Stages start in this order as their needs allow, so the longest chains come first."""

import shutil
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    purpose: str
    script: str
    needs: tuple[str, ...] = ()


# ccache saves more than a precompiled header does, and cannot cache what uses one.
OPTIONS = f"Werror=1 pch={int('ccache' not in (shutil.which('g++') or ''))}"
SCONS = f"scons -Qs {OPTIONS}"
PYTEST = "python -m pytest -q --tb=short"
A53 = "qemu-aarch64 -cpu cortex-a53"
# The suite prints its current case when it is aborted.
ABORT = "export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1"
# With a sanitizer, compiling takes far longer than running. These make the same checks in little over half the time.
QUICK_BUILD = "CXXFLAGS='-Og --param=asan-instrumentation-with-call-threshold=0'"
SUITE = "bin/sheaf_validation"
ON_CPU = "--target=cpu --target=standalone"
ON_OPENCL = "--target=opencl --require-opencl"

USUAL = {
    "ort-header": Stage(
        "fetch ONNX Runtime's C API header from conda-forge, unless it is in build/onnxruntime",
        """
        [[ ! -f build/onnxruntime/onnxruntime_c_api.h ]] || exit 0
        micromamba create -qy -p "$PWD/build/conda" --override-channels -c conda-forge --no-deps \\
            'onnxruntime-cpp=1.24=*cpu'
        cp -rT build/conda/include/onnxruntime/core/session build/onnxruntime
        """,
    ),
    "build": Stage(
        "build everything for the host",
        f"{SCONS} library sheaf examples validation benchmark tarball",
    ),
    "build-armv8a": Stage(
        "cross-compile for aarch64, with OpenCL",
        f"{SCONS} arch=armv8a validation tarball build/armv8a/examples/detection",
    ),
    "musl": Stage(
        "the suite for aarch64 with musl and libc++, linked statically, on an emulated Cortex-A53",
        f"""
        CXXFLAGS=-O1 .ci/zig-scons aarch64-linux-musl -Qs Werror=1 pch=1 arch=armv8a opencl=0 validation
        {A53} build/aarch64-linux-musl/{SUITE}
        """,
    ),
    "macos": Stage(
        "link the libraries, the command and an example for macOS on arm64",
        """
        # Without a precompiled header, so that it finds an #include that only libc++ misses.
        CXXFLAGS=-O0 .ci/zig-scons aarch64-macos -Qs Werror=1 arch=armv8a os=macos \\
            tarball build/aarch64-macos/examples/first_gather
        """,
    ),
    "readme": Stage(
        "the README's commands: the suite on each instruction set and on PoCL, and the command's tests",
        f"""
        [[ $(utils/quickstart.sh example {OPTIONS} | tail -n 1) == sheaf ]]
        # Without a device, the suite would skip OpenCL.
        build/native/bin/sheaf info | grep "Portable Computing Language"
        utils/quickstart.sh test {OPTIONS}
        """,
        ("build",),
    ),
    "drivers": Stage(
        "the OpenCL suite on Rusticl and on PoCL 7.1",
        f"""
        tests/opencl/with_driver.sh rusticl build/native/{SUITE} {ON_OPENCL} -ts=opencl/drivers
        # Nearly all of Rusticl's time is llvmpipe's code generation, which these two settings shorten.
        export LP_NATIVE_VECTOR_WIDTH=128 GALLIVM_PERF=nopt
        tests/opencl/with_driver.sh rusticl build/native/{SUITE} {ON_OPENCL}
        tests/opencl/with_driver.sh pocl7 build/native/{SUITE} {ON_OPENCL}
        """,
        ("build",),
    ),
    "address": Stage(
        "the suite under the address and undefined-behaviour sanitizers",
        f"""
        {QUICK_BUILD} {SCONS} build_dir=build/address sanitize=address,undefined asserts=1 opencl=0 validation
        {ABORT}
        build/address/{SUITE}
        """,
    ),
    "thread": Stage(
        "the schedulers and the operators under the thread sanitizer",
        f"""
        {QUICK_BUILD} {SCONS} build_dir=build/thread sanitize=thread opencl=0 validation
        # GCC 12's runtime cannot start when the kernel randomises addresses widely.
        setarch -R build/thread/{SUITE} --target=cpu -ts='*/threads'
        """,
    ),
    "tidy": Stage("clang-tidy", "python .ci/tidy.py", ("ort-header",)),
    "builds": Stage(
        "CMake from the last commit's git URL with Clang 14, and the options and variables that packagers give SCons",
        f"{PYTEST} tests/builds",
        ("build",),
    ),
    "python": Stage(
        "the wheel, built unoptimised from the last commit's git URL, and tested in a new environment",
        f"""
        folder=$(mktemp -d)
        trap 'rm -r "$folder"' EXIT
        python -m venv "$folder"
        PATH=$folder/bin:$PATH
        pip wheel -q --no-deps --wheel-dir "$folder" "git+file://$PWD@$(git rev-parse HEAD)" \\
            --config-settings=cmake.build-type=Debug --config-settings=cmake.define.CMAKE_CXX_FLAGS_DEBUG=-Werror \\
            --config-settings=cmake.define.CMAKE_PROJECT_Sheaf_INCLUDE="$PWD/.ci/precompile.cmake"
        pip install -q --no-compile --constraint .ci/requirements.txt "$folder"/sheaf-*.whl pytest
        {PYTEST} tests/python
        """,
    ),
    "armv8a": Stage(
        "the suite and the detection example on an emulated Cortex-A53, which has no OpenCL platform",
        f"""
        {A53} build/armv8a/examples/detection
        {A53} build/armv8a/{SUITE}
        """,
        ("build-armv8a",),
    ),
    "baseline": Stage(
        "the suite on an emulated x86 without AVX",
        f"qemu-x86_64 -cpu Nehalem build/native/{SUITE} {ON_CPU}",
        ("build",),
    ),
    "oclgrind": Stage(
        "races, stray accesses and uninitialised reads in every OpenCL kernel",
        f"""
        # Oclgrind exits with 0 whatever it finds, and cannot run what LLVM makes of an inlined `restrict`.
        rm -f build/oclgrind.log
        oclgrind --check-api --data-races --uniform-writes --uninitialized --max-wgsize 16 --log build/oclgrind.log \\
            --build-options -Drestrict= build/native/{SUITE} {ON_OPENCL} -ts=opencl/oclgrind
        head -n 100 build/oclgrind.log
        [[ -f build/oclgrind.log && ! -s build/oclgrind.log ]]
        """,
        ("build",),
    ),
    # After readme, because two runs of SCons must not share a folder.
    "onnx": Stage(
        "ONNX's node tests, in ONNX Runtime and through the command on x86, NEON and OpenCL",
        f"""
        {SCONS} onnxruntime_include=build/onnxruntime onnxruntime
        {SCONS} onnxruntime_include=build/onnxruntime arch=armv8a onnxruntime
        {PYTEST} tests/onnx
        # The oldest release that the library serves needs NumPy 1.
        tests/onnx/in_release.sh onnxruntime==1.17.3 numpy==1.26.4 ml_dtypes==0.5.4
        SHEAF_ISA=portable {PYTEST} tests/onnx/test_node_command.py
        SHEAF_TARGET=cl {PYTEST} tests/onnx/test_node_command.py
        SHEAF="{A53} build/armv8a/bin/sheaf" {PYTEST} tests/onnx/test_node_command.py
        """,
        ("ort-header", "readme", "build-armv8a"),
    ),
    "command-opencl": Stage(
        "the command with --target cl",
        f"SHEAF_TARGET=cl {PYTEST} tests/command/test_operators.py",
        ("build",),
    ),
    "packages": Stage(
        "programs built from the tarballs, exported symbols, size, and linking beside Arm Compute Library",
        f"{PYTEST} tests/package",
        ("build", "build-armv8a"),
    ),
    "examples": Stage(
        "the examples, GGUF files, a suite that runs nothing, and a short run of the benchmark and of the comparison",
        f"""
        for example in examples/*.cpp; do "build/native/${{example%.cpp}}"; done
        build/native/{SUITE} -ts=mistyped >/dev/null 2>&1 && exit 1
        build/native/bin/sheaf_benchmark --benchmark_filter=/tiny/ --benchmark_min_time=0.001
        {PYTEST} tests/compare
        {PYTEST} tests/command/test_gguf.py
        """,
        ("build",),
    ),
    "lint": Stage(
        "clang-format, ruff, mypy, the layers' includes, and the manual's snippets and links",
        f"""
        git ls-files -z '*.h' '*.c' '*.cpp' '*.cl' | xargs -0 clang-format-19 --dry-run -Werror
        ruff check --no-cache
        ruff format --no-cache --check
        mypy $(git ls-files '*.py' '*.pyi' ':!tests')
        {PYTEST} tests/repository
        """,
    ),
}

EXTENDED = {
    "full": Stage(
        "the suite's full mode, with long property tests, on the CPU and on PoCL",
        f"build/native/{SUITE} --full --require-opencl",
        ("build",),
    ),
    "full-armv8a": Stage("the same on an emulated Cortex-A53", f"{A53} build/armv8a/{SUITE} --full", ("build-armv8a",)),
    "python-armv8a": Stage(
        "the cross-compiled wheel, in Debian's Python on an emulated Cortex-A53",
        f"""
        rm -rf build/wheels
        utils/package/aarch64_wheel.sh -q --config-settings=cmake.define.SHEAF_ARCHIVE=build/armv8a/libsheaf.a
        folder=$(mktemp -d)
        trap 'rm -r "$folder"' EXIT
        pip install -q --target "$folder" --platform linux_aarch64 --platform manylinux_2_28_aarch64 \\
            --only-binary :all: --constraint .ci/requirements.txt build/wheels/*.whl pytest
        # The interpreter is unpacked, not installed: it would replace the host's.
        (cd "$folder" && apt-get download -qq python3.11-minimal:arm64 && dpkg-deb -x ./*.deb .)
        # qemu 7.2 aborts when a forked child starts a thread.
        PYTHONHOME=/usr PYTHONPATH=$folder {A53} "$folder/usr/bin/python3.11" -m pytest -q --tb=short tests/python \\
            -k 'not forked_child'
        """,
        ("build-armv8a",),
    ),
    "onnx-newest": Stage(
        "the ONNX Runtime library in the runtime's newest release", "tests/onnx/in_release.sh onnxruntime", ("onnx",)
    ),
    "all-drivers": Stage(
        "the OpenCL suite on PoCL 7.1, Rusticl and Intel's runtime, each with its default settings",
        f"""
        for driver in pocl7 rusticl intel; do
            tests/opencl/with_driver.sh $driver build/native/{SUITE} {ON_OPENCL}
        done
        """,
        ("build",),
    ),
    "mali": Stage("the kernels' registers and private memory on Mesa's Mali compiler", "tests/opencl/mali_table.sh"),
    "fuzz": Stage("ten minutes of libFuzzer on the .npy reader", "tests/fuzz/run.sh"),
    "clang": Stage(
        "the suite built by Clang, with OpenMP",
        f"""
        CXX=clang++-19 {SCONS} build_dir=build/clang openmp=1 sheaf examples validation
        build/clang/{SUITE} {ON_CPU}
        """,
    ),
    "minimal": Stage(
        "the suite and the command without OpenCL and without the thread pool",
        f"""
        {SCONS} build_dir=build/minimal opencl=0 cppthreads=0 sheaf examples validation
        build/minimal/{SUITE}
        SHEAF=build/minimal/bin/sheaf {PYTEST} tests/command
        """,
    ),
    "coverage": Stage(
        "the lines of src/ that the quick suite runs, listed in build/coverage/report.txt",
        f"""
        pip install --quiet gcovr==8.9
        {SCONS} build_dir=build/coverage coverage=1 validation
        find build/coverage -name '*.gcda' -delete
        build/coverage/{SUITE} --require-opencl
        gcovr build/coverage/obj/src --filter src/ --merge-lines --exclude-noncode-lines --fail-under-line 95 \\
            --merge-mode-functions=separate --print-summary --txt build/coverage/report.txt
        """,
    ),
}

STAGES = USUAL | EXTENDED
