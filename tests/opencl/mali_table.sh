#!/bin/bash
# Prints what Mesa's compiler for the Mali-G610 makes of the OpenCL kernels. Needs no GPU.
#
#   mali_table.sh [TEXT...]    Only the programs whose name contains one of the texts, such as gather or q4_0.
#
#   instructions  A static count, rare branches included.
#   registers     32-bit ones. Above 32, a Mali core runs half as many threads.
#   private       Bytes of a work-item's variables that are in memory.
#   spills        Stores of registers to private memory.
#
# It fails if a kernel uses private memory that its program is not allowed, or passes a limit below. Debian has Mesa's
# device that runs nothing only for Arm, so this runs under qemu.
# It installs that Mesa (400 MB) as with_driver.sh does.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/opencl/with_driver.sh

tabulate() {
    awk '
        function before(word) { return match($0, "[0-9:]+ " word) ? substr($0, RSTART, RLENGTH) + 0 : "?" }
        function row(a, b, c, d, e, f, g) { printf "%-22s %-23s %12s %9s %7s %6s%s\n", a, b, c, d, e, f, g; fflush() }
        BEGIN { row("program", "kernel", "instructions", "registers", "private", "spills") }
        { sub(/^MESA: info: /, "") }
        /^failed: /  { print; ++faults }
        /^program: / {
            program = substr($0, length("program: ") + 1)
            is_lean = sub(/ \(lean\)$/, "", program)
            may_spill = sub(/ \(spills\)$/, "", program)
        }

        # The statistics carry no name, so it comes from the listing before them. The driver has shaders without one.
        /^shader: /                                 { kernel = ""; private = 0 }
        /^scratch: /                                { private = $2 }
        /^decl_function __wrapped_.*\(entrypoint\)/ { kernel = substr($2, length("__wrapped_") + 1) }
        /^MESA_SHADER_KERNEL shader: / && kernel != "" {
            instructions = before("instrs")
            registers = before("registers used")
            spills = before("spills")
            is_over = private > 0 || spills != 0 && !may_spill
            is_over = is_over || is_lean && (registers > 32 || kernel == "gather_rows" && instructions > 400)
            row(program, kernel, instructions, registers, private, spills, is_over ? "  over a limit" : "")
            faults += is_over
            ++kernels
        }
        END { exit faults > 0 || kernels == 0 }
    '
}

utils/install_packages.sh build cross
provide mali install_mesa arm64 trixie-backports mesa-drm-shim
folder=build/mali
scons -Qs arch=armv8a build_dir=$folder compile_commands # Embeds the kernels.
aarch64-linux-gnu-g++ -std=c++17 -I. -I$folder tests/opencl/build_programs.cpp src/gpu/cl/Programs.cpp \
    src/plan/TypeFacts.cpp -lOpenCL -Wl,--export-dynamic -o $folder/build_programs

# A kernel found in the cache would go unreported. Rusticl's second variant of each is nearly the same.
export RUSTICL_ENABLE=panfrost RUSTICL_DEBUG=no_variants MESA_SHADER_CACHE_DISABLE=true
export PAN_GPU_ID=a867 BIFROST_MESA_DEBUG=shaders,shaderdb
export QEMU_CPU=cortex-a53 # The default has pointer authentication, which takes nine tenths of the time.
emulator=qemu-aarch64 preload=libpanfrost_noop_drm_shim.so
hide_other_platforms
(exec_mesa $folder/build_programs "$@") 2>&1 | tabulate
