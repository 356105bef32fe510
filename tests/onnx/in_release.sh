#!/bin/bash
# Runs the tests of libsheaf_onnxruntime.so with these pip requirements in place of the installed packages:
#     tests/onnx/in_release.sh onnxruntime==1.20.1
set -euo pipefail
cd "$(dirname "$0")/../.."

packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
python -m pip install --quiet --no-compile --no-deps --target "$packages" "$@"
PYTHONPATH=$packages python -m pytest -q --tb=short tests/onnx/test_runtime_*.py tests/onnx/test_random_graphs.py
