#!/bin/bash
# Runs a program with another OpenCL driver as its only platform.
#
#   with_driver.sh pocl7|intel|rusticl PROGRAM [ARGS...]
#
#   pocl7    PoCL 7.1, from conda-forge.
#   intel    Intel's CPU runtime, from conda-forge. It fails if the path of the cache folder has a space.
#   rusticl  Mesa's Rusticl on llvmpipe, from Debian 13. Like Mali it has no F64; RUSTICL_FEATURES=fp64 adds it.
#            PROGRAM must be a dynamically linked executable, not a script, and its children cannot use the driver.
#
# The first use installs the driver (about 500 MB) in ${XDG_CACHE_HOME:-~/.cache}/sheaf-drivers/NAME and leaves the
# system as it is. Delete that folder to reinstall. Needs x86-64 Debian, and micromamba for the first two.
# Exits with PROGRAM's status, or with 125 for bad usage or a failed installation.
set -euo pipefail

fail() {
    echo "${0##*/}: $*" >&2
    exit 125
}

# provide NAME INSTALLER [ARGS...]: sets $prefix, and has INSTALLER fill it once, even if callers race.
provide() {
    prefix=$(realpath -m "${XDG_CACHE_HOME:-$HOME/.cache}/sheaf-drivers/$1")
    [ ! -e "$prefix/.complete" ] || return 0
    mkdir -p "${prefix%/*}"
    # Not `( ... ) || fail`: that would turn off `set -e` inside.
    set +e
    (
        set -e
        flock 9
        [ ! -e "$prefix/.complete" ] || exit 0
        rm -rf "$prefix"
        "${@:2}"
        touch "$prefix/.complete"
    ) </dev/null >>"$prefix.log" 2>&1 9>"$prefix.lock"
    set -e
    [ -e "$prefix/.complete" ] || fail "could not install $1; $prefix.log ends:"$'\n'"$(tail "$prefix.log")"
}

install_conda() {
    micromamba create -y -q -p "$prefix" -c conda-forge "$1"
}

# install_mesa ARCHITECTURE SUITE [PACKAGE...]: unpacks Rusticl with all that it needs, down to the C library.
install_mesa() {
    local apt=$prefix/apt mirror package
    # shellcheck disable=SC2016  # apt expands the field.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    [ -n "$mirror" ] || fail "apt knows no Debian mirror: run apt-get update"
    mkdir -p "$apt"/{empty,lists/partial,archives/partial}
    touch "$apt/status"
    printf 'deb %s %s main\n' "$mirror" trixie "$mirror" trixie-backports >"$apt/sources.list"
    # Proxies and keys stay the system's. Its hooks go, because they refresh and clean the system's own caches.
    cat >"$apt/apt.conf" <<END
#clear APT::Update;
#clear APT::Architectures;
APT { Architecture "$1"; Architectures { "$1"; }; };
Dir { State "$apt"; State::status "$apt/status"; Cache "$apt"; };
Dir::Etc { sourcelist "$apt/sources.list"; sourceparts "$apt/empty"; };
Dir::Etc { preferences "$apt/none"; preferencesparts "$apt/empty"; };
END
    apt-get -c "$apt/apt.conf" update --error-on=any
    apt-get -c "$apt/apt.conf" install --download-only -y --no-install-recommends -t "$2" mesa-opencl-icd "${@:3}"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb -x "$package" "$prefix"
    done
    rm -rf "$apt" "$prefix/etc/OpenCL/vendors/mesa.icd" # That one is Clover, a second platform.

    # Mesa has the paths of libclc and of Clang's headers compiled in. A replacement must be just as long, which the
    # prefix is not, so it goes through descriptor 99, which exec_mesa opens on the prefix.
    ln -s usr/lib/clc "$prefix/c"
    ln -s "$prefix"/usr/lib/llvm-* "$prefix/clang"
    LC_ALL=C sed -i --follow-symlinks -E 's|/usr/lib/clc/|/dev/fd/99/c/|g; s|/usr/lib/llvm-[0-9]{2}|/dev/fd/99/clang|g' \
        "$prefix"/usr/lib/*/libRusticlOpenCL.so.1
}

# exec_mesa PROGRAM [ARGS...]: Debian 13's libraries need its C library, and so its dynamic loader.
# Optional: $emulator runs the loader, and $preload names a library to load first.
exec_mesa() {
    local loader=("$prefix"/usr/lib/*-linux-gnu/ld-linux-*)
    exec 99<"$prefix"
    exec ${emulator:+"$emulator"} "${loader[0]}" ${preload:+--preload "$preload"} \
        --library-path "${loader[0]%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$(type -P "$1")" "${@:2}"
}

hide_other_platforms() {
    unset OCL_ICD_FILENAMES
    export OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors
}

main() {
    [ $# -ge 2 ] || fail "usage: with_driver.sh pocl7|intel|rusticl PROGRAM [ARGS...]"
    type -P "$2" >/dev/null || fail "$2: no such program"
    local emulator='' preload=''
    case $1 in
        pocl7)
            provide pocl7 install_conda pocl-cpu=7.1
            hide_other_platforms
            POCL_CACHE_DIR=${POCL_CACHE_DIR:-$prefix/kernel-cache} exec "${@:2}"
            ;;
        intel)
            provide intel install_conda intel-opencl-rt
            hide_other_platforms
            # Without the library path it lists no device.
            LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec "${@:2}"
            ;;
        rusticl)
            provide rusticl install_mesa amd64 trixie
            hide_other_platforms
            export RUSTICL_ENABLE=llvmpipe MESA_SHADER_CACHE_DIR=${MESA_SHADER_CACHE_DIR:-$prefix/kernel-cache}
            exec_mesa "${@:2}"
            ;;
        *) fail "no driver '$1': choose pocl7, intel or rusticl" ;;
    esac
}

# mali_table.sh sources this file for the functions above.
[ "${BASH_SOURCE[0]}" != "$0" ] || main "$@"
