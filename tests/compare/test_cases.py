"""The comparison's own answers, and the calls that it makes of Sheaf and of its peers."""

import os
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from utils.compare.case import Gather, GatherElements, GatherND, ScatterElements, ScatterND, TopK, expected
from utils.compare.command import Failure, Setup, staged
from utils.compare.sweep import draw

SHEAF = shlex.split(os.environ.get("SHEAF", "")) or [str(Path(__file__).parents[2] / "build/native/bin/sheaf")]
F32 = np.float32
DATA = np.array([[1, 5, 3], [6, 2, 4]], np.float32)
CUBE = np.arange(12, dtype=np.float16).reshape(2, 3, 2)
TENS = np.array([[10, 20, 30], [40, 1, 60]], np.float32)

KNOWN = [
    (Gather(DATA, np.array([2, 0], np.uint8), axis=1), [[[3, 1], [4, 6]]]),
    (Gather(CUBE, np.array([[2], [-3]]), axis=1, batch_dims=1), [[[[4, 5]], [[6, 7]]]]),
    (GatherElements(DATA, np.array([[1, 0, -1]], np.int32), 0), [[[6, 5, 4]]]),
    (GatherND(DATA, np.array([[1, -1], [0, 1]])), [[4, 5]]),
    (GatherND(DATA, np.array([[[1]], [[2]]]), 1), [[[5], [4]]]),
    (ScatterElements(DATA, np.array([[1, 2, 0], [0, 1, 2]]), TENS, 1), [[[30, 10, 20], [40, 1, 60]]]),
    (ScatterElements(DATA, np.array([[0, 0, 2], [1, 1, 1]]), TENS, 1, "add"), [[[31, 5, 33], [6, 103, 4]]]),
    (ScatterElements(DATA, np.array([[0, 0, 1], [1, 1, 1]]), TENS, 0, "max"), [[[10, 20, 3], [40, 2, 60]]]),
    (ScatterElements(DATA, np.array([[1, 1, 1], [0, 2, 2]]), TENS, 1, "mean"), [[[1, 16.25, 3], [23, 2, F32(65 / 3)]]]),
    (ScatterND(DATA, np.array([[1, 0], [0, 2]]), TENS[:, 0].copy()), [[[1, 5, 40], [10, 2, 4]]]),
    (ScatterND(DATA, np.array([[-1], [1]]), TENS, "add"), [[[1, 5, 3], [56, 23, 94]]]),
    (ScatterND(DATA, np.array([[0], [0]]), TENS, "max"), [[[40, 20, 60], [6, 2, 4]]]),
    (TopK(DATA.astype(np.uint8), 2), [[[5, 3], [6, 4]], [[1, 2], [0, 2]]]),
    (TopK(DATA, 1, axis=0, smallest=True), [[[1, 2, 3]], [[0, 1, 0]]]),
]
CASES = [case for case, _ in KNOWN]


@pytest.mark.parametrize(("case", "answer"), KNOWN)
def test_expected(case, answer):
    assert [array.tolist() for array in expected(case)] == answer


@pytest.mark.parametrize("case", CASES)
def test_sheaf_agrees(case):
    with staged(case, expected(case)) as job:
        assert "median_us: " in job.run(Setup(SHEAF), repeat=1)


@pytest.mark.parametrize("seed", range(6))
def test_the_sweep_draws_valid_calls(seed):
    case = draw(seed)
    with staged(case, expected(case)) as job:
        assert "median_us: " in job.run(Setup(SHEAF), repeat=1)


def test_a_wrong_result_stops_the_comparison():
    case = CASES[0]
    with staged(case, [expected(case)[0] + 1]) as job, pytest.raises(Failure, match="output differs from NumPy's"):
        job.run(Setup(SHEAF), repeat=1)


def test_a_failure_passes_on_its_message():
    with staged(CASES[0], []) as job, pytest.raises(Failure, match="status 1: no luck"):
        job.run(Setup([sys.executable, "-c", "raise SystemExit('no luck')"]), repeat=1)


@pytest.fixture
def timing():
    for peer in ("onnx", "onnxruntime", "torch"):
        pytest.importorskip(peer)
    return pytest.importorskip("utils.compare.timing")


@pytest.mark.parametrize("case", CASES)
def test_peers_agree(case, timing):
    for call in (case, timing.one_element(case)):
        spent = {name: timing.peer_us(peer, call, expected(call), 1, 0) for name, peer in timing.PEERS.items()}
        assert (spent["ONNX Runtime"] is None) == (getattr(case, "reduction", "") == "mean")
        assert spent["PyTorch"] > 0


def test_a_peer_with_a_wrong_result_is_left_out(timing, monkeypatch):
    monkeypatch.setattr(timing, "BUDGET_US", 0)
    monkeypatch.setitem(timing.PEERS, "Idler", lambda *_: lambda: None)
    left_out = set()
    assert list(timing.peers_us(CASES[0], expected(CASES[0]), 1, left_out)) == ["ONNX Runtime", "PyTorch", "NumPy"]
    assert left_out == {"Idler"}


def test_each_setup_meets_the_peers_at_its_own_thread_count(timing, monkeypatch):
    monkeypatch.setattr(timing, "peers_us", lambda _case, _wanted, threads, _left_out: {"Peer": 1e6 / threads})
    costs = timing.measure([Setup(SHEAF, 1), Setup(SHEAF, 2), Setup(SHEAF, 1)], CASES[0], rounds=1)
    assert [peers["Peer"] for _, peers in costs] == [1e6, 5e5, 1e6]


def test_the_median_round_is_chosen_by_ratio(timing):
    rounds = [(1, {"Peer": 9}), (2, {"Peer": 2}), (4, {"Peer": 12, "Slow": 99})]
    assert timing.median_round(rounds) == rounds[2]
    assert timing.median_round(rounds[:2]) == rounds[1]
