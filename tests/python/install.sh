#!/usr/bin/env bash
# install.sh wheel BUILD, or install.sh git: installs the package in a new environment, and uses it outside the checkout.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
pip=("$scratch/venv/bin/pip" --quiet --disable-pip-version-check)

if [ "$1" = wheel ]; then
    "${pip[@]}" wheel --no-deps --wheel-dir "$scratch" . \
        --config-settings={cmake.source-dir=bindings/python,cmake.define.CLWIRE_BUILT="$2"}
    "${pip[@]}" install "$scratch"/clwire-*-py3-none-linux_*.whl
else
    tests/package/snapshot.sh "$scratch/clwire.git"
    "${pip[@]}" install "git+file://$scratch/clwire.git"
fi

cd "$scratch"
venv/bin/python -c 'import clwire; assert clwire.evaluate("abs(rfft(x))", x=[1, 1]).tolist() == [2, 0]'
venv/bin/clwire functions fft | grep 'fft(a'
package=$(echo venv/lib/*/site-packages/clwire)
ls "$package"/{py.typed,functions.pyi,native/licenses/libclfft2.txt}
for file in clwire libclwire.so.1; do
    if ldd "$package/native/$file" | grep '=>' | grep -vE "$package/native/|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so"; then
        echo "$file takes those from outside the package" && exit 1
    fi
done
