"""Kata 12: bytes as the base tokens.

Start from the bytes of the text's UTF-8, and no character is ever unseen. Ids 0 to 255 are the
bytes, and merge i has the id 256 + i. A text that UTF-8 cannot hold, because it has a lone
surrogate, raises ValueError in `train` and in `encode`.

Texts reach 2,000 characters, with up to 300 merges.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

BytePair = tuple[bytes, bytes]

_BYTES = [bytes([byte]) for byte in range(256)]


def train(text: str, vocab_size: int) -> list[BytePair]:
    r"""Return the merges that bring the vocab to `vocab_size`, or fewer if no pair is left.

    - The rules are kata 4's, with a threshold of 1. A tie goes to the smallest (left, right),
      compared as bytes, and never as ids.
    - A `vocab_size` below 256 raises ValueError.

    >>> train("éé!", 257)
    [(b'\xc3', b'\xa9')]
    """
    if vocab_size < 256:
        raise ValueError(f"the bytes alone need a vocab of 256, not {vocab_size}")
    tokens = [_BYTES[byte] for byte in text.encode()]
    merges: list[BytePair] = []
    while 256 + len(merges) < vocab_size and (counts := Counter(pairwise(tokens))):
        merges.append(min(counts, key=lambda pair: (-counts[pair], pair)))
        tokens = _merge(tokens, merges[-1])
    return merges


def encode(text: str, merges: Sequence[BytePair]) -> list[int]:
    """Return the ids of `text`, after the merges in the order learned, each from left to right.

    >>> encode("abé", [(b"a", b"b")])
    [256, 195, 169]
    """
    tokens = [_BYTES[byte] for byte in text.encode()]
    for pair in merges:
        tokens = _merge(tokens, pair)
    ids = {token: token_id for token_id, token in enumerate(_vocab(merges))}
    return [ids[token] for token in tokens]


def decode(ids: Sequence[int], merges: Sequence[BytePair]) -> str:
    """Return the text that `ids` stand for.

    - A model can emit any ids, so broken UTF-8 becomes U+FFFD, as with `errors="replace"`.
    - An id that no token has, any negative one included, raises ValueError.

    >>> decode([256, 195, 169], [(b"a", b"b")])
    'abé'
    """
    vocab = _vocab(merges)
    for token_id in ids:
        if not 0 <= token_id < len(vocab):
            raise ValueError(f"no token has the id {token_id}")
    # A token may hold part of a character, so the bytes are joined before they are decoded.
    return b"".join(vocab[token_id] for token_id in ids).decode(errors="replace")


def _vocab(merges: Sequence[BytePair]) -> list[bytes]:
    return _BYTES + [left + right for left, right in merges]


def _merge(tokens: Sequence[bytes], pair: BytePair) -> list[bytes]:
    merged = []
    i = 0
    while i < len(tokens):
        if i + 1 < len(tokens) and (tokens[i], tokens[i + 1]) == pair:
            merged.append(tokens[i] + tokens[i + 1])
            i += 2
        else:
            merged.append(tokens[i])
            i += 1
    return merged
