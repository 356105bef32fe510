"""Quantizes a real model's token embeddings with the gguf package, and looks up real sentences through Sheaf.

python3 -m utils.compare.fused.real_table SHEAF [OPTION...] needs gguf, huggingface_hub, safetensors and tokenizers<1.
"""

import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ..case import Array
from ..command import output_of

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FORMATS = ["q4_0", "q4_1", "q5_0", "q5_1", "q8_0"]  # Those that the package can write.
SENTENCES = [
    "The ferry leaves the harbour at seven, weather permitting.",
    "A boat sails from the port every morning.",
    "Knead the dough for ten minutes, then let it rise.",
    "Zürich's 3,000 km² of catchment drain into the Limmat?",
]


def run(operator: str, options: list[str], **arrays: Array) -> Array:
    with TemporaryDirectory() as name:
        for role, array in arrays.items():
            np.save(Path(name, role), array)
        files = [f"--{role}={name}/{role}.npy" for role in (*arrays, "output")]
        output_of([*shlex.split(sys.argv[1]), "run", operator, *options, *files, *sys.argv[2:]])
        result: Array = np.load(Path(name, "output.npy"))
        return result


def main() -> None:
    embeddings = load_file(hf_hub_download(MODEL, "model.safetensors"))["embeddings.word_embeddings.weight"]
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    sentences = [tokenizer.encode(sentence).ids for sentence in SENTENCES]
    tokens, offsets = np.concatenate(sentences), np.cumsum([0, *map(len, sentences)])
    for form in FORMATS:
        kind = gguf.GGMLQuantizationType[form.upper()]
        table = gguf.quantize(embeddings, kind)
        rows = gguf.dequantize(table, kind)
        means = np.stack([rows[ids].cumsum(0)[-1] / np.float32(len(ids)) for ids in sentences])
        looked_up = run("gather_dequantize", [f"--format={form}"], data=table, indices=tokens)
        pooled = run(
            "gather_reduce", [f"--format={form}", "--reduction=mean"], data=table, indices=tokens, offsets=offsets
        )
        if looked_up.tobytes() != rows[tokens].tobytes() or pooled.tobytes() != means.tobytes():
            sys.exit(f"{form}: Sheaf's bits differ from the gguf package's")
        print(f"{form}: the same bits for {len(tokens)} tokens and {len(sentences)} means")


if __name__ == "__main__":
    main()
