"""Measures GatherDequantize and GatherReduce."""
