"""Further calls from deployed models, which show whether the speed holds elsewhere. Do not tune on these."""

import numpy as np

from .case import Array, Gather, GatherElements, GatherND, TopK
from .patterns import Rng, Workloads, distinct, expanded, points, scatter_elements, scatter_nd, skewed, values


def warped_pixels(rng: Rng, channels: int, side: int) -> Array:
    """The pixel under each pixel after a small flow, for every channel of a flattened image."""
    y, x = np.clip(np.mgrid[0:side, 0:side] + rng.integers(-4, 5, (2, side, side)), 0, side - 1)
    return np.tile((y * side + x).ravel(), (1, channels, 1))


def voxels(rng: Rng, sizes: tuple[int, ...], count: int) -> Array:
    """The coordinates of distinct cells, in the order of memory."""
    cells = np.sort(rng.choice(int(np.prod(sizes)), count, replace=False))
    return np.stack(np.unravel_index(cells, sizes), -1)


HELD_OUT: Workloads = {
    # A prompt's tokens, in a small language model.
    "token_embedding_f16": lambda r: Gather(values(r, (49152, 576), "float16"), skewed(r, 49152, (1, 512))),
    # Rows of 32 quantized weights with their scale and offset, in a recommender.
    "quantized_rows_u8": lambda r: Gather(
        values(r, (500_000, 36), "uint8"), skewed(r, 500_000, (2048, 20)).astype(np.int32)
    ),
    # A product quantizer's codebook, looked up by 8-bit codes.
    "codebook_decode": lambda r: Gather(values(r, (256, 8)), r.integers(0, 256, (4096, 16), np.uint8)),
    # A segmenter's classes, turned into colours.
    "palette_rgb_u8": lambda r: Gather(values(r, (150, 3), "uint8"), skewed(r, 150, (512, 512)).astype(np.int32)),
    "bgr_to_rgb_u8": lambda r: Gather(values(r, (1, 416, 416, 3), "uint8"), np.array([2, 1, 0]), axis=3),
    # A spectrogram's padding by reflection, with the far end counted backwards.
    "reflect_pad_negative": lambda r: Gather(values(r, (1, 80, 3000)), np.r_[7:0:-1, 0:3000, -2:-9:-1], axis=2),
    # Beam search reorders one layer's cache.
    "beam_reorder_f16": lambda r: Gather(values(r, (5, 8, 224, 64), "float16"), np.array([0, 0, 3, 1, 3])),
    # A vision transformer keeps the tokens that matter, in their order.
    "token_pruning_f16": lambda r: Gather(
        values(r, (1, 577, 384), "float16"), np.sort(distinct(r, 1, 577, 404)), axis=1, batch_dims=1
    ),
    # A speech recognizer's scores for the labels of its transcript, at each frame.
    "label_log_probs": lambda r: GatherElements(values(r, (16, 200, 1024)), r.integers(0, 1024, (16, 200, 121)), 2),
    "flow_warp_f16": lambda r: GatherElements(
        values(r, (1, 32, 128 * 128), "float16"), warped_pixels(r, 32, 128).astype(np.int32), 2
    ),
    # A masked autoencoder puts its patches back in order.
    "patch_unshuffle": lambda r: GatherElements(values(r, (4, 196, 512)), expanded(distinct(r, 4, 196, 196), 512), 1),
    "mesh_vertices": lambda r: GatherND(values(r, (1, 6890, 3)), r.integers(0, 6890, (1, 13776, 3, 1)), 1),
    "keypoint_offsets_s8": lambda r: GatherND(
        values(r, (1, 96, 96, 34), "int8"), points(r, (1, 96, 96), 5000) - np.array([0, 96, 96])
    ),
    # Pooling the nodes of a batch of molecules, which arrive graph by graph.
    "graph_pool_sorted": lambda r: scatter_elements(
        r, values(r, (256, 300)), expanded(np.sort(r.integers(0, 256, 6500)), 300), 0, "add"
    ),
    # The largest attention logit of each node and head, before a softmax over its edges.
    "edge_softmax_max": lambda r: scatter_elements(
        r, values(r, (20000, 8)), expanded(skewed(r, 20000, (100_000,)), 8).astype(np.int32), 0, "max"
    ),
    # Nucleus sampling puts sorted logits back in the vocabulary's order.
    "unsort_logits_f16": lambda r: scatter_elements(
        r, values(r, (1, 50257), "float16"), distinct(r, 1, 50257, 50257), 1
    ),
    # A pointer network adds attention weights to the words of the source.
    "copy_attention": lambda r: scatter_elements(r, values(r, (16, 32000)), skewed(r, 32000, (16, 400)), 1, "add"),
    "sparse_to_dense_s8": lambda r: scatter_nd(
        r, values(r, (10, 100, 88, 16), "int8"), voxels(r, (10, 100, 88), 16000)
    ),
    # The faces of a mesh add their normals to their vertices.
    "vertex_normals": lambda r: scatter_nd(r, values(r, (6890, 3)), r.integers(-6890, 6890, (41328, 1)), "add"),
    "beam_candidates_f16": lambda r: TopK(values(r, (1, 5 * 51865), "float16"), k=10),
    "classifier_top5_u8": lambda r: TopK(values(r, (64, 1001), "uint8"), k=5),
    # The two likeliest classes of each pixel, with channels outermost.
    "segment_classes": lambda r: TopK(values(r, (1, 21, 128, 128)), k=2, axis=1),
    "region_proposals": lambda r: TopK(values(r, (2, 182400)), k=2000),
    "vector_search": lambda r: TopK(values(r, (16, 50000)), k=100, smallest=True),
}
