#!/bin/sh
# Write requirements.lock: the exact versions that CI installs, for every Python and system.
# It needs uv. Run it after a change to pyproject.toml; add --upgrade to move to newer versions.
set -eu
cd "$(dirname "$0")/.."

# CI installs uv too, so it is locked with the rest.
echo uv | uv pip compile --quiet --universal --python-version 3.10 --no-annotate \
    --custom-compile-command "sh scripts/lock.sh" --output-file requirements.lock \
    --extra dev --extra compare --extra plot --extra browser pyproject.toml - ${1+"$@"}
