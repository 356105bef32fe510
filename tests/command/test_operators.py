"""Every operator and option reaches the library, with row-major axes."""

import re

import numpy as np
import pytest

ROW = [10, 20, 30]
GRID = [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize(
    ("operator", "inputs", "options", "expected"),
    [
        ("gather", [GRID, [1, 0]], [], [[4, 5, 6], [1, 2, 3]]),
        ("gather", [GRID, 2], ["--axis", "-1"], [3, 6]),
        ("gather", [ROW, 1], [], 20),
        ("gather", [GRID, [[2], [0]]], ["--axis=1", "--batch-dims=1", "--threads=3"], [[3], [4]]),
        ("gather", [ROW, [-1, 4, -5]], ["--out-of-range=ignore"], [30, 0, 0]),
        ("gather", [ROW, [-1, 4, -5]], ["--out-of-range=clamp"], [30, 30, 10]),
        ("gather", [ROW, [-1, 4, -5]], ["--out-of-range=wrap"], [30, 20, 20]),
        ("gather", [ROW, [-1, 4, -5]], ["--out-of-range=clamp", "--no-negative"], [10, 30, 10]),
        ("gather_elements", [GRID, [[2], [0]]], ["--axis=1"], [[3], [4]]),
        ("gather_nd", [GRID, [[1, 2], [0, 1]]], [], [6, 2]),
        ("gather_nd", [GRID, [[1], [2]]], ["--batch-dims=1"], [2, 6]),
        ("scatter_elements", [GRID, [[2], [0]], [[7], [8]]], ["--axis=1"], [[1, 2, 7], [8, 5, 6]]),
        ("scatter_nd", [GRID, [[1]], [[7, 8, 9]]], [], [[1, 2, 3], [7, 8, 9]]),
        ("scatter_nd", [ROW, [[1], [1]], [2, 4]], ["--reduction=add", "--exclude-self"], [10, 6, 30]),
        ("top_k", [GRID], ["--k=2"], [[3, 2], [6, 5]]),
        ("top_k", [GRID], ["--k=1", "--axis=0", "--smallest"], [[1, 2, 3]]),
        ("top_k", [GRID], ["--k=0"], [[], []]),
    ],
)
def test_result(sheaf, operator, inputs, options, expected):
    assert sheaf.result(operator, inputs, *options).tolist() == expected


@pytest.mark.parametrize(
    ("reduction", "expected"),
    [("update", 8), ("add", 45), ("sub", -41), ("mul", 560), ("max", 35), ("min", 2), ("mean", 15)],
)
def test_reduction(sheaf, reduction, expected):
    inputs = [[2], [0, 0], [35, 8]]
    assert sheaf.result("scatter_elements", inputs, f"--reduction={reduction}").tolist() == [expected]


def test_top_k_writes_int64_indices(sheaf):
    path = sheaf.folder / "positions.npy"
    assert sheaf.result("top_k", [[5.0, 9.0, 5.0]], "--k=2", f"--output-indices={path}").tolist() == [9, 5]
    assert (np.load(path).dtype, np.load(path).tolist()) == (np.int64, [1, 0])


@pytest.mark.parametrize(("reduction", "expected"), [("add", [1, 1, 1, 0]), ("mul", [1, 0, 0, 0])])
def test_bool_stays_zero_or_one(sheaf, reduction, expected):
    inputs = [[True, True, False, False], [0, 1, 2, 3], [True, False, True, False]]
    result = sheaf.result("scatter_elements", inputs, f"--reduction={reduction}")
    assert (result.dtype, result.view("u1").tolist()) == (bool, expected)


def test_scatter_slices_inverts_gather(sheaf):
    cache, new = np.zeros((2, 3, 2), "f4"), np.arange(8, dtype="f4").reshape(2, 2, 2)
    assert sheaf.start("scatter_slices", [cache, [[2, 0], [1, 1]], new], "--axis=1", "--batch-dims=1").returncode == 0
    assert np.load(sheaf.output).tolist() == [[[2, 3], [0, 0], [0, 1]], [[0, 0], [6, 7], [0, 0]]]


@pytest.mark.parametrize(("options", "total"), [([], 2048), (["--wide-sums"], 5000)])
def test_wide_sums_round_once(sheaf, options, total):
    inputs = [np.zeros(1, "f2"), np.zeros(5000, "i8"), np.ones(5000, "f2")]
    assert sheaf.start("scatter_elements", inputs, "--reduction=add", *options).returncode == 0
    assert np.load(sheaf.output).tolist() == [total]


def test_the_strategy_is_printed_on_request(sheaf):
    done = sheaf.start("gather", [GRID, [1]], "--print-strategy")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"strategy: (few_blocks|gather_\w+)\n", done.stdout)


def test_repeat_prints_a_time_and_keeps_the_result(sheaf):
    done = sheaf.start("scatter_elements", [ROW, [1], [5]], "--reduction=add", "--repeat", "4")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"median_us: \d+\.\d+\n", done.stdout)
    assert np.load(sheaf.output).tolist() == [10, 25, 30]


@pytest.mark.parametrize(
    ("operator", "inputs", "options", "message"),
    [
        ("gather", [ROW, [0, 77]], [], "Gather: .*77"),
        ("gather", [GRID, [0]], ["--axis=2"], "Gather: .*axis"),
        ("gather", [ROW, [1.0]], [], "Gather: .*indices"),
        ("gather_elements", [GRID, [[0], [0], [0]]], ["--axis=1"], "extent 3 in dimension 0"),
        ("top_k", [ROW], ["--k=4"], "TopK: .*4"),
        ("gather", [ROW, [True]], [], "indices.npy: .*bool"),
        ("scatter_elements", [[True], [0], np.uint8([2])], [], "updates.npy: .*bool"),
        ("scatter_elements", [[True], [0], [True]], ["--reduction=mean"], "data.npy: .*bool"),
    ],
)
def test_refused_tensors(sheaf, operator, inputs, options, message):
    assert re.search(message, sheaf.refusal(operator, inputs, *options))
