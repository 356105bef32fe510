"""The aarch64 package: its size, its symbols, and life beside Arm Compute Library."""

import re


def test_command_uses_neon(armv8a):
    assert "\n  neon/" in armv8a.shell("env -i qemu-aarch64 -cpu cortex-a53 $PREFIX/bin/sheaf info")


def test_stripped_library_is_small(armv8a):
    assert "CLGather" in armv8a.shell("aarch64-linux-gnu-nm -DC $PREFIX/lib/libsheaf.so")
    armv8a.shell("aarch64-linux-gnu-strip -o stripped.so $PREFIX/lib/libsheaf.so")
    assert (armv8a.work / "stripped.so").stat().st_size < 1_500_000


def test_only_the_public_api_is_exported(armv8a):
    symbols = armv8a.shell("aarch64-linux-gnu-nm -DCj --defined-only $PREFIX/lib/libsheaf.so").splitlines()
    public = set(re.findall(r"\w+", armv8a.shell("find $PREFIX/include -name '*.h' -exec cat {} +")))

    def is_public(symbol):
        name = re.match(r"(?:[a-z -]+ (?:for|to) )?arm_compute::sheaf::(\w+)", symbol)
        return name and name[1] in public

    assert any("NEGather::configure" in symbol for symbol in symbols)
    assert [symbol for symbol in symbols if not is_public(symbol)] == []


def test_static_library_keeps_to_its_namespace(armv8a):
    symbols = armv8a.shell("aarch64-linux-gnu-nm -gCj --defined-only $PREFIX/lib/libsheaf.a")
    assert re.findall(r".*arm_compute::(?!sheaf::).*", symbols) == []


def test_beside_acl(armv8a):
    # ACL's headers are unpacked, not installed: the cross compiler would prefer their old copy of OpenCL's headers.
    printed = armv8a.shell("""
        apt-get download -qq libarm-compute-dev:arm64 >&2
        dpkg-deb -x libarm-compute-dev_*.deb acl
        CXX="aarch64-linux-gnu-g++ -std=c++17"
        $CXX -c beside_acl/with_acl.cpp -isystem acl/usr/include/aarch64-linux-gnu
        $CXX -c beside_acl/with_sheaf.cpp $(pkg-config --cflags sheaf)
        for sheaf in sheaf sheaf-static; do
            $CXX with_acl.o with_sheaf.o $(pkg-config --libs $sheaf) -l:libarm_compute{,_core}.so.20
            qemu-aarch64 -cpu cortex-a53 a.out
        done
    """)
    assert printed == "4 0 2\n" * 2
