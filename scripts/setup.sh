#!/bin/sh
# Create or refresh .venv, with the extra named by $1. Does nothing when it is up to date.
#
# A stamp is written only after an install has finished, so an interrupted one is done again. It
# holds the folder's path too, because a virtual environment does not survive a move.
set -eu

extra=${1:-dev}
wanted="$(cksum < pyproject.toml) $(pwd -P)"

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

is_installed() {
    [ -x .venv/bin/python ] && [ -x .venv/bin/bpekata ] &&
        [ "$(cat ".venv/installed-$1" 2>/dev/null)" = "$wanted" ]
}

find_python() {
    for python in "$@"; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
            return
        fi
    done
    fail "bpekata needs Python 3.10 or newer. $1 is: $("$1" --version 2>&1 || true)" \
        "Install a newer one (https://www.python.org/downloads/), or name it:" \
        "  make test PYTHON=/path/to/python3"
}

create() {
    if [ -n "${PYTHON:-}" ]; then
        find_python "$PYTHON"
    else
        find_python python3 python3.14 python3.13 python3.12 python3.11 python3.10 python
    fi
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python lacks the venv module. On Debian or Ubuntu, install it with:" \
            "  sudo apt install python3-venv"
    echo "Setting up .venv with $("$python" --version). This happens once, and needs the network." >&2
    rm -rf .venv
    "$python" -m venv .venv >&2 ||
        fail "$python could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv"
}

install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --retries 2 \
        --editable ".[$1]" > .venv/install.log 2>&1 ||
        fail "Installing the '$1' packages failed: $(grep . .venv/install.log | tail -n 1)" \
            "Check the network and run the same command again. The whole log is .venv/install.log."
    printf '%s\n' "$wanted" > ".venv/installed-$1"
}

if ! is_installed dev; then
    # A working environment is refreshed; anything else is built again.
    case "$(cat .venv/installed-dev 2>/dev/null)" in
        *" $(pwd -P)") .venv/bin/python -m pip --version > /dev/null 2>&1 || create ;;
        *) create ;;
    esac
    rm -f .venv/installed-*
    install dev
    .venv/bin/python -m compileall -q src solutions > /dev/null || true
fi
if ! is_installed "$extra"; then
    echo "Installing the '$extra' packages. This happens once." >&2
    install "$extra"
fi
