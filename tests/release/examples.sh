#!/usr/bin/env bash
# usage: examples.sh LIBRARY FOLDER
# Builds the examples of 1.0.0 in FOLDER, as they were released and on that release's headers, and runs them on LIBRARY.
# Each checks its own result.
set -euo pipefail
release=9252cbcbee3fe56e72e1daf4e0545dc21d5cff10
library=$1
folder=$2

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "Skipped: this copy of the source lacks the commit of 1.0.0."
    exit 77
fi
rm -rf "$folder"
mkdir -p "$folder"
git archive "$release" examples include | tar -x -C "$folder"
cd "$folder"

build() {
    local program=$1
    shift
    cc -O1 -Iinclude -o "$program" "$@" "$library" -Wl,-rpath,"$(dirname "$library"):$PWD" -lm -pthread
}

build liblimiter.so -shared -fPIC examples/plugin/limiter.c -lOpenCL
for source in examples/*.c examples/plugin/plugin_host.c; do
    program=$(basename "$source" .c)
    echo "== $program"
    build "$program" "$source" -L. -llimiter
    "./$program"
done
