"""Small versions of the fused workloads pass the check that precedes every measurement."""

import dataclasses
import os
import shlex
from pathlib import Path

import pytest

from utils.compare.command import Failure, Setup
from utils.compare.fused.calls import expected, make, staged
from utils.compare.fused.workloads import WORKLOADS, Tokens

SHEAF = shlex.split(os.environ.get("SHEAF", "")) or [str(Path(__file__).parents[2] / "build/native/bin/sheaf")]


def small(name):
    shape = WORKLOADS[name]
    fewer = {"count": 5} if isinstance(shape, Tokens) else {"segments": 20, "lengths": (1, 6)}
    return make(dataclasses.replace(shape, rows=30, **fewer))


@pytest.mark.parametrize("name", WORKLOADS)
def test_sheaf_gives_the_expected_bits(name):
    call = small(name)
    with staged(call, expected(call)) as job:
        assert "median_us" in job.run(Setup(SHEAF), 1)


def test_another_result_is_a_failure():
    call = small("dlrm_bags")
    with staged(call, [expected(call)[0] + 1]) as job, pytest.raises(Failure):
        job.run(Setup(SHEAF), 1)
