"""Kata 19: longest match.

Here there are no merges, only a vocab. This is how WordPiece encodes, and it is often asked as a
question of its own.
"""

from collections.abc import Mapping


def encode(text: str, vocab: Mapping[str, int]) -> list[int]:
    """Return ids by taking, from left to right, the longest token that starts at each place.

    - A character that starts no token gives -1, and matching goes on after it.
    - A token is 1 to 32 characters long, and its prefixes need not be tokens.

    Speed is graded, on a few hundred thousand characters with tens of thousands of tokens, and on
    long runs such as "aaaa…".

    >>> encode("abcabx", {"a": 0, "abc": 1, "b": 2})
    [1, 0, 2, -1]
    """
    raise NotImplementedError
