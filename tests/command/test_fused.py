"""The fused operators' files and options reach the library."""

import numpy as np
import pytest

TABLE = np.float16([[1, 8], [2, 2], [6, -4]])
CODES = np.uint8([[0x21, 0x43], [0xF0, 0x08]])


def words(sheaf, options):
    """An option with an array becomes a file in a folder of its own."""
    (sheaf.folder / "more").mkdir(exist_ok=True)
    return [
        f"--{name}={value if np.isscalar(value) else sheaf.file(f'more/{name}', value)}"
        for name, value in options.items()
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"format": "u4", "scales": np.float32([[1], [2]]), "zero-point": 8}, np.float32([[-16, 14, 0, -16]])),
        ({"format": "s4", "scales": np.float16([[1, 1], [2, 3]]), "block-size": 2}, np.float32([[0, -2, -24, 0]])),
        (
            {
                "format": "u8",
                "scales": np.float32([[1], [2]]),
                "zero-points": np.uint8([[0], [9]]),
                "output-type": "f16",
            },
            np.float16([[462, -2]]),
        ),
    ],
)
def test_dequantize(sheaf, options, expected):
    result = sheaf.result("gather_dequantize", [CODES, [-1]], *words(sheaf, options))
    assert (result.dtype, result.tolist()) == (expected.dtype, expected.tolist())


@pytest.mark.parametrize(
    ("indices", "options", "expected"),
    [
        ([[[0, 1], [2, 2]]], {}, np.float16([[3, 10], [12, -8]])),
        ([[[0, 7, 1]]], {"reduction": "mean", "out-of-range": "ignore", "output-type": "f32"}, np.float32([[1.5, 5]])),
        ([[0, 2, 1]], {"offsets": [0, 2, 2, 3], "reduction": "min"}, np.float16([[1, -4], [0, 0], [2, 2]])),
        (
            [],
            {"segments": [1, 0, 1], "segment-count": 2, "weights": np.float32([2, 1, 1])},
            np.float16([[2, 2], [8, 12]]),
        ),
    ],
)
def test_reduce(sheaf, indices, options, expected):
    result = sheaf.result("gather_reduce", [TABLE, *indices], *words(sheaf, options))
    assert (result.dtype, result.tolist()) == (expected.dtype, expected.tolist())


def test_winners_are_numbers_of_picks(sheaf):
    path = sheaf.folder / "winners.npy"
    options = words(sheaf, {"offsets": [0, 0, 3], "reduction": "max", "output-indices": str(path)})
    assert sheaf.result("gather_reduce", [TABLE, [2, 0, 0]], *options).tolist() == [[0, 0], [6, 8]]
    assert (np.load(path).dtype, np.load(path).tolist()) == (np.int64, [[-1, -1], [0, 1]])


@pytest.mark.parametrize(
    ("operator", "options", "message"),
    [
        ("gather_dequantize", {}, "gather_dequantize needs --format"),
        ("gather_dequantize", {"format": "q4_0", "offsets": [0, 1]}, "does not take --offsets"),
        ("gather_reduce", {"segments": [0]}, "--segments requires --segment-count"),
        ("gather_reduce", {"offsets": [0, 1], "segments": [0], "segment-count": 1}, "excludes"),
        ("gather_reduce", {"offsets": [False, True]}, "offsets.npy: offsets must be integers"),
        ("gather_reduce", {"offsets": [0, 2]}, "offset 2 at position 1"),
        ("gather_reduce", {"offsets": [0, 1], "reduction": "mul"}, "Add, Mean, Max or Min"),
    ],
)
def test_refused(sheaf, operator, options, message):
    assert message in sheaf.refusal(operator, [TABLE, [0]], *words(sheaf, options))
