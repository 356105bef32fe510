"""Compares the `sheaf` command with ONNX Runtime, PyTorch and NumPy. Shapes and axes here are row-major."""
