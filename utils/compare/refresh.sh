#!/bin/bash
# Takes every measurement of docs/performance.md again, and rewrites its tables, its chart and the README's headline.
# Arguments name model workloads, for a short trial. PYTHON names an interpreter that already has the peers.
set -euo pipefail
cd "$(dirname "$0")/../.."

utils/install_packages.sh build cross
scons -Qs sheaf
scons -Qs arch=armv8a sheaf
if [[ ! -v PYTHON ]]; then
    PYTHON=build/peers/bin/python
    [[ -x $PYTHON ]] || micromamba create -qy -p "$PWD/build/peers" --override-channels -c conda-forge \
        python=3.11 numpy onnx=1.22 'onnxruntime>=1.26=*cpu*' 'pytorch-cpu>=2.12'
fi

compare() { "$PYTHON" -m utils.compare "$@"; }
compare count build/armv8a/bin/sheaf "$@" --output build/compare/counts.json
compare time build/native/bin/sheaf "$@" --threads 1 2 --also-isa avx2 --output build/compare/times.json
compare report docs/performance.md build/compare/{times,counts}.json --readme README.md
