"""Outputs appear whole or not at all."""

import io
import os
import resource
import stat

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
