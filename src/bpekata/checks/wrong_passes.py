"""Fast tokenizers that differ from one pass for each id, in the ways that have names."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from bpekata.checks.arguments import byte_alphabet
from bpekata.checks.known_mistakes import KnownMistakes


def _by_lowest_id(data: bytes, alphabet: Sequence[bytes], mistake: str) -> list[int]:
    tokens, current = [bytes([byte]) for byte in data], 0
    direction = -1 if mistake == "merge-right-to-left" else 1
    while True:
        pairs = [
            (alphabet.index(left + right), direction * i)
            for i, (left, right) in enumerate(pairwise(tokens))
            if left + right in alphabet
        ]
        if mistake != "finished-pass-returns":
            pairs = [pair for pair in pairs if pair[0] >= current]
        if not pairs:
            return [alphabet.index(token) for token in tokens]
        current, position = min(pairs)
        tokens[abs(position) : abs(position) + 2] = [alphabet[current]]


def _by_one_split(data: bytes, alphabet: Sequence[bytes], which: int) -> list[int]:
    tokens = [bytes([byte]) for byte in data]
    for new_id, token in enumerate(alphabet[256:], 256):
        splits = [[token[:i], token[i:]] for i in range(1, len(token))]
        known = [split for split in splits if set(split) <= set(alphabet[:new_id])]
        for i in range(len(tokens)):
            if known and tokens[i : i + 2] == known[which]:
                tokens[i : i + 2] = [token]
    return [alphabet.index(token) for token in tokens]


def _by_longest_match(data: bytes, alphabet: Sequence[bytes]) -> list[int]:
    ids = []
    while data:
        token = max(filter(data.startswith, alphabet), key=len)
        ids.append(alphabet.index(token))
        data = data[len(token) :]
    return ids


TOKENIZE = KnownMistakes(
    "tokenize",
    [
        (b"abc", byte_alphabet(b"abc", b"ab")),
        (b"abc", byte_alphabet(b"bc", b"ab", b"abc")),
        (b"abc", byte_alphabet(b"ab", b"bc", b"abc")),
        (b"abc", byte_alphabet(b"bc", b"ab")),
        (b"aaaaa", byte_alphabet(b"aa")),
    ],
    [
        ("finished-pass-returns", partial(_by_lowest_id, mistake="finished-pass-returns")),
        ("merge-right-to-left", partial(_by_lowest_id, mistake="merge-right-to-left")),
        ("one-split-only", partial(_by_one_split, which=0)),
        ("one-split-only", partial(_by_one_split, which=-1)),
        ("encode-longest-match", _by_longest_match),
    ],
)
