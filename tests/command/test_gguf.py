"""GGUF tables give the gguf package's bits."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

gguf = pytest.importorskip("gguf", reason="Debian has no package of it; `.ci/run examples` runs these tests")

EXAMPLE = Path(__file__).parents[2] / "examples/gguf_table.py"


@pytest.mark.parametrize("form", ["q4_0", "q4_1", "q5_0", "q5_1", "q8_0", "q2_k", "q3_k", "q4_k", "q5_k", "q6_k"])
def test_gguf_blocks(sheaf, form):
    kind = gguf.GGMLQuantizationType[form.upper()]
    table = np.random.default_rng(1).integers(0, 256, (6, 3 * gguf.GGML_QUANT_SIZES[kind][1]), np.uint8)
    table[:, 1::2] &= 0xBF  # No F16 number is then infinite or NaN.
    result = sheaf.result("gather_dequantize", [table, [5, 0, 3]], f"--format={form}")
    assert result.tobytes() == gguf.dequantize(table, kind)[[5, 0, 3]].tobytes()


def test_a_table_out_of_a_gguf_file(sheaf):
    kind, model, table = gguf.GGMLQuantizationType.Q4_0, sheaf.folder / "model.gguf", sheaf.folder / "table.npy"
    packed = gguf.quantize(np.random.default_rng(1).standard_normal((9, 64), np.float32), kind)
    writer = gguf.GGUFWriter(model, "llama")
    writer.add_tensor("token_embd.weight", packed, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    form = subprocess.check_output([sys.executable, EXAMPLE, model, table], text=True).strip()
    result = sheaf.result("gather_dequantize", [table, [8, 2]], f"--format={form}")
    assert result.tobytes() == gguf.dequantize(packed, kind)[[8, 2]].tobytes()
