#!/bin/bash
# Takes every measurement of docs/performance.md again, and rewrites its tables and chart. Arguments go to `time`.
set -euo pipefail
cd "$(dirname "$0")/../.."

results=docs/results
compare() { python3 -m utils.compare "$@"; }

compare time build/native/bin/sheaf "$@" --output $results/one_thread.json
compare time build/native/bin/sheaf "$@" --threads 2 --output $results/two_threads.json
SHEAF_ISA=avx2 compare time build/native/bin/sheaf "$@" --output $results/avx2.json
compare count build/armv8a/bin/sheaf --output $results/arm.json
compare report docs/performance.md $results/{one_thread,two_threads,avx2,arm}.json
