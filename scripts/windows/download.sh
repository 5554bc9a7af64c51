# Getting the archives that sources.txt pins, through apt.
# shellcheck shell=bash
source scripts/private_apt.sh

# Prints the path of this source's archive, which is downloaded to the folder unless it is there.
source_archive() {
    local name=$1 folder=$2 version release file hash apt
    read -r _ version release file hash < <(grep "^$name " scripts/windows/sources.txt)
    if [ ! -f "$folder/$file" ]; then
        apt=$folder/apt-$release
        # The pinned hash vouches for the archive, so the release's key need not be on this machine.
        prepare_apt "$apt" "deb-src [trusted=yes]" "$release"
        (cd "$apt" && private_apt "$apt" source --download-only --tar-only "$name=$version" >&2)
        mv "$apt/$file" "$folder"
    fi
    if ! echo "$hash $folder/$file" | sha256sum --check --status; then
        echo "$folder/$file does not have the SHA-256 in scripts/windows/sources.txt. Delete it and try again." >&2
        return 1
    fi
    echo "$folder/$file"
}
