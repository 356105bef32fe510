"""Saves the token embeddings of a GGUF model as a packed table, and prints its format: gguf_table.py MODEL TABLE.npy"""

import sys

import numpy as np
from gguf import GGUFReader

model, output = sys.argv[1:]
tensor = {tensor.name: tensor for tensor in GGUFReader(model).tensors}["token_embd.weight"]
np.save(output, tensor.data)  # For a quantized type, uint8 with one packed row to a row.
print(tensor.tensor_type.name.lower())
