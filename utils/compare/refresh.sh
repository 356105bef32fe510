#!/bin/bash
# Takes every measurement of docs/performance.md again, and rewrites its tables, its chart and the README's headline.
# Arguments name model workloads, for a short trial. PYTHON names an interpreter that already has the peers.
set -euo pipefail
cd "$(dirname "$0")/../.."

utils/install_packages.sh build cross
scons -Qs library sheaf new_shapes
scons -Qs arch=armv8a sheaf new_shapes
if [[ ! -v PYTHON ]]; then
    PYTHON=build/peers/bin/python
    [[ -x $PYTHON ]] || micromamba create -qy -p "$PWD/build/peers" --override-channels -c conda-forge \
        python=3.11 numpy onnx=1.22 'onnxruntime>=1.26=*cpu*' 'pytorch-cpu>=2.12'
fi

"$PYTHON" -m pip install -q --no-deps --upgrade --target build/python . \
    --config-settings=cmake.define.SHEAF_ARCHIVE=build/native/libsheaf.a

compare() { PYTHONPATH=build/python "$PYTHON" -m utils.compare "$@"; }
compare count build/armv8a/bin/sheaf "$@" --output build/compare/counts.json
compare shapes build/{native,armv8a}/bin/sheaf_new_shapes --output build/compare/shapes.json
compare time package "$@" --threads 1 2 --cold --rounds 3 --output build/compare/times.json
compare sweep --output build/compare/sweep.json
compare report docs/performance.md build/compare/{times,counts,sweep,shapes}.json --readme README.md
