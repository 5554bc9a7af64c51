#!/usr/bin/env bash
# usage: python.sh LIBRARY [arguments of Python]
# Runs Python with the package clwire on that library, and with the tests' modules. The first run installs
# requirements.txt, or else the file in CLWIRE_TEST_REQUIREMENTS, into a virtual environment in the user's cache folder.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
CLWIRE_LIBRARY=$(realpath "$1")
export CLWIRE_LIBRARY PYTHONPATH=$tests/../bindings/python:$tests/numpy:$tests/python:$tests/vendors
shift

requirements=${CLWIRE_TEST_REQUIREMENTS:-$tests/requirements.txt}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/clwire-tests
venv=$cache/python-$({ python3 --version && cat "$tests/requirements.txt" "$requirements"; } | sha256sum | cut -c1-12)
mkdir -p "$cache"
(
    flock 9
    if [ ! -e "$venv/complete" ]; then
        python3 -m venv --clear "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$requirements"
        touch "$venv/complete"
    fi
) 9>"$venv.lock" >&2
exec "$venv/bin/python" -B "$@"
