"""Kata 19: longest match.

Here there are no merges, only a vocab. This is how WordPiece encodes, and it is often asked as a
question of its own.
"""

from collections.abc import Mapping
from typing import Any

# A trie node maps each next character to a node, and "" to the id of a token that ends here.
_Node = dict[str, Any]


def encode(text: str, vocab: Mapping[str, int]) -> list[int]:
    """Return ids by taking, from left to right, the longest token that starts at each place.

    - A character that starts no token gives -1, and matching goes on after it.
    - A token is 1 to 32 characters long, and its prefixes need not be tokens.

    Speed is graded, on a few hundred thousand characters with tens of thousands of tokens, and on
    long runs such as "aaaa…".

    >>> encode("abcabx", {"a": 0, "abc": 1, "b": 2})
    [1, 0, 2, -1]
    """
    root = _trie(vocab)
    ids = []
    start = 0
    while start < len(text):
        node, best, end = root, -1, start + 1
        for place in range(start, len(text)):
            if text[place] not in node:
                break
            node = node[text[place]]
            if "" in node:
                best, end = node[""], place + 1
        ids.append(best)
        start = end
    return ids


def _trie(vocab: Mapping[str, int]) -> _Node:
    root: _Node = {}
    for token, token_id in vocab.items():
        node = root
        for char in token:
            node = node.setdefault(char, {})
        node[""] = token_id
    return root
