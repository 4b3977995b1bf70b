"""Kata 5: number the tokens, and encode.

Part 2 of the question begins here: a model reads ids, not strings. The merges you are given are
well formed: each side is a character or the result of an earlier merge, and no two merges spell
the same token. Neither function changes its arguments.

Texts reach 2,000 characters, with up to 1,100 merges and 2,100 tokens.
"""

from collections.abc import Mapping, Sequence

from .k03_merge_pair import merge_pair

Pair = tuple[str, str]


def build_vocab(text: str, merges: Sequence[Pair]) -> dict[str, int]:
    """Return the id of every token, given the training text and the merges learned from it.

    The distinct characters of `text` are numbered from 0 in sorted order. The merged tokens follow,
    in the order learned.

    >>> build_vocab("bababa", [("b", "a"), ("ba", "ba")])
    {'a': 0, 'b': 1, 'ba': 2, 'baba': 3}
    """
    tokens = sorted(set(text)) + [left + right for left, right in merges]
    return {token: token_id for token_id, token in enumerate(tokens)}


def encode(text: str, merges: Sequence[Pair], vocab: Mapping[str, int]) -> list[int]:
    """Return the ids of the tokens of `text`.

    - Start from single characters and apply the merges in the order learned, each one everywhere
      and from left to right, as in training.
    - Every character is kept as it is, spaces and newlines too. The text may be empty.
    - A character that is not in `vocab` raises ValueError.

    >>> merges = [("a", "b"), ("ab", "ab")]
    >>> encode("abababa", merges, {"a": 0, "b": 1, "ab": 2, "abab": 3})
    [3, 2, 0]
    """
    for char in text:
        if char not in vocab:
            raise ValueError(f"{char!r} was not in the training text")
    tokens = list(text)
    for pair in merges:
        tokens = merge_pair(tokens, pair)
    return [vocab[token] for token in tokens]
