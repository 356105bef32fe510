"""The shapes on which GatherDequantize and GatherReduce are measured."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Literal


@dataclass(frozen=True)
class Tokens:
    """A GatherDequantize of `count` rows. A block size brings scales and zero points."""

    rows: int
    width: int
    format: str
    count: int
    block_size: int | None = None


@dataclass(frozen=True)
class Bags:
    """A GatherReduce. A segment's length is drawn evenly from a range, or from a power law as a graph's degrees are."""

    rows: int
    width: int
    format: str
    segments: int
    lengths: tuple[int, int] | Literal["power law"]
    reduction: Literal["add", "mean", "max"] = "add"
    weighted: bool = False
    unsorted: bool = False


MODELS: dict[str, Tokens | Bags] = {
    "llama_prefill_q4_0": Tokens(32000, 2048, "q4_0", 512),
    "llama_prefill_q6_k": Tokens(32000, 2048, "q6_k", 512),
    "qwen_prompt_q4_k": Tokens(32000, 1024, "q4_k", 64),
    "gemma_prompt_q8_0": Tokens(65536, 1152, "q8_0", 64),
    "phi_prompt_u4": Tokens(32064, 3072, "u4", 64, block_size=32),
    "dlrm_bags": Bags(1_000_000, 64, "float32", 2048, (1, 79)),
    "dlrm_bags_f16": Bags(1_000_000, 64, "float16", 2048, (1, 79)),
    "dlrm_bags_8_bit": Bags(1_000_000, 64, "rowwise8", 2048, (1, 79)),
    "dlrm_bags_4_bit": Bags(1_000_000, 128, "rowwise4", 2048, (1, 79)),
    "sentence_mean": Bags(29528, 256, "float32", 256, (5, 39), "mean"),
    "gcn_layer": Bags(19717, 64, "float32", 19717, "power law", weighted=True),
    "moe_weighted_combine": Bags(2048, 1024, "float32", 512, (4, 4), weighted=True),
    "edge_conv_max": Bags(8192, 64, "float32", 8192, (20, 20), "max"),
}

# Kinds of call that the models lack.
AWKWARD: dict[str, Tokens | Bags] = {
    "sparse_features_narrow": Bags(200_000, 12, "float32", 16384, (0, 3)),
    "subword_mean_odd": Bags(100_000, 100, "float32", 4096, (1, 12), "mean"),
    "user_history_f16": Bags(300_000, 36, "float16", 1024, (0, 99), weighted=True),
    "ad_features_8_bit": Bags(500_000, 24, "rowwise8", 8192, (0, 9)),
    "whole_graph_readout": Bags(50000, 128, "float32", 1, (100_000, 100_000)),
    "edge_list_unsorted": Bags(30000, 48, "float32", 30000, "power law", weighted=True, unsorted=True),
    "molecule_max_odd": Bags(6500, 300, "float32", 256, (9, 41), "max"),
}

# These show whether the speed holds elsewhere. Do not tune on them.
HELD_OUT: dict[str, Tokens | Bags] = {
    "bert_tokens_q5_0": Tokens(30522, 384, "q5_0", 128),
    "t5_tokens_q3_k": Tokens(32128, 512, "q3_k", 256),
    "word_vectors_u8": Tokens(50000, 300, "u8", 1000, block_size=32),
    "click_features_narrow": Bags(100_000, 8, "float32", 32768, (0, 2)),
    "char_ngrams_mean": Bags(200_000, 50, "float32", 2048, (3, 20), "mean"),
    "item_tags_f16": Bags(400_000, 20, "float16", 8192, (0, 6)),
    "query_terms_8_bit": Bags(250_000, 40, "rowwise8", 4096, (1, 8), weighted=True),
    "page_context_4_bit": Bags(600_000, 48, "rowwise4", 4096, (0, 24)),
    "passage_mix_odd": Bags(20000, 770, "float32", 512, (1, 5), weighted=True),
    "corpus_centroid": Bags(80000, 96, "float32", 1, (60000, 60000), "mean"),
    "point_cloud_max": Bags(16384, 35, "float32", 4096, (4, 16), "max"),
    "mesh_normals_unsorted": Bags(40000, 3, "float32", 20000, (3, 9), unsorted=True),
    "citations_unsorted": Bags(12000, 80, "float32", 12000, "power law", weighted=True, unsorted=True),
}


def _drawn(seed: int) -> Bags:
    """A reduction of any kind that a peer has, with at most 30 million values in its table and 10 million picked."""
    random = Random(seed)

    def between(low: float, high: float) -> int:
        return round(math.exp(random.uniform(math.log(low), math.log(high))))

    form = random.choice(["float32"] * 5 + ["float16", "rowwise8"] * 2 + ["rowwise4"])
    width = 2 ** random.randint(3, 9) if random.random() < 0.4 else between(4, 800)
    width += width % 2 if form == "rowwise4" else 0
    rows, picks = min(between(5e3, 1e6), 30_000_000 // width), min(between(1e4, 2e5), 10_000_000 // width)
    low, high = random.choice([(0, 2), (0, 5), (1, 9), (8, 8), (1, 30), (0, 99), (picks, picks)])
    shape = Bags(rows, width, form, 2 * picks // (low + high), (low, high))
    if random.random() < 0.15:
        shape = replace(shape, segments=picks // 10, lengths="power law")
    if form == "float32" and random.random() < 0.3:
        return replace(shape, reduction="max" if low > 0 and random.random() < 0.5 else "mean")
    return replace(shape, weighted=random.random() < 0.4, unsorted=form == "float32" and random.random() < 0.3)


RANDOM: dict[str, Tokens | Bags] = {f"random_{seed}": _drawn(seed) for seed in range(60)}

SETS = {"models": MODELS, "awkward": AWKWARD, "held_out": HELD_OUT, "random": RANDOM}
WORKLOADS = MODELS | AWKWARD | HELD_OUT | RANDOM
