"""Numbering, encoding and decoding, written as the rules are worded."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair, Token, merge

UNKNOWN_ID = -1
UNKNOWN_CHAR = "\ufffd"


def build_vocab(text: str, merges: Sequence[Pair], rules: Rules = HOUSE) -> dict[str, int]:
    """Return the id of every token."""
    vocab: dict[str, int] = {}
    for char in sorted(text) if rules.ids == "sorted-chars" else text:
        vocab.setdefault(char, len(vocab))
    for left, right in merges:
        vocab.setdefault(left + right, len(vocab))
    return vocab


def replay(
    tokens: Sequence[Token], merges: Sequence[tuple[Token, Token]], rules: Rules = HOUSE
) -> list[Token]:
    """Return `tokens` after every merge, in the order learned."""
    for pair in merges:
        tokens = merge(tokens, pair, rules)
    return list(tokens)


def merge_repeatedly(
    pick: Callable[[list[Pair], Sequence[Pair]], Pair],
    merge: Callable[[Sequence[str], Pair], list[str]],
    text: str,
    merges: Sequence[Pair],
) -> list[str]:
    """Keep merging whichever of the learned pairs in the text `pick` takes."""
    tokens = list(text)
    for _ in text:  # The loop is bounded, because a wrong merge may not shorten the list.
        if present := [pair for pair in pairwise(tokens) if pair in merges]:
            tokens = merge(tokens, pick(present, merges))
    return tokens


def encode(
    text: str, merges: Sequence[Pair], vocab: Mapping[str, int], rules: Rules = HOUSE
) -> list[int]:
    """Return the ids of `text`."""
    ids = []
    for token in replay(list(text), merges, rules):
        if token in vocab:
            ids.append(vocab[token])
        elif rules.unknown == "replace":
            ids.append(UNKNOWN_ID)
        elif rules.unknown == "raise":
            raise ValueError(f"unseen character {token!r}")
    return ids


def decode(ids: Sequence[int], vocab: Mapping[str, int], rules: Rules = HOUSE) -> str:
    """Return the text of `ids`."""
    text = ""
    for wanted in ids:
        if found := [token for token, token_id in vocab.items() if token_id == wanted]:
            text += found[0]
        elif rules.unknown == "replace":
            text += UNKNOWN_CHAR
        elif rules.unknown == "raise":
            raise ValueError(f"unknown id {wanted}")
    return text
