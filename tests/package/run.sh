#!/usr/bin/env bash
# run.sh BUILD CASE: an outside C project gets clwire in each of the ways that docs/install.md gives.
set -euo pipefail
build=$1 case=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

configure_consumer() { cmake -S tests/package/consumer -B "$scratch/build" -G Ninja "$@" >/dev/null; }
run_consumer() { cmake --build "$scratch/build" && "$scratch/build/consumer"; }

if [ "$case" = installed ]; then
    cpack --config "$build/CPackConfig.cmake" -B "$scratch/cpack" >/dev/null
    prefix=$scratch/prefix
    mkdir "$prefix"
    tar -xf "$scratch"/cpack/clwire-*.tar.gz -C "$prefix" --strip-components=1
    "$prefix/bin/clwire" devices
    configure_consumer -DCMAKE_PREFIX_PATH="$prefix"
    run_consumer

    libraries=$(dirname "$(find "$prefix" -name libclwire.so.1)")
    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs clwire)
    cc -std=c89 -pedantic-errors -Wall -Werror tests/package/consumer/consumer.c "${flags[@]}" -o "$scratch/consumer"
    LD_LIBRARY_PATH=$libraries "$scratch/consumer"

    # The plug-in, with the manual's lines in place of its own.
    cp -r examples/plugin "$scratch"
    {
        printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(plugin C)'
        awk '/^```/ { inside = /cmake/; next } inside' docs/plugins.md
    } >"$scratch/plugin/CMakeLists.txt"
    cmake -S "$scratch/plugin" -B "$scratch/plugin/build" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build "$scratch/plugin/build" --target limiter
else
    tests/package/snapshot.sh "$scratch/clwire.git"
    configure_consumer -DCLWIRE_URL="file://$scratch/clwire.git"
    if [ "$case" = fetched ]; then run_consumer; else cmake --build "$scratch/build" -- -n consumer >/dev/null; fi
fi
