"""Operator calls with the shapes and index patterns of deployed models. The kernels are tuned on these."""

import numpy as np

from .case import Array, Gather, GatherElements, GatherND, TopK
from .patterns import Rng, Workloads, distinct, expanded, points, scatter_elements, scatter_nd, values


def relative_positions(heads: int, length: int, span: int) -> Array:
    steps = np.arange(length)
    return np.tile(np.clip(steps[:, None] - steps + span, 0, 2 * span - 1), (heads, 1, 1))


def pool_positions(rng: Rng, planes: int, side: int) -> Array:
    """Where a 2x2 max pool over square planes found its maxima."""
    y, x = np.mgrid[0:side:2, 0:side:2]
    jitter = rng.integers(0, 2, (2, planes, *y.shape))
    positions: Array = (y + jitter[0]) * side + x + jitter[1]
    return positions.reshape(planes, -1)


MODELS: Workloads = {
    "bert_embedding": lambda r: Gather(values(r, (30522, 768)), r.integers(0, 30522, (8, 128))),
    "dlrm_rows": lambda r: Gather(values(r, (2_000_000, 16)), r.integers(0, 2_000_000, (8192, 26))),
    "swin_position_bias": lambda r: Gather(values(r, (529, 4)), r.integers(0, 529, (144, 144))),
    "channel_shuffle_s8": lambda r: Gather(
        values(r, (1, 28, 28, 116), "int8"), np.arange(116, dtype=np.int32).reshape(2, 58).T.ravel(), axis=3
    ),
    "image_lut_u8": lambda r: Gather(values(r, (256,), "uint8"), r.integers(0, 256, (480, 640), np.int32)),
    "column_select": lambda r: Gather(values(r, (512, 1024)), distinct(r, 1, 1024, 256)[0], axis=1),
    "detector_rows_batched": lambda r: Gather(
        values(r, (8, 8400, 84)), distinct(r, 8, 8400, 300), axis=1, batch_dims=1
    ),
    "pointnet_grouping": lambda r: Gather(
        values(r, (8, 1024, 3)), r.integers(0, 1024, (8, 512, 32)), axis=1, batch_dims=1
    ),
    "deberta_attention": lambda r: GatherElements(values(r, (12, 256, 512)), relative_positions(12, 256, 256), 2),
    "detector_rows_expanded": lambda r: GatherElements(
        values(r, (8, 8400, 84)), expanded(distinct(r, 8, 8400, 300), 84), 1
    ),
    "column_shuffle": lambda r: GatherElements(values(r, (4096, 1024)), r.integers(0, 4096, (4096, 1024)), 0),
    "feature_points": lambda r: GatherND(values(r, (2, 128, 128, 16)), points(r, (2, 128, 128), 40000)),
    "gnn_sum": lambda r: scatter_elements(
        r, values(r, (19717, 64)), expanded(r.integers(0, 19717, 88648), 64), 0, "add"
    ),
    "max_unpool": lambda r: scatter_elements(r, values(r, (64, 112 * 112)), pool_positions(r, 64, 112), 1),
    "histogram": lambda r: scatter_elements(r, values(r, (256,), "int32"), r.integers(0, 256, 1 << 20), 0, "add"),
    "pillar_max": lambda r: scatter_elements(
        r, values(r, (12000, 64)), expanded(r.integers(0, 12000, 60000), 64), 0, "max"
    ),
    "pillar_canvas": lambda r: scatter_nd(r, values(r, (496 * 432, 64)), distinct(r, 1, 496 * 432, 12000).T),
    "moe_combine": lambda r: scatter_nd(r, values(r, (512, 1024)), r.integers(0, 512, (2048, 1)), "add"),
    "llm_sampling": lambda r: TopK(values(r, (1, 128256)), k=50),
    "detector_top_k": lambda r: TopK(values(r, (1, 8400 * 80)), k=300),
    "moe_router": lambda r: TopK(values(r, (4096, 64)), k=8),
    "nearest_points": lambda r: TopK(values(r, (1024, 1024)), k=20, smallest=True),
}
