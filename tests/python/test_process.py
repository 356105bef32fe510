"""The package among threads and children, over many calls, and as it is installed."""

import contextlib
import ctypes
import doctest
import gc
import multiprocessing
import re
import runpy
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import sheaf
from test_arguments import DATA, REFUSALS, OldTensor, Tensor

ROOT = Path(__file__).parents[2]
TABLE = np.arange(1 << 20, dtype="f4").reshape(-1, 256)
ROWS = np.arange(len(TABLE))[::-1].copy()


@pytest.fixture
def three_threads():
    sheaf.set_num_threads(3)
    yield
    sheaf.set_num_threads(0)


def reverses(_=None):
    return np.array_equal(sheaf.gather(TABLE, ROWS), TABLE[::-1])


def reverses_with_workers():
    is_right = reverses()
    return is_right, len(list(Path("/proc/self/task").iterdir()))


@pytest.mark.usefixtures("three_threads")
def test_a_forked_child_has_its_own_pool():
    assert sheaf.get_num_threads() == 3
    assert reverses()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        is_right, threads = pool.apply_async(reverses_with_workers).get(60)
    assert is_right and threads >= 3
    assert reverses()


@pytest.mark.usefixtures("three_threads")
def test_threads_call_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(reverses, range(16)))


@pytest.mark.parametrize(("rows", "is_released"), [(ROWS, True), (ROWS[:2], False)])
def test_only_a_large_call_lets_another_thread_run(rows, is_released):
    gate, ran, out = threading.Lock(), [], np.empty((len(rows), 256), "f4")
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The interpreter does not switch by itself.
    other.start()
    gate.release()
    for _ in range(5000):
        if ran:
            break
        sheaf.gather(TABLE, rows, out=out)
    ran_meanwhile = bool(ran)
    sys.setswitchinterval(interval)
    other.join()
    assert ran_meanwhile == is_released


class Mallinfo(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def test_ten_thousand_calls_leak_nothing():
    mallinfo = ctypes.CFUNCTYPE(Mallinfo)(("mallinfo2", ctypes.CDLL(None)))
    swapped, out, indices, half = DATA.astype(">f4"), DATA.copy()[::-1], np.array([2, 0, 1]), np.dtype("f2")
    calls = [
        lambda: sheaf.gather(swapped, indices, out=out),
        lambda: sheaf.gather(Tensor(DATA), OldTensor(indices)),
        lambda: sheaf.scatter_slices(DATA, indices, DATA, reduction="mean"),
        lambda: sheaf.top_k(DATA, 1, 0),
        lambda: sheaf.gather_dequantize(DATA, indices, format="plain", dtype=half),
        lambda: sheaf.gather_reduce(DATA, indices, offsets=[0, 3], reduction="max", return_indices=True),
    ]

    def state_after(rounds):
        for _ in range(rounds):
            for call in calls:
                call()
            for call, kind, _ in REFUSALS:
                with contextlib.suppress(kind):
                    call()
        gc.collect()
        watched = DATA, swapped, out, indices, half, DATA.dtype, indices.dtype, swapped.dtype
        heap = mallinfo()
        return [sys.getrefcount(each) for each in watched], sys.getallocatedblocks(), heap.in_use + heap.mapped

    rounds = 1000
    references, objects, heap = state_after(200)
    later_references, later_objects, later_heap = state_after(rounds)
    assert later_references == references
    # One call that leaks the least that can be allocated would exceed these bounds, which leave room for caches.
    assert later_objects - objects < rounds / 2
    assert later_heap - heap < rounds * 16


def test_docstrings():
    assert all(">>>" in getattr(sheaf, name).__doc__ for name in sheaf.__all__)
    assert doctest.testmod(sheaf).failed == 0


def test_example_prints_what_its_comments_say(capsys):
    example = ROOT / "examples/from_python.py"
    runpy.run_path(example)
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*  # (.*)", example.read_text(), re.M)


def test_installation_stands_alone():
    folder = Path(sheaf.__file__).parent
    assert ROOT not in folder.parents
    assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()
    dynamic = subprocess.check_output(["readelf", "-d", "--dyn-syms", "-W", sheaf._core.__file__], text=True)
    assert "libstdc++" in dynamic
    assert not re.search("libsheaf|OpenCL|arm_compute", dynamic)
