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
    if command -v apt-get >/dev/null; then
        local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        local names
        read -ra names <<<"$2"
        local install=("${apt[@]}" install --yes --no-install-recommends "${names[@]}")
        announce "$1" "${apt[*]} update" "${install[*]}" || return
        "${apt[@]}" update
        "${install[@]}"
    elif command -v brew >/dev/null; then
        announce "$1" "brew install $3" || return
        brew install "$3"
    else
        echo "install: found neither apt-get nor brew; please install $2" >&2
        return 1
    fi
}

# Usage: announce PROGRAM COMMAND...
# Says that the commands will install the program. At a terminal, it fails unless the user agrees.
announce() {
    # Standard input may be judge input, so this asks the terminal itself, as sudo does. Some CI
    # services have a terminal at which nobody sits, and they set CI.
    if [[ -n ${CI-} ]] || ! (: </dev/tty) 2>/dev/null; then
        echo "install: $1 is missing, so it is being installed" >&2
        return
    fi
    {
        echo "$1 is missing. This would install it:"
        printf '  %s\n' "${@:2}"
        printf 'Do that now? [y/N] '
    } >/dev/tty
    local answer
    read -r answer </dev/tty || answer=no
    if [[ $answer != [yY]* ]]; then
        echo "install: $1 was not installed; install it yourself, and try again" >&2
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
