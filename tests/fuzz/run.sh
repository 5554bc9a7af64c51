#!/usr/bin/env bash
# run.sh BUILD SECONDS: fuzzes the formula language under AddressSanitizer and UBSan. The folders that handle a formula's
# text are compiled again with clang; the rest of the library is taken from the build, which has one unit for each folder.
set -euo pipefail
units=$1/src/CMakeFiles/clwire_objects.dir/Unity work=$1/fuzz
mkdir -p "$work/corpus" "$work/objects"
split -l 1 tests/fuzz/seeds.txt "$work/corpus/seed-"

flags=(-std=c++17 -O0 -g1 "-fsanitize=address,undefined,float-cast-overflow" -fno-sanitize-recover=all
    -Iinclude -Isrc -I"$1/src" -DCL_TARGET_OPENCL_VERSION=120)
cp "$units"/*.o "$work/objects"
for folder in syntax language builtins graph time primitives passes formula codegen core; do
    unit=unity_${folder}_cxx.cxx
    clang++ "${flags[@]}" -fsanitize=fuzzer-no-link -c "$units/$unit" -o "$work/objects/$unit.o"
done
clang++ "${flags[@]}" -fsanitize=fuzzer tests/fuzz/formula.cpp "$work"/objects/unity_*.o \
    -lOpenCL -lclFFT -lclblast -lfmt -o "$work/formula"

grep -ohE '[a-z_0-9]{3,}' docs/formulas.md docs/functions.md | sort -u | sed 's/.*/"&"/' >"$work/words"
"$work/formula" -dict="$work/words" -max_len=400 -timeout=60 -max_total_time="$2" -artifact_prefix="$work/" \
    -verbosity=0 -print_final_stats=1 "$work/corpus"
