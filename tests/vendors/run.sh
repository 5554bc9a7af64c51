#!/usr/bin/env bash
# run.sh amd|intel LIBRARY LAYER: unpacks Debian 12's compilers in the user's cache folder, and runs test_compilers.py.
set -euo pipefail
source scripts/private_apt.sh

export CLWIRE_TEST_COMPILERS=${XDG_CACHE_HOME:-$HOME/.cache}/clwire-tests/compilers
unpack_packages bookworm "$CLWIRE_TEST_COMPILERS" clang-15 libclang-common-15-dev rocm-device-libs intel-opencl-icd

CLWIRE_TEST_SOURCES=$(mktemp -d)
trap 'rm -rf "$CLWIRE_TEST_SOURCES"' EXIT
export CLWIRE_TEST_SOURCES CLWIRE_TEST_DEVICE=$1 CLWIRE_KNOWN_ANSWERS=never CLWIRE_CACHE_MB=0
LD_PRELOAD=$3:libOpenCL.so.1 tests/python.sh "$2" -m unittest test_compilers
