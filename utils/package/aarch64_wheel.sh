#!/bin/bash
# Cross-compiles the Python package for Debian's own Python on aarch64, into build/wheels. Arguments go to pip.
set -euo pipefail
cd "$(dirname "$0")/../.."
utils/install_packages.sh wheel

python=build/wheel-tools/bin/python
/usr/bin/python3 -m venv build/wheel-tools
# Debian's Python.h serves each architecture that is installed, so only the names need telling.
# Not through _PYTHON_HOST_PLATFORM, with which pip would fetch its build tools for aarch64 too.
version=$($python -c 'import sysconfig; print(sysconfig.get_config_var("py_version_nodot"))')
export CXX=aarch64-linux-gnu-g++ SETUPTOOLS_EXT_SUFFIX=.cpython-$version-aarch64-linux-gnu.so
$python -m pip wheel --no-deps --wheel-dir build/wheels . "$@" \
    --config-settings=wheel.tags="cp$version-cp$version-linux_aarch64"
