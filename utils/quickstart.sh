#!/bin/bash
# From a bare system to a running example, or to passing tests. More arguments, such as verbose=1, go to scons.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
    example)
        utils/install_packages.sh build
        scons -Q build/native/examples/first_gather "${@:2}"
        build/native/examples/first_gather
        ;;
    test)
        utils/install_packages.sh build test
        scons -Q validation sheaf "${@:2}"
        build/native/bin/sheaf_validation
        # Debian's packages serve Debian's own Python, which need not be the first on the path.
        [[ ! -f /etc/debian_version ]] || PATH=/usr/bin:$PATH
        python3 -m pytest -q tests/command
        ;;
    *)
        echo "Usage: $0 example|test [scons options]" >&2
        exit 2
        ;;
esac
