"""Find the distinct chunks of a text, without a Python object for each occurrence."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from bpekata.tokenizer.characters import Array
from bpekata.tokenizer.index import Index
from bpekata.tokenizer.splitting import chunk_sizes

# Each chunk gets an 8-byte key. A chunk of up to 7 bytes is stored in the key, followed by its size
# in the last byte. A longer chunk's key is a serial number, so its last byte is 0.
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(8)], "<i8")


def distinct(pieces: Sequence[str | bytes], pattern: str) -> tuple[list[bytes], Array]:
    """Return the distinct chunks, and for each chunk in turn its index among them.

    A piece of type bytes is not split: it is one chunk.

    >>> chunks, order = distinct(["b a a", b"whole"], r"\\w")
    >>> [chunks[i] for i in order], len(chunks)
    ([b'b', b' ', b'a', b' ', b'a', b'whole'], 4)
    """
    keys, long = _keys(pieces, pattern)
    found, _ = np.unique(keys, return_counts=True)
    return _chunks_of(found, long), Index(found).find(keys)


def count_chunks(pattern: str, stretches: Sequence[str]) -> dict[bytes, int]:
    """Return how often each chunk occurs."""
    keys, long = _keys(stretches, pattern)
    found, counts = np.unique(keys, return_counts=True)
    return dict(zip(_chunks_of(found, long), counts.tolist(), strict=True))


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
    eights = np.ndarray(
        len(data) - 7, "<i8", data, strides=1
    )  # the 8 bytes that start at each offset
    keys = eights[starts] & _MASKS.take(sizes, mode="clip") | sizes << 56

    numbers = defaultdict[bytes, int](count().__next__)
    long = (sizes >= len(_MASKS)).nonzero()[0]
    spans = zip(starts.take(long).tolist(), ends.take(long).tolist(), strict=True)
    keys[long] = [numbers[data[start:end]] for start, end in spans]
    return keys, list(numbers)


def _chunks_of(keys: Array, long: list[bytes]) -> list[bytes]:
    """Turn sorted keys back into chunks. The keys of the long chunks sort first."""
    data = keys[len(long) :].astype("<i8").tobytes()
    return long + [data[i : i + data[i + 7]] for i in range(0, len(data), 8)]
