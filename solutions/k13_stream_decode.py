"""Kata 13: decode as the ids arrive.

A chat window shows each token as the model emits it, but a token may end half-way through a
character.

There are up to 3,000 ids.
"""

import codecs
from collections.abc import Iterable, Iterator, Mapping


def decode_stream(ids: Iterable[int], vocab: Mapping[int, bytes]) -> Iterator[str]:
    r"""Yield the text of `ids` piece by piece, and never half a character.

    - Be lazy, for `ids` may be endless: yield every finished character before reading another id.
    - Joined, the pieces equal all the bytes decoded at once with `errors="replace"`. So broken
      UTF-8 gives U+FFFD, and so does a character that is cut off by the end.
    - An id that is not in `vocab` raises ValueError, when it is reached.

    >>> list(decode_stream([0, 1], {0: b"caf\xc3", 1: b"\xa9!"}))
    ['caf', 'é!']
    """
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    for token_id in ids:
        if token_id not in vocab:
            raise ValueError(f"no token has the id {token_id}")
        if piece := decoder.decode(vocab[token_id]):
            yield piece
    if rest := decoder.decode(b"", final=True):
        yield rest
