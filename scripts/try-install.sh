#!/bin/sh
# Install $2 into a new environment in the folder $1, and use it there as a learner would.
set -eu

uv venv --quiet --python .venv/bin/python "$1/venv"
uv pip install --quiet --python "$1/venv" "$2"
PATH="$1/venv/bin:$PATH"
cd "$1"

bpekata init practice
cd practice
solutions=$(python -c 'import bpekata; print(bpekata.MATERIAL / "solutions")')
case $solutions in "$1"/*) ;; *) echo "bpekata came from $solutions" >&2; exit 1 ;; esac

cp "$solutions/k04_train.py" kata/
bpekata check 4
sed 's/threshold < 1/False/' "$solutions/k04_train.py" > wrong.py
bpekata check 4 --file wrong.py --json | grep -q threshold-not-checked

bpekata mock start --house > /dev/null
bpekata mock ask "who wins a tie?"
cp "$solutions/k07_tokenizer.py" mocks/*/tokenizer.py
bpekata mock submit > /dev/null
bpekata mock finish --json | grep -q '"passed": true'

bpekata pad 2>&1 | grep -qF "bpekata[pad]"

bpekata bench --seconds 4 --json | grep -q yours-k04
bpekata train kata/k22_code_review.py -o model.json --vocab-size 300
