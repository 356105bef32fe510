#!/bin/bash
# Cross-compiles the Python package for Debian's own Python on aarch64, into build/wheels. Arguments go to pip.
set -euo pipefail
cd "$(dirname "$0")/../.."
utils/install_packages.sh wheel

python=build/wheel-tools/bin/python
/usr/bin/python3 -m venv build/wheel-tools
# Debian's Python.h serves each architecture that is installed, so only the names need telling.
tag=$($python -c 'import sys; print(sys.implementation.cache_tag)')
export CXX=aarch64-linux-gnu-g++ _PYTHON_HOST_PLATFORM=linux-aarch64 SETUPTOOLS_EXT_SUFFIX=.$tag-aarch64-linux-gnu.so
$python -m pip wheel --no-deps --wheel-dir build/wheels . "$@"
