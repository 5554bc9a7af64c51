#!/usr/bin/env bash
# complete.sh LAYER LIBRARY: the layer must have every OpenCL function that the library, clFFT or CLBlast calls.
set -euo pipefail
functions() { nm --dynamic "$@" | grep -oE ' cl[A-Z][A-Za-z]+' | sort -u; }

mapfile -t dependencies < <(ldd "$2" | grep -oE '/\S*lib(clFFT|clblast)\S*')
called=$(functions --undefined-only "$2" "${dependencies[@]}")
missing=$(comm -23 <(echo "$called") <(functions --defined-only "$1"))
[ -z "$missing" ] || { echo "tests/layer/entry_points.cpp lacks:$missing" && exit 1; }
