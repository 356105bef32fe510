"""What numpy.save writes is read exactly, and anything else is refused by name."""

import io
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

TYPES = ["b1", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16"]


def saved(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def archive():
    stream = io.BytesIO()
    np.savez(stream, data=[1])
    return stream.getvalue()


def with_header(text, data=b""):
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text.encode() + data


def with_shape(shape, data=b""):
    return with_header(f"{{'descr': '<i2', 'fortran_order': False, 'shape': {shape}}}", data)


def assert_reads(sheaf, content, array):
    result = sheaf.result("gather", [content, np.arange(len(array))])
    assert (result.dtype, result.shape) == (array.dtype.newbyteorder("<"), array.shape)
    assert result.tobytes() == array.astype(result.dtype).tobytes()


@pytest.mark.parametrize("code", TYPES)
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("memory_order", "CF")
def test_types_and_orders(sheaf, code, byte_order, memory_order):
    numbers = np.arange(24).reshape(2, 3, 4) * 37 % 11
    array = (numbers + 0.5j * numbers if code[0] == "c" else numbers).astype(byte_order + code, order=memory_order)
    assert_reads(sheaf, saved(array), array)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_header_versions(sheaf, version):
    array = np.float32([1.5, -2])
    assert_reads(sheaf, saved(array, version), array)


@pytest.mark.parametrize("shape", [(0,), (3, 0, 2), (1, 1), (2, 1, 3, 1, 2, 2, 1, 3)])
def test_shapes(sheaf, shape):
    array = np.asfortranarray(np.arange(np.prod(shape)).reshape(shape))
    assert_reads(sheaf, saved(array), array)


@pytest.mark.parametrize(
    "content",
    [
        with_shape("(2L,)", b"\1\0\2\0"),
        with_header('{"shape":(2,),"fortran_order":False,"descr":"=i2"}\r\n', b"\1\0\2\0"),
        saved(np.int16([1, 2])) + saved([3.0]),
    ],
    ids=["python 2", "another writer", "second array"],
)
def test_what_else_numpy_loads(sheaf, content):
    assert_reads(sheaf, content, np.int16([1, 2]))


BROKEN = {
    "empty": (b"", "is empty"),
    "text": (b"1, 2, 3\n", "not a .npy file"),
    "npz": (archive(), ".npz"),
    "cut in the magic": (b"\x93NUM", "cut short inside its header"),
    "cut in the header": (saved([1, 2])[:40], "cut short inside its header"),
    "cut in the data": (saved(np.int64([1, 2]))[:-1], "claims 16 bytes of data, but only 15"),
    "version": (b"\x93NUMPY\x04\x00" + bytes(64), "version 4.0"),
    "long header": (b"\x93NUMPY\x02\x00\xff\xff\xff\xff", "header claims to have 4294967295 bytes"),
    "strings": (saved(["a"]), "strings"),
    "bytes": (saved([b"a"]), "strings"),
    "objects": (saved([None]), "Python objects"),
    "records": (saved(np.zeros(1, [("x", "f4")])), "records"),
    "raw": (saved(np.zeros(1, "V4")), "raw records"),
    "raw pairs": (saved(np.zeros(1, "V2")), "add --bfloat16"),
    "dates": (saved(np.zeros(1, "M8[s]")), "dates"),
    "long double": (saved(np.longdouble([1])), "unsupported type ('<f16')"),
    "terabytes": (with_shape("(1000000, 1000000)"), "claims 2000000000000 bytes"),
    "negative extent": (with_shape("(-1,)"), "negative extent"),
    "overflowing extent": (with_shape(f"({2**64},)"), "overflows"),
    "overflowing size": (with_shape(f"({2**32}, {2**32})"), "overflows"),
    "overflow behind a zero": (with_shape(f"(0, {2**62}, 4)"), "overflows"),
    "fractional extent": (with_shape("(1.5,)", bytes(8)), "malformed"),
    "rank 9": (saved(np.zeros((1,) * 9)), "rank 9"),
    "missing key": (with_header("{'descr': '<i2', 'shape': ()}", bytes(2)), "lacks the key 'fortran_order'"),
    "repeated key": (with_shape("(1,), 'shape': (2,)", bytes(4)), "repeated key 'shape'"),
    "open string": (with_header("{'descr"), "malformed"),
    "control bytes": (with_header("\x1b[2J"), "found '?[2J'"),
}


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.fixture
def within_limits():
    """An emulator or a sanitizer needs more address space than the command itself."""
    return {} if "SHEAF" in os.environ else {"preexec_fn": limit_memory, "timeout": 5}


@pytest.mark.skipif("SHEAF" in os.environ or "SHEAF_TARGET" in os.environ, reason="needs the limit on memory")
def test_file_larger_than_memory(sheaf, within_limits):
    data = sheaf.file("data", with_shape(f"({2**30},)"))
    os.truncate(data, 2**32)
    assert "data.npy: allocate: out of memory" in sheaf.refusal("gather", [data, [0]], **within_limits)


@pytest.mark.parametrize("kind", BROKEN)
def test_broken_file(sheaf, within_limits, kind):
    content, cause = BROKEN[kind]
    name, _, message = sheaf.refusal("gather", [content, [0]], **within_limits).partition(".npy: ")
    assert name.endswith("/data")
    assert cause in message


def test_the_broken_one_is_named(sheaf):
    assert "/indices.npy: " in sheaf.refusal("scatter_elements", [[1], b"", [1]])
    assert "/updates.npy: " in sheaf.refusal("scatter_elements", [[1], [0], b""])


def test_not_a_file(sheaf):
    assert "absent: cannot read: No such file" in sheaf.refusal("gather", [sheaf.folder / "absent", [0]])
    assert "cannot read: Is a directory" in sheaf.refusal("gather", [sheaf.folder, [0]])


def piped(path):
    return subprocess.Popen(["cat", path], stdout=subprocess.PIPE).stdout


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
@pytest.mark.parametrize("opened", [piped, open])
@pytest.mark.parametrize("columns", [0, 50_000])
def test_standard_input(sheaf, name, opened, columns):
    array = np.arange(3 * columns, dtype=">i4").reshape(columns, 3).T
    with opened(sheaf.file("data", array)) as source:
        assert sheaf.start("gather", [Path(name), [2, 0]], stdin=source).returncode == 0
    np.testing.assert_array_equal(np.load(sheaf.output), array[[2, 0]])


@pytest.mark.parametrize("kind", ["empty", "cut in the header", "cut in the data", "terabytes"])
def test_broken_pipe(sheaf, within_limits, kind):
    content, cause = BROKEN[kind]
    with piped(sheaf.file("data", content)) as source:
        message = sheaf.refusal("gather", [Path("-"), [0]], stdin=source, **within_limits)
    assert message.startswith("sheaf: standard input: ")
    assert cause in message


def test_standard_input_serves_one_file(sheaf):
    with sheaf.file("data", [0]).open() as source:
        assert "only one can be" in sheaf.refusal("gather", [Path("-"), Path("-")], stdin=source)


def bfloat16(values):
    """What numpy.save writes for an array of ml_dtypes.bfloat16."""
    bits = (np.float32(values).view("u4") >> 16).astype("<u2")
    return saved(bits).replace(b"'<u2'", b"'<V2'")


def test_bfloat16(sheaf):
    inputs = [bfloat16([1.5, -2, 256]), [0, 2], bfloat16([2, 1])]
    summed = sheaf.result("scatter_elements", inputs, "--reduction=add", "--bfloat16")
    assert summed.tobytes() == bfloat16([3.5, -2, 256])[-6:]
    assert b"'<V2'" in sheaf.output.read_bytes()
    assert "no input has them" in sheaf.refusal("gather", [np.uint16([1]), [0]], "--bfloat16")


@pytest.mark.parametrize("code", ["c8", "c16"])
def test_complex_data_is_gathered_and_no_more(sheaf, code):
    data = np.array([[1 + 2j, 3 - 4j], [5j, -6]], code)
    assert sheaf.result("gather", [data, [1, 7]], "--axis=-1", "--out-of-range=ignore").tolist() == [
        [3 - 4j, 0],
        [-6, 0],
    ]
    assert sheaf.result("gather_elements", [data, [[1, 0]]]).tolist() == [[5j, 3 - 4j]]
    assert sheaf.result("gather_nd", [data, [0, 1]]).tolist() == 3 - 4j
    assert "data.npy: the elements are complex" in sheaf.refusal("top_k", [data], "--k=1")
    assert "data.npy: the elements are complex" in sheaf.refusal("scatter_nd", [data, [0], data[0]])
    assert "indices.npy: the elements are complex" in sheaf.refusal("gather", [data, data])


def test_result_larger_than_memory(sheaf, within_limits):
    if not within_limits:
        pytest.skip("needs the limit on address space")
    inputs = [np.zeros((1, 2**16), "u1"), np.zeros(2**16, "u1")]
    assert "memory" in sheaf.refusal("gather", inputs, **within_limits)
