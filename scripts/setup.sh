#!/bin/sh
# Create or refresh .venv, with the extras named as arguments. Does nothing if it is up to date.
#
# A stamp file is written only after an install has finished, so an interrupted one is repeated.
# The stamp includes the folder's path, because a virtual environment does not survive a move.
set -eu

wanted="$(cksum < pyproject.toml) $(pwd -P)"
installer="" # the Python whose pip installs, if it is not the one in .venv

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
    advice="Install a newer one from https://www.python.org/downloads/"
    if [ "$(uname 2>/dev/null)" = Darwin ]; then
        advice="The python3 that comes with a Mac may be too old. $advice or with: brew install python"
    fi
    fail "bpekata needs Python 3.10 or newer. $1 is: $("$1" --version 2>&1 || true)" \
        "$advice" \
        "Then run the same command again. If you have a newer one already, name it:" \
        "  make test PYTHON=/path/to/python3"
}

create() {
    if [ -n "${PYTHON:-}" ]; then
        find_python "$PYTHON"
    else
        find_python python3 python3.15 python3.14 python3.13 python3.12 python3.11 python3.10 python
    fi
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python lacks the venv module. On Debian or Ubuntu, install it with:" \
            "  sudo apt install python3-venv"
    echo "Setting up .venv with $("$python" --version). This happens once, and needs the network." >&2
    rm -rf .venv
    # venv takes seconds to add pip. A pip that has --python can fill .venv from outside instead.
    if "$python" -m pip --help 2>/dev/null | grep -q -e '--python '; then
        installer=$python
    fi
    "$python" -m venv ${installer:+--without-pip} .venv >&2 ||
        fail "$python could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv"
}

# Print pip's arguments for a target, one line for each run of pip. pip uses one core, so at the
# first set-up one run builds bpekata while another fetches its dependencies.
pip_runs() {
    if [ "$1" = . ]; then
        sed -n '/^dependencies/,/^]/s/^ *"\(.*\)",$/\1/p' pyproject.toml > .venv/dependencies.txt
        echo "--requirement .venv/dependencies.txt"
        echo "--no-deps pip --editable ."
    else
        echo "pip --editable $1"
    fi
}

# uv is much faster, but does not read pip's settings, so pip is tried if it fails.
# Neither compiles the packages: Python compiles the few modules that are used as it imports them.
install() {
    {
        uv pip install --quiet --python .venv/bin/python pip --editable "$2" ||
            pip_runs "$2" | xargs -L 1 -P 2 \
                "${installer:-.venv/bin/python}" -m pip ${installer:+--python .venv/bin/python} \
                install --quiet --disable-pip-version-check --retries 2 --no-compile
    } > .venv/install.log 2>&1 ||
        fail "Installing the $1 packages failed. $(grep ERROR .venv/install.log | tail -n 1)" \
            "Check the network and run the same command again. The whole log is .venv/install.log."
    printf '%s\n' "$wanted" > ".venv/installed-$1"
}

if ! is_installed basic; then
    # An environment that works is refreshed. Any other is built again.
    case "$(cat .venv/installed-* 2>/dev/null)" in
        *" $(pwd -P)") .venv/bin/python -m pip --version > /dev/null 2>&1 || create ;;
        *) create ;;
    esac
    rm -f .venv/installed-*
    install basic .
fi
# iCloud marks the install's .pth file as hidden, and Python then skips it. A link is not skipped.
if ! .venv/bin/python -c 'import bpekata' 2>/dev/null; then
    for packages in .venv/lib/python*/site-packages; do
        ln -sfn "$(pwd -P)/src/bpekata" "$packages/bpekata"
    done
fi
for extra do
    if ! is_installed "$extra"; then
        echo "Installing the $extra packages. This happens once." >&2
        install "$extra" ".[$extra]"
    fi
done
