"""Find the distinct chunks of a text, without a Python object for each occurrence.

A chunk is read as one or more 8-byte words: its bytes, then zeros, and its size in the last byte.
Chunks with the same number of words are compared in bulk, and only very long ones go in a dict.
"""

from collections.abc import Sequence

import numpy as np

from bpekata.tokenizer.characters import Array
from bpekata.tokenizer.index import HASH_MULTIPLIER
from bpekata.tokenizer.splitting import chunk_sizes
from bpekata.tokenizer.timed_split import Splitter

_WIDTHS = (1, 2, 4, 8)  # in words
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], "<u8")  # They keep `size` bytes.


def distinct(pieces: Sequence[str | bytes], pattern: str) -> tuple[list[bytes], Array]:
    """Return the distinct chunks, and for each chunk in turn its index among them.

    A piece of type bytes is not split: it is one chunk.

    >>> chunks, order = distinct(["b a a", b"whole"], r"\\w")
    >>> [chunks[i] for i in order], len(chunks)
    ([b'b', b' ', b'a', b' ', b'a', b'whole'], 4)
    """
    parts: list[Array] = [np.empty(0, np.intp)]
    splitter = Splitter()
    for piece in pieces:
        parts += chunk_sizes(piece, pattern, splitter) if isinstance(piece, str) else [[len(piece)]]
    sizes = np.concatenate(parts, dtype=np.intp)
    starts = sizes.cumsum() - sizes
    encoded = [each.encode() if isinstance(each, str) else each for each in pieces]
    data = b"".join([*encoded, bytes(8 * max(_WIDTHS))])

    examples = _representatives(data, starts, sizes)
    chosen = (examples == np.arange(len(sizes))).nonzero()[0]
    indices = np.empty(len(sizes), np.intp)
    indices[chosen] = np.arange(len(chosen))
    spans = zip(starts.take(chosen).tolist(), sizes.take(chosen).tolist(), strict=True)
    return [data[start : start + size] for start, size in spans], indices.take(examples)


def count_chunks(pattern: str, stretches: Sequence[str]) -> dict[bytes, int]:
    """Return how often each chunk occurs."""
    chunks, order = distinct(stretches, pattern)
    return dict(zip(chunks, np.bincount(order).tolist(), strict=True))


def _representatives(data: bytes, starts: Array, sizes: Array) -> Array:
    """Choose one occurrence of each distinct chunk, and return it for every chunk equal to it."""
    word_at = np.ndarray(len(data) - 7, "<u8", data, strides=1)  # A word starts at every byte.
    examples = np.empty(len(sizes), np.intp)
    shortest = 0
    for width in _WIDTHS:
        members = ((shortest <= sizes) & (sizes < 8 * width)).nonzero()[0]
        at, size = starts.take(members), sizes.take(members)
        words = [word_at[8 * i :][at] for i in range(width)]
        for i in range(shortest // 8, width):  # The words before these are full.
            words[i] &= _MASKS.take(size - 8 * i, mode="clip")
        words[-1] |= size.astype(np.uint64) << np.uint64(56)
        examples[members] = members.take(_equal_rows(words))
        shortest = 8 * width

    seen: dict[bytes, int] = {}
    for i in (sizes >= shortest).nonzero()[0].tolist():
        start = starts.item(i)
        examples[i] = seen.setdefault(data[start : start + sizes.item(i)], i)
    return examples


def _equal_rows(columns: list[Array]) -> Array:
    """Choose one of each set of equal rows, and return its index for every row of the set.

    Every row writes its index to a slot of a hash table, and one write stays. The rows equal to
    that one are done. The others try again, with another hash.
    """
    examples = np.empty(len(columns[0]), np.intp)
    rows = np.arange(len(examples))
    hashes = np.zeros(len(rows), np.uint64)
    while len(rows):
        for column in columns:
            hashes ^= hashes >> np.uint64(29)
            hashes += column
            hashes *= HASH_MULTIPLIER
        bits = min(len(rows).bit_length() + 1, 18)  # A larger table would not stay in the cache.
        slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(1 << bits, np.int32)
        table[slots] = np.arange(len(rows), dtype=np.int32)
        winners = table.take(slots).astype(np.intp)
        examples[rows] = rows.take(winners)
        differs = columns[0].take(winners) != columns[0]
        for column in columns[1:]:
            differs |= column.take(winners) != column
        again = differs.nonzero()[0]
        rows, hashes = rows.take(again), hashes.take(again)
        columns = [column.take(again) for column in columns]
    return examples
