# The sources and their flags, for both builds. SCons reads this file too, and knows only `set(NAME WORD...)`.

# A pattern with a folder also matches in the folders below it, so a new file needs no change here.
set(library_sources src/*.cpp)
set(ukernel_sources src/cpu/ukernels/*.cpp) # Compiled once for each instruction set.
set(embedded_sources src/gpu/cl/kernels/* src/rules/*.h) # `#include "embedded/PATH.inc"` gives PATH as a string.
# OpenCL's C++ bindings are inline, so a program that uses our CL headers calls OpenCL itself. The shared library does
# not export its entry points, and comes with these as libsheaf_opencl.a.
set(opencl_entry_sources src/gpu/cl/loader/*.cpp)
set(c_sources bindings/c/*.cpp)
set(command_sources utils/sheaf/*.cpp)
set(public_headers arm_compute/*.h support/*.h *.h)
set(pkgconfig_templates utils/package/*.pc.in)
set(cmake_templates utils/package/*.cmake.in)

# A feature that is off leaves out the paths that match its expression.
set(features opencl cppthreads openmp c_library)
set(paths_opencl /CL/|/cl/|/cl_)
set(paths_cppthreads ^src/runtime/CPP/)
set(paths_openmp /OMP/)
set(paths_c_library ^bindings/c/|^sheaf.h|/sheaf-c)
set(defines_opencl SHEAF_OPENCL)
set(defines_cppthreads SHEAF_CPPTHREADS)
set(defines_openmp SHEAF_OPENMP)
set(libraries_opencl dl)

set(c_library_version 1.0) # Its structs carry their sizes, so its soname need not follow the release.
# What a C compiler's link line lacks for the static library.
set(cxx_runtime_linux -lstdc++ -lm)
set(cxx_runtime_android -lc++_static -lc++abi -lm)
set(cxx_runtime_macos -lc++)

# Parsing these is much of a build, so one that is in a hurry precompiles them.
set(precompiled_headers algorithm array atomic functional memory optional stdexcept string vector)
set(precompiled_ukernel_headers src/cpu/ukernels/Vector.h)

set(warnings -Wall -Wextra -Wpedantic -Wshadow)
set(warnings_clang -Wno-deprecated-declarations) # Clang 19 warns of a call within libstdc++ 12's own stable_sort.

set(flags -fPIC -fvisibility=hidden -fvisibility-inlines-hidden)
set(flags_elf -fno-semantic-interposition -ffunction-sections -fdata-sections)
# These follow the user's flags. A fused multiply-add rounds differently, and every machine must give the same bits.
set(flags_last -fno-fast-math -ffp-contract=off)

set(link_flags_elf -Wl,--gc-sections,--as-needed)
set(link_flags_macho -Wl,-dead_strip)
set(shared_flags_elf -Wl,-Bsymbolic-functions) # The library calls its own API directly.
set(static_user_flags_elf -Wl,--exclude-libs,libsheaf.a) # A library that contains ours does not export it.
set(static_c_user_flags_elf -Wl,--exclude-libs,libsheaf_c.a)

# What each machine has beside the portable path, narrowest first. NEON is part of every aarch64 compiler's baseline.
set(instruction_sets_x86_64 avx2 avx512)
set(instruction_sets_aarch64 neon)
set(ukernel_flags_avx2 -mavx2 -mbmi -mbmi2 -mf16c -mfma -mpopcnt)
set(ukernel_flags_avx512 -mavx2 -mbmi -mbmi2 -mf16c -mpopcnt -mavx512f -mavx512bw -mavx512dq -mavx512vl)
# Skylake and its successors decode a loop afresh on each pass if one of its branches meets a 32-byte boundary.
set(ukernel_flags_x86_64_gcc -Wa,-mbranches-within-32B-boundaries)
set(ukernel_flags_x86_64_clang -mbranches-within-32B-boundaries)
# Nothing unwinds through a micro-kernel, and the tables for a thousand of them would be 4% of the library.
set(ukernel_flags_aarch64_gcc -fno-exceptions -fno-unwind-tables -fno-asynchronous-unwind-tables)
