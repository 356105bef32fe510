"""A lookup, a choice and a write to a cache, as in one step of a language model."""

import numpy as np
import sheaf

table = np.arange(12, dtype=np.float32).reshape(4, 3)
rows = sheaf.gather(table, [3, 0])
values, indices = sheaf.top_k(rows, 2)
print(values.tolist())  # [[11.0, 10.0], [2.0, 1.0]]

cache = np.zeros((2, 8, 3), np.float32)
sheaf.scatter_slices(cache, [5], rows[:, None], axis=1, out=cache)  # cache[:, [5]] = ..., in place
print(cache[:, 5].tolist())  # [[9.0, 10.0, 11.0], [0.0, 1.0, 2.0]]

bags = sheaf.gather_reduce(table, [0, 2, 3], offsets=[0, 2, 3], reduction="mean")
print(bags.tolist())  # [[3.0, 4.0, 5.0], [9.0, 10.0, 11.0]]
