"""Outputs appear whole or not at all."""

import io
import os
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

INPUTS = [[10, 20, 30], [2]]


def test_refused_input_keeps_the_old_output(sheaf):
    sheaf.output.write_text("old")
    assert "9" in sheaf.refusal("gather", [[10], [9]])


def test_failed_write_keeps_the_old_output(sheaf):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**22, 2**22))

    sheaf.output.write_text("old")
    message = sheaf.refusal("gather", [np.zeros((1, 1024)), [0] * 1024], preexec_fn=limit_file_size)
    assert "output.npy: cannot write: File too large" in message


@pytest.mark.parametrize(
    ("second", "cause"),
    [("absent/positions.npy", "No such file"), (".", "Is a directory"), ("./output.npy", "one file")],
)
def test_top_k_writes_both_outputs_or_neither(sheaf, second, cause):
    arguments = ("top_k", [[1, 2]], "--k=1", f"--output-indices={sheaf.folder}/{second}")
    assert cause in sheaf.refusal(*arguments)
    sheaf.output.write_text("old")
    assert cause in sheaf.refusal(*arguments)


def test_output_may_replace_an_input(sheaf):
    assert sheaf.result("gather", [sheaf.file("output", INPUTS[0]), [2]]).tolist() == [30]


def test_link_and_mode_survive(sheaf):
    real = sheaf.file("real", b"old")
    real.chmod(0o640)
    sheaf.output.symlink_to(real.name)
    assert sheaf.result("gather", INPUTS).tolist() == [30]
    assert sheaf.output.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_link_to_no_file_yet_is_followed(sheaf):
    sheaf.output.symlink_to("real.npy")
    assert sheaf.start("gather", INPUTS).returncode == 0
    assert np.load(sheaf.folder / "real.npy").tolist() == [30]


def test_new_file_follows_the_umask(sheaf):
    assert sheaf.start("gather", INPUTS, umask=0o002).returncode == 0
    assert stat.S_IMODE(sheaf.output.stat().st_mode) == 0o664


def test_pipe_is_written_not_replaced(sheaf):
    os.mkfifo(sheaf.output)
    with os.fdopen(os.open(sheaf.output, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert sheaf.start("gather", INPUTS).returncode == 0
        content = pipe.read()
    assert np.load(io.BytesIO(content)).tolist() == [30]
    assert len(content) % 64 == 8


def test_standard_output_takes_the_arrays_and_then_the_time(sheaf):
    sheaf.output = "-"
    done = sheaf.start("top_k", [[4, 9]], "--k=1", "--output-indices=-", "--repeat=1", text=False, cwd=sheaf.folder)
    stream = io.BytesIO(done.stdout)
    assert [np.load(stream).tolist(), np.load(stream).tolist()] == [[9], [1]]
    assert stream.read().startswith(b"median_us: ")
    assert (done.returncode, done.stderr, sheaf.outputs()) == (0, b"", {})


def test_standard_output_gets_nothing_if_a_file_fails(sheaf):
    sheaf.output = "-"
    assert "No such file" in sheaf.refusal("top_k", [[1]], "--k=1", f"--output-indices={sheaf.folder}/absent/file")


def test_time_that_cannot_be_printed_leaves_no_output(sheaf):
    with Path("/dev/full").open("w") as full:
        done = sheaf.start("gather", INPUTS, "--repeat=2", stdout=full)
    assert (done.returncode, sheaf.outputs()) == (1, {})
    assert "standard output: cannot write: No space" in done.stderr


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_signal_leaves_no_temporary_file(sheaf, ending):
    # With its first output written, the command waits for a reader of the second.
    os.mkfifo(sheaf.folder / "pipe")
    files = [f"--data={sheaf.file('data', [1])}", f"--output={sheaf.output}", f"--output-indices={sheaf.folder}/pipe"]
    words = [*sheaf.words, "run", "top_k", "--k=1", *files]
    with subprocess.Popen(words, preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)) as process:
        while not sheaf.outputs() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(ending)
    assert (process.returncode, sheaf.outputs()) == (-ending, {})
