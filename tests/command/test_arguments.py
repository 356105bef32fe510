"""The command line: help, `sheaf info`, and mistakes."""

import os
import subprocess
from pathlib import Path

import pytest

ROW = [10, 20, 30]


@pytest.mark.parametrize(
    ("operator", "inputs", "options", "message"),
    [
        ("collect", [ROW, [0]], [], "collect not in {gather,"),
        ("gather", [], [], "--data is required"),
        ("gather", [ROW], [], "gather needs --indices"),
        ("scatter_nd", [ROW, [[0]]], [], "scatter_nd needs --updates"),
        ("top_k", [ROW], [], "top_k needs --k"),
        ("top_k", [ROW, [0]], ["--k=1"], "top_k does not take --indices"),
        ("gather", [ROW, [0]], ["--reduction=add"], "gather does not take --reduction"),
        ("gather_nd", [ROW, [0]], ["--axis=0"], "gather_nd does not take --axis"),
        ("gather", [ROW, [0]], ["--out-of-range=skip"], "--out-of-range: skip"),
        ("gather", [ROW, [0]], ["--axis=4294967296"], "--axis"),
        ("gather", [ROW, [0]], ["--axis=last"], "--axis is 'last', but must be a whole number"),
        ("gather", [ROW, [0]], ["--threads=-1"], "--threads"),
        ("gather", [ROW, [0]], ["--repeat=0"], "--repeat"),
        ("gather", [ROW, [0]], ["--fast"], "--fast"),
        ("top_k", [ROW], ["--k=-1"], "--k"),
        ("top_k", [ROW], ["--k=1", "--output-indices", ""], "--output-indices"),
    ],
)
def test_mistake(sheaf, operator, inputs, options, message):
    assert message in sheaf.refusal(operator, inputs, *options)


def test_numbers_are_decimal(sheaf):
    assert len(sheaf.result("top_k", [range(12)], "--k=+010")) == 10


def test_full_standard_output(sheaf):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*sheaf.words, "--version"], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert "standard output: cannot write" in done.stderr


def test_reader_may_leave_early(sheaf):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*sheaf.words, "info"], stdout=writer, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_no_command(sheaf):
    done = sheaf.call()
    assert done.returncode == 1
    assert "run or info" in done.stderr


@pytest.mark.parametrize(("arguments", "text"), [(["--help"], "info"), (["run", "--help"], "scatter_nd")])
def test_help(sheaf, arguments, text):
    done = sheaf.call(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert text in done.stdout


def test_info_follows_the_cap_on_instruction_sets(sheaf):
    done = sheaf.call("info", env={**os.environ, "SHEAF_ISA": "portable"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"version: {sheaf.call('--version').stdout.split()[1]}\n")
    assert "instruction set in use: portable\n" in done.stdout
    assert "\n  portable/" in done.stdout
    assert "opencl devices:" in done.stdout


def test_unknown_instruction_set(sheaf):
    done = sheaf.call("info", env={**os.environ, "SHEAF_ISA": "mmx"})
    assert done.returncode == 1
    assert "mmx" in done.stderr
