# shellcheck shell=bash
# How the scripts that install tools get a package.

# What conda-forge gives lies here.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dungeon

# Usage: package PROGRAM DEBIAN_NAME HOMEBREW_NAME
package() {
    command -v "$1" >/dev/null || install_package "$@"
}

# The same, for a program that may be on the PATH and still not work.
install_package() {
    echo "install: $1 is missing, so it is being installed" >&2
    if command -v apt-get >/dev/null; then
        local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        "${apt[@]}" update
        # shellcheck disable=SC2086 # There may be several names.
        "${apt[@]}" install --yes --no-install-recommends $2
    elif command -v brew >/dev/null; then
        brew install "$3"
    else
        echo "install: found neither apt-get nor brew; please install $2" >&2
        return 1
    fi
}

# Usage: from_conda FOLDER PROGRAM PACKAGE...
from_conda() {
    [[ -x $cache/$1/bin/$2 ]] && return
    echo "install: $2 is missing, so it is being installed" >&2
    if ! command -v micromamba >/dev/null; then
        echo "install: please install micromamba, which can fetch $2" >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$cache/$1" --channel conda-forge "${@:3}"
}
