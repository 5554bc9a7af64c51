# Shared by the scripts: installing Debian or Ubuntu packages, and building. Source it from the repository's root.
# shellcheck shell=bash

# Installs those of the packages in scripts/packages/NAME.txt that are missing. A name that ends in ? is left out where
# there is no such package.
install_packages() {
    local name package missing=()
    for name in "$@"; do
        while read -r package; do
            if dpkg-query -W -f '${Status}' "${package%\?}" 2>/dev/null | grep -q 'ok installed'; then continue; fi
            if [[ $package = *\? ]]; then package="?exact-name(${package%\?})"; fi
            missing+=("$package")
        done < <(grep -v '^#' "scripts/packages/$name.txt")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Makes build/python, with the packages of scripts/packages/python.txt.
install_python_packages() {
    if cmp -s scripts/packages/python.txt build/python/installed.txt; then return; fi
    python3 -m venv --clear build/python
    build/python/bin/pip install --quiet --disable-pip-version-check --requirement scripts/packages/python.txt
    cp scripts/packages/python.txt build/python/installed.txt
}

# Configures build/release with these extra CMake arguments.
configure() {
    cmake --preset release --log-level=WARNING "$@" >/dev/null
}

# Builds build/release with its tests.
build_with_tests() {
    install_packages build test
    configure -DCLWIRE_TESTS=ON -DCLWIRE_WERROR=ON
    cmake --build --preset release
}
