"""The closing line of `.ci/run` never hides a failure."""

import os

import pytest
import runner
from runner import Result, count, with_needs
from stages import STAGES, Stage

DOCTEST = """
[doctest] test cases:  {} |  {} passed | {} failed | 2 skipped
[doctest] assertions: 90 | 90 passed | 0 failed |
"""


@pytest.mark.parametrize(
    ("log", "succeeded", "expected"),
    [
        ("", True, Result(1, 0)),
        ("", False, Result(0, 1)),
        (DOCTEST.format(5, 5, 0) + "7 passed, 1 skipped in 0.52s\n", True, Result(12, 0)),
        (DOCTEST.format(5, 3, 2), False, Result(3, 2)),
        (DOCTEST.format(0, 0, 0), True, Result(0, 1)),
        ("1 failed, 4 passed, 2 errors in 61.20s (0:01:01)\n", False, Result(4, 3)),
        ("4 passed in 0.10s\nSegmentation fault\n", False, Result(4, 1)),
    ],
)
def test_count(log, succeeded, expected):
    assert count(log, succeeded) == expected


def test_needs_are_followed_to_the_end():
    assert with_needs(["onnx"]) == ["ort-header", "build", "build-armv8a", "readme", "onnx"]


def test_a_stage_stays_in_the_process_group_that_ctrl_c_reaches(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "LOGS", tmp_path)
    monkeypatch.setitem(STAGES, "group", Stage("", f"[[ $(cut -d ' ' -f 5 /proc/$$/stat) == {os.getpgrp()} ]]"))
    assert runner.run("group") == Result(1, 0)
