#!/bin/bash
# Installs what is missing of the named groups of packages, on Debian and its relatives. Elsewhere it names what is missing.
set -euo pipefail

# Group, Debian package, and how to recognise it on any system: a command, a <header> or a Python module.
packages='
build     g++                         g++
build     scons                       scons
build     pkg-config                  pkg-config
build     libcli11-dev                <CLI/CLI.hpp>
build     libdlpack-dev               <dlpack/dlpack.h>
build     opencl-clhpp-headers        <CL/opencl.hpp>
build     opencl-c-headers            <CL/cl.h>
test      doctest-dev                 <doctest/doctest.h>
test      python3-numpy               import:numpy
test      python3-pytest              import:pytest
test      ocl-icd-opencl-dev          <CL/cl.h>
test      pocl-opencl-icd             /etc/OpenCL/vendors
benchmark libbenchmark-dev            <benchmark/benchmark.h>
benchmark libfp16-dev                 <fp16.h>
cross     g++-aarch64-linux-gnu       aarch64-linux-gnu-g++
cross     qemu-user                   qemu-aarch64
cross     ocl-icd-opencl-dev:arm64    /usr/lib/aarch64-linux-gnu/libOpenCL.so
cross     libbenchmark-dev:arm64      /usr/lib/aarch64-linux-gnu/libbenchmark.so
cross     libstdc++6:arm64            /usr/lib/aarch64-linux-gnu/libstdc++.so.6
wheel     g++-aarch64-linux-gnu       aarch64-linux-gnu-g++
wheel     libpython3-dev:arm64        /usr/lib/aarch64-linux-gnu/pkgconfig/python3.pc
wheel     python3-dev                 python3-config
wheel     python3-venv                import:venv
clang     clang-19                    clang++-19
clang     libclang-rt-19-dev          clang++-19
ci        clang-14                    clang++-14
ci        clang-format-19             clang-format-19
ci        clang-tidy-19               clang-tidy-19
ci        cmake                       cmake
ci        git                         git
ci        libarm-compute20:arm64      /usr/lib/aarch64-linux-gnu/libarm_compute.so.20
ci        libomp-19-dev               clang++-19
ci        oclgrind                    oclgrind
ci        python3-dev                 python3-config
ci        python3-venv                import:venv
'

is_debian() { [[ -f /etc/debian_version ]]; }

is_present() {
    local package=$1 sign=$2
    if is_debian; then
        [[ $package == *:* ]] || package=$(dpkg-query -Wf '${Package}:${Architecture}\n' "$package" |
            grep -E ":(all|$(dpkg --print-architecture))$")
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package") == installed ]]
        return
    fi
    case $sign in
        \<*) "${CXX:-g++}" -std=c++17 -E -x c++ - <<<"#include $sign" ;;
        import:*) python3 -c "import ${sign#import:}" ;;
        /*) [[ -e $sign ]] ;;
        *) command -v "$sign" ;;
    esac
}

missing=()
while read -r group package sign; do
    if [[ $group && " $* " == *" $group "* ]] && ! is_present "$package" "$sign" &>/dev/null; then
        missing+=("$package")
        is_debian || echo "Missing: ${sign#import:} (in Debian's $package)" >&2
    fi
done <<<"$packages"

((${#missing[@]})) || exit 0
if ! is_debian; then
    echo "Install these with your system's package manager, then run this command again." >&2
    exit 1
fi

echo "Installing ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
[[ ${missing[*]} != *:arm64* ]] || "${as_root[@]}" dpkg --add-architecture arm64
# One unreachable repository fails the update, though the others may have all that we need.
"${as_root[@]}" apt-get update -qq || true
# dpkg prints several lines for each package, however quiet apt is.
log=$("${as_root[@]}" apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" 2>&1) ||
    { echo "$log" >&2; exit 1; }
