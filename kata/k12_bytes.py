"""Kata 12: bytes as the base tokens.

Start from the bytes of the text's UTF-8, and no character is ever unseen. Ids 0 to 255 are the
bytes, and merge i has the id 256 + i. A text that UTF-8 cannot hold, because it has a lone
surrogate, raises ValueError in `train` and in `encode`.

Texts reach 2,000 characters, with up to 300 merges.
"""

from collections.abc import Sequence

BytePair = tuple[bytes, bytes]


def train(text: str, vocab_size: int) -> list[BytePair]:
    r"""Return the merges that bring the vocab to `vocab_size`, or fewer if no pair is left.

    - The rules are kata 4's, with a threshold of 1. A tie goes to the smallest (left, right),
      compared as bytes, and never as ids.
    - A `vocab_size` below 256 raises ValueError.

    >>> train("éé!", 257)
    [(b'\xc3', b'\xa9')]
    """
    raise NotImplementedError


def encode(text: str, merges: Sequence[BytePair]) -> list[int]:
    """Return the ids of `text`, after the merges in the order learned, each from left to right.

    >>> encode("abé", [(b"a", b"b")])
    [256, 195, 169]
    """
    raise NotImplementedError


def decode(ids: Sequence[int], merges: Sequence[BytePair]) -> str:
    """Return the text that `ids` stand for.

    - A model can emit any ids, so broken UTF-8 becomes U+FFFD, as with `errors="replace"`.
    - An id that no token has, any negative one included, raises ValueError.

    >>> decode([256, 195, 169], [(b"a", b"b")])
    'abé'
    """
    raise NotImplementedError
