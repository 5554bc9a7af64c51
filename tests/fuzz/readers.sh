#!/usr/bin/env bash
# readers.sh BUILD SECONDS: fuzzes the command's readers of files under AddressSanitizer and UBSan. No input may take
# much time or memory, whatever its header claims.
set -euo pipefail
work=$(realpath "$1")/fuzz-readers
mkdir -p "$work/corpus"
CLWIRE_TEST_REQUIREMENTS=$PWD/tests/cli/requirements.txt \
    tests/python.sh "$1/libclwire.so" tests/fuzz/reader_seeds.py "$work/corpus"

for source in src/cli/input/*.cpp src/cli/{samples,text}.cpp tests/fuzz/readers.cpp; do
    [ "$source" = src/cli/input/options.cpp ] || echo "#include \"$PWD/$source\""
done >"$work/unit.cpp"
clang++ -std=c++17 -O1 -g1 -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -Iinclude -Isrc/cli "$work/unit.cpp" -lfmt -lsndfile -o "$work/readers"

grep -ohE '"[A-Za-z_:*/]{3,30}"' src/cli/input/*.cpp | sort -u >"$work/words"
cd "$work"
head -c 96 /dev/zero >a.sigmf-data
./readers -dict=words -max_len=4096 -timeout=20 -malloc_limit_mb=64 -max_total_time="$2" -close_fd_mask=2 \
    -verbosity=0 -print_final_stats=1 corpus
