"""Find the distinct chunks of a text, without a Python object for each.

A chunk is read as one or more 8-byte words: its bytes, then zeros, and its size in the last byte.
Chunks with the same number of words are compared in bulk, and only very long ones go in a dict.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.index import HASH_MULTIPLIER
from bpekata.tokenizer.splitting import chunk_sizes
from bpekata.tokenizer.timed_split import Splitter

_WIDTHS = (1, 2, 4, 8)  # in words
_PADDING = bytes(8 * max(_WIDTHS))
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], "<u8")  # They keep `size` bytes.
_NO_HASH = np.uint64(0)
_CHUNKS_AT_ONCE = 1 << 15  # The work on so many stays in the processor's cache.
_FEW = 200  # chunks. Below this, a dict is quicker than NumPy's many calls.


@dataclass(frozen=True)
class Chunks:
    """Chunk i is the sizes[i] bytes of `data` from starts[i] on. `data` ends in padding."""

    data: bytes
    starts: Array
    sizes: Array

    @classmethod
    def of(cls, chunks: Sequence[bytes]) -> "Chunks":
        sizes = np.fromiter(map(len, chunks), np.intp, len(chunks))
        return cls(b"".join([*chunks, _PADDING]), sizes.cumsum() - sizes, sizes)

    def take(self, indices: Array) -> "Chunks":
        return Chunks(self.data, self.starts.take(indices), self.sizes.take(indices))

    def tolist(self) -> list[bytes]:
        spans = zip(self.starts.tolist(), (self.starts + self.sizes).tolist(), strict=True)
        data = self.data
        return [data[start:end] for start, end in spans]


def distinct(pieces: Sequence[str | bytes], pattern: str) -> tuple[Chunks, list[Array]]:
    """Return the distinct chunks, and for each chunk in turn its index among them, in batches.

    A piece of type bytes is not split: it is one chunk.

    >>> chunks, [order] = distinct(["b a a", b"whole"], r"\\w")
    >>> chunks.take(order).tolist(), len(chunks.sizes)
    ([b'b', b' ', b'a', b' ', b'a', b'whole'], 4)
    """
    encoded = [each.encode() if isinstance(each, str) else each for each in pieces]
    data = b"".join([*encoded, _PADDING])
    # Most repeats are removed within each batch, which is quick, and then the rest across them.
    batches, start = [], 0
    for sizes in _sizes_in_batches(pieces, pattern):
        batches.append(_unique(Chunks(data, start + sizes.cumsum() - sizes, sizes)))
        start += sizes.sum()
    if len(batches) == 1:
        return batches[0][0], [batches[0][1]]
    starts = np.concatenate([some.starts for some, _ in batches])
    sizes = np.concatenate([some.sizes for some, _ in batches])
    chunks, indices = _unique(Chunks(data, starts, sizes))
    shares = np.split(indices, np.cumsum([len(some.sizes) for some, _ in batches[:-1]]))
    return chunks, [share.take(order) for share, (_, order) in zip(shares, batches, strict=True)]


def count_chunks(pattern: str, stretches: Sequence[str]) -> dict[bytes, int]:
    """Return how often each chunk occurs."""
    chunks, orders = distinct(stretches, pattern)
    counts = np.zeros(len(chunks.sizes), np.intp)
    for order in orders:
        np.add.at(counts, order, 1)
    return dict(zip(chunks.tolist(), counts.tolist(), strict=True))


def _sizes_in_batches(pieces: Sequence[str | bytes], pattern: str) -> Iterator[Array]:
    splitter = Splitter()
    batch: list[Array] = [np.empty(0, np.intp)]
    length = 0
    for piece in pieces:
        parts = chunk_sizes(piece, pattern, splitter) if isinstance(piece, str) else [[len(piece)]]
        for sizes in parts:
            if length >= _CHUNKS_AT_ONCE:
                yield np.concatenate(batch, dtype=np.intp)
                batch, length = [], 0
            batch.append(sizes)
            length += len(sizes)
    yield np.concatenate(batch, dtype=np.intp)


def _unique(chunks: Chunks) -> tuple[Chunks, Array]:
    """Return the distinct chunks, and the index of every chunk among them."""
    examples = _representatives(chunks)
    chosen = (examples == np.arange(len(examples))).nonzero()[0]
    indices = np.empty(len(examples), np.int32)
    indices[chosen] = np.arange(len(chosen), dtype=np.int32)
    return chunks.take(chosen), indices.take(examples)


def _representatives(chunks: Chunks, widths: Sequence[int] = _WIDTHS) -> Array:
    """Choose one occurrence of each distinct chunk, and return it for every chunk equal to it."""
    if not widths or len(chunks.sizes) < _FEW:
        seen: dict[bytes, int] = {}
        return np.array([seen.setdefault(c, i) for i, c in enumerate(chunks.tolist())], np.intp)
    width, data = widths[0], chunks.data
    word_at = np.ndarray(len(data) - 7, "<u8", data, strides=1)  # A word starts at every byte.
    words = [word_at[8 * i :][chunks.starts] for i in range(width)]
    for i in range(width // 2, width):  # The words before these are full.
        words[i] &= _MASKS.take(chunks.sizes - 8 * i, mode="clip")
    words[-1] |= chunks.sizes.view(np.uint64) << np.uint64(56)
    longer = (chunks.sizes >= 8 * width).nonzero()[0]
    for word in words:  # The longer chunks are left to the next width. Here they match no others.
        word[longer] = ~np.uint64(0)
    examples = _equal_rows(words)
    examples[longer] = longer.take(_representatives(chunks.take(longer), widths[1:]))
    return examples


def _equal_rows(columns: list[Array], hashes: Array = _NO_HASH) -> Array:
    """Choose one of each set of equal rows, and return its index for every row of the set.

    Every row writes its index to a slot of a hash table, and one write stays. The rows equal to
    that one are done. The others try again, with another hash.
    """
    for column in columns:
        hashes = (hashes ^ hashes >> np.uint64(29)) + column
        hashes *= HASH_MULTIPLIER
    bits = len(hashes).bit_length()
    slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slots] = np.arange(len(slots), dtype=np.int32)
    examples = table.take(slots).astype(np.intp)
    differs = columns[0].take(examples) != columns[0]
    for column in columns[1:]:
        differs |= column.take(examples) != column
    if len(again := differs.nonzero()[0]):
        rest = [column.take(again) for column in columns]
        examples[again] = again.take(_equal_rows(rest, hashes.take(again)))
    return examples
