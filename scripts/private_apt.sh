# Getting files of any Debian release through apt, without changing the machine's own packages or lists.
# shellcheck shell=bash

private_apt() {
    local folder=$1
    shift
    apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)" \
        -o Debug::NoLocking=1 "$@"
}

# prepare_apt FOLDER "deb [OPTIONS]" RELEASE: fetches its lists, from the machine's Debian mirror if it has one.
prepare_apt() {
    local folder=$1 kind=$2 release=$3 mirror
    # shellcheck disable=SC2016 # apt expands this
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$folder"/{lists,archives}/partial
    echo "$kind ${mirror:-http://deb.debian.org/debian} $release main" >"$folder/sources.list"
    private_apt "$folder" update >&2
}

# unpack_packages RELEASE FOLDER PACKAGE...: unpacks these there, with all that they need and the machine lacks.
unpack_packages() {
    local release=$1 folder=$2 archive
    shift 2
    [ "$(cat "$folder/installed.txt" 2>/dev/null)" != "$*" ] || return 0
    rm -rf "$folder"
    prepare_apt "$folder/apt" "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" "$release"
    private_apt "$folder/apt" install --download-only --reinstall --yes --no-install-recommends "$@" >&2
    for archive in "$folder"/apt/archives/*.deb; do dpkg -x "$archive" "$folder"; done
    rm -rf "$folder/apt"
    echo "$*" >"$folder/installed.txt"
}
