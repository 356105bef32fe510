#!/bin/bash
# Fuzzes the .npy reader for the given number of seconds (600 by default). Findings go to build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
utils/install_packages.sh test clang
mkdir -p build/fuzz/corpus

clang++-19 -std=c++17 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -I. tests/fuzz/npy.cpp utils/sheaf/npy/*.cpp -o build/fuzz/npy

/usr/bin/python3 - <<'PYTHON'
import numpy as np

arrays = [np.float16(1), np.zeros((0, 3), bool), np.arange(24, dtype=">i4").reshape(2, 3, 4).T]
for major, array in enumerate(arrays, 1):
    with open(f"build/fuzz/corpus/version{major}.npy", "wb") as file:
        np.lib.format.write_array(file, np.asarray(array), (major, 0))
PYTHON

build/fuzz/npy -max_total_time="${1:-600}" -timeout=5 -malloc_limit_mb=16 -max_len=1024 \
    -artifact_prefix=build/fuzz/ build/fuzz/corpus
