"""A workload with its arrays, and its result according to NumPy and the gguf package."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import gguf
import numpy as np

from ..case import Array
from ..command import Job
from .workloads import Bags, Tokens

ROWWISE = {"rowwise8": np.float32, "rowwise4": np.float16}


@dataclass(frozen=True)
class Call:
    shape: Tokens | Bags
    arrays: dict[str, Array]  # By the command's names for them.

    def segment_of_each_pick(self) -> Array:
        if "segments" in self.arrays:
            return self.arrays["segments"]
        lengths = np.diff(self.arrays["offsets"])
        return np.repeat(np.arange(len(lengths)), lengths)


def gguf_type(form: str) -> gguf.GGMLQuantizationType | None:
    return gguf.GGMLQuantizationType[form.upper()] if form.startswith("q") else None


def _table(rng: np.random.Generator, shape: Tokens | Bags) -> dict[str, Array]:
    def noise(length: int) -> Array:
        return rng.integers(0, 256, (shape.rows, length), np.uint8)

    def scales(length: int) -> Array:
        return rng.standard_normal((shape.rows, length), np.float32) / 64

    if shape.format.startswith("float"):
        return {"data": (64 * scales(shape.width)).astype(shape.format)}
    if (kind := gguf_type(shape.format)) is not None:
        values, size = gguf.GGML_QUANT_SIZES[kind]
        data = noise(shape.width // values * size)
        data[:, 1::2] &= 0xBF  # A block's F16 numbers start at even bytes. This keeps them finite.
        return {"data": data}
    per_byte = 8 // int(shape.format[-1])
    codes = noise(shape.width // per_byte)
    if isinstance(shape, Tokens) and shape.block_size:
        blocks = -(-shape.width // shape.block_size)
        return {"data": codes, "scales": scales(blocks), "zero-points": noise(-(-blocks // per_byte))}
    return {"data": np.hstack([codes, scales(2).astype(ROWWISE[shape.format]).view(np.uint8)])}


def make(shape: Tokens | Bags) -> Call:
    rng = np.random.default_rng(1)
    arrays = _table(rng, shape)
    if isinstance(shape, Tokens):
        return Call(shape, {**arrays, "indices": rng.integers(0, shape.rows, shape.count, np.int32)})
    if shape.lengths == "power law":
        lengths = np.minimum(rng.zipf(1.8, shape.segments), 500)
    else:
        lengths = rng.integers(shape.lengths[0], shape.lengths[1] + 1, shape.segments)
    arrays["indices"] = rng.integers(0, shape.rows, lengths.sum())
    if shape.weighted:
        arrays["weights"] = rng.random(lengths.sum(), np.float32)
    if shape.unsorted:
        arrays["segments"] = rng.permutation(np.repeat(np.arange(shape.segments), lengths))
    else:
        arrays["offsets"] = np.append(0, lengths.cumsum())
    return Call(shape, arrays)


def _picked_rows(call: Call) -> Array:
    shape, picks = call.shape, call.arrays["indices"]
    rows = call.arrays["data"][picks]

    def codes(packed: Array) -> Array:
        nibbles = np.stack([packed & 15, packed >> 4], -1).reshape(len(packed), -1)
        return (nibbles if shape.format.endswith("4") else packed).astype(np.float32)

    values: Array
    if (kind := gguf_type(shape.format)) is not None:
        values = gguf.dequantize(rows, kind)
    elif shape.format in ROWWISE:
        length = 2 * np.dtype(ROWWISE[shape.format]).itemsize
        trailer = rows[:, -length:].copy().view(ROWWISE[shape.format]).astype(np.float32)
        values = codes(rows[:, :-length]) * trailer[:, :1] + trailer[:, 1:]
    elif isinstance(shape, Tokens) and shape.block_size:
        block = np.arange(shape.width) // shape.block_size
        zeros = codes(call.arrays["zero-points"][picks])[:, block]
        values = (codes(rows) - zeros) * call.arrays["scales"][picks][:, block]
    else:
        values = rows.astype(np.float32)
    return values


def expected(call: Call) -> list[Array]:
    """For a maximum, every segment must have a pick."""
    shape, terms = call.shape, _picked_rows(call)
    if isinstance(shape, Tokens):
        return [terms]
    if shape.weighted:
        terms *= call.arrays["weights"][:, None]
    owners = call.segment_of_each_pick()
    if shape.reduction == "max":
        offsets = call.arrays["offsets"]
        winners = np.stack([begin + terms[begin:end].argmax(0) for begin, end in pairwise(offsets)])
        return [np.take_along_axis(terms, winners, 0), winners]
    sums = np.zeros((shape.segments, shape.width), np.float32)
    np.add.at(sums, owners, terms)
    if shape.reduction == "mean":
        sums /= np.maximum(np.bincount(owners, minlength=shape.segments), 1).astype(np.float32)[:, None]
    return [sums.astype(np.float16 if shape.format == "float16" else np.float32)]


@contextmanager
def staged(call: Call, wanted: list[Array]) -> Iterator[Job]:
    shape = call.shape
    if isinstance(shape, Tokens):
        arguments = ["run", "gather_dequantize", *([f"--block-size={shape.block_size}"] if shape.block_size else [])]
    else:
        arguments = ["run", "gather_reduce", f"--reduction={shape.reduction}"]
        arguments += [f"--segment-count={shape.segments}"] if shape.unsorted else []
    arguments += [] if shape.format.startswith("float") else [f"--format={shape.format}"]
    with TemporaryDirectory() as folder:
        for role, array in call.arrays.items():
            np.save(f"{folder}/{role}", array)
            arguments.append(f"--{role}={folder}/{role}.npy")
        results = {
            Path(folder, f"{role}.npy"): a for role, a in zip(("output", "output-indices"), wanted, strict=False)
        }
        yield Job([*arguments, *(f"--{path.stem}={path}" for path in results)], results)
