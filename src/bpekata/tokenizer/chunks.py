"""Find the distinct chunks of a text, without making an object of each one that occurs."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from bpekata.tokenizer.index import Index
from bpekata.tokenizer.splitting import Array, chunk_sizes

# Each chunk gets a key of eight bytes, whose last is its size. Up to seven bytes fit in the rest;
# a longer chunk has a serial number there, and a size of 0.
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(8)], "<i8")


def distinct(pieces: Sequence[str | bytes], pattern: str) -> tuple[list[bytes], Array]:
    """Return the distinct chunks, and for each chunk in turn its place among them.

    A piece that is bytes is a chunk as it is.

    >>> chunks, order = distinct(["b a a", b"whole"], r"\\w")
    >>> [chunks[place] for place in order], len(chunks)
    ([b'b', b' ', b'a', b' ', b'a', b'whole'], 4)
    """
    keys, long = _keys(pieces, pattern)
    found, _ = np.unique(keys, return_counts=True)
    return _spelled(found, long), Index(found).places(keys)


def count_chunks(pattern: str, stretches: Sequence[str]) -> dict[bytes, int]:
    """Return how often each chunk occurs."""
    keys, long = _keys(stretches, pattern)
    found, counts = np.unique(keys, return_counts=True)
    return dict(zip(_spelled(found, long), counts.tolist(), strict=True))


def _keys(pieces: Sequence[str | bytes], pattern: str) -> tuple[Array, list[bytes]]:
    """Return every chunk's key, and the long chunks in the order of their numbers."""
    parts: list[Array] = [np.empty(0, np.intp)]
    for piece in pieces:
        parts += chunk_sizes(piece, pattern) if isinstance(piece, str) else [[len(piece)]]
    sizes = np.concatenate(parts, dtype=np.int64)
    ends = sizes.cumsum()
    starts = ends - sizes
    data = b"".join(
        [*(each.encode() if isinstance(each, str) else each for each in pieces), bytes(8)]
    )
    eights = np.ndarray(len(data) - 7, "<i8", data, strides=1)  # one starts at every byte
    keys = eights[starts] & _MASKS.take(sizes, mode="clip") | sizes << 56

    numbers = defaultdict[bytes, int](count().__next__)
    long = (sizes >= len(_MASKS)).nonzero()[0]
    spans = zip(starts.take(long).tolist(), ends.take(long).tolist(), strict=True)
    keys[long] = [numbers[data[start:end]] for start, end in spans]
    return keys, list(numbers)


def _spelled(keys: Array, long: list[bytes]) -> list[bytes]:
    """Return the chunks of sorted keys, among which the long chunks' come first."""
    data = keys[len(long) :].astype("<i8").tobytes()
    return long + [data[i : i + data[i + 7]] for i in range(0, len(data), 8)]
