#!/usr/bin/env bash
# snapshot.sh FOLDER: makes a bare repository of the library's files as they are now, committed or not.
set -euo pipefail
git init --quiet --bare --initial-branch=main "$1"
git=(git --git-dir="$1" --work-tree=. -c user.name=test -c user.email=test -c commit.gpgsign=false)
"${git[@]}" add CHANGELOG.md CMakeLists.txt LICENSE README.md bindings cl cmake include library pyproject.toml src
"${git[@]}" commit --quiet --message test
