"""The library words its messages for C++. This puts them in the terms of the package."""

import re

_OPERATORS = {
    "Gather": "gather",
    "GatherElements": "gather_elements",
    "GatherND": "gather_nd",
    "ScatterSlices": "scatter_slices",
    "ScatterElements": "scatter_elements",
    "ScatterND": "scatter_nd",
    "TopK": "top_k",
    "GatherDequantize": "gather_dequantize",
    "GatherReduce": "gather_reduce",
}
_WORDS = {
    "src": "data",
    "table": "data",
    "dst": "out",
    "null": "None",
    "a tensor": "an array",
    "function": "reduction",
    "output_type": "dtype",
    "segment ids": "segments",
    "the count of segments": "segment_count",
    "winners are asked for": "return_indices is set",
    "have them": "have such indices",
    "BFLOAT16": "bfloat16",
    **{
        f"{letter}{bits}": f"{kind}{bits}"
        for letter, kind in (("U", "uint"), ("S", "int"), ("F", "float"))
        for bits in (8, 16, 32, 64)
    },
    **{name: repr(name.lower()) for name in ("Update", "Add", "Sub", "Max", "Min", "Mul", "Mean")},
}


def reword(message: str) -> str:
    """Leaves a message that names no operator as it is: that one comes from the package, and may quote the caller."""
    operator, _, text = message.partition(": ")
    if operator not in _OPERATORS:
        return message
    text = re.sub(rf"\b({'|'.join(_WORDS)})\b", lambda word: _WORDS[word[0]], text)
    text = re.sub(r"^(offset .*? of) segments", r"\1 offsets", text)
    return f"{_OPERATORS[operator]}: {text}"
