"""Kata 18's loop, on many short chunks at once: each makes its earliest merge, until none has one.

The chunks are the columns of a table, with a cell for each byte and separators below. As in kata
10, a token's id is written in its first and its last cell. A second table holds an offer for each
token: the id that it would make with the next token, times 128, plus its row. So the smallest offer
in a column is its earliest merge, and the leftmost of those.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.chunks import Chunks
from bpekata.tokenizer.index import Index

LONGEST = 96  # bytes. Merging a chunk in a table takes time quadratic in its length.

_ROW_BITS = 7
_ROWS = 1 << _ROW_BITS
_NO_OFFER = np.uint32(2**32 - 2 * _ROWS)  # The limit on a vocab's size keeps every id below this.
_NO_TOKEN = np.uint32(2**32 - 1)  # the offer of a cell in which no token starts
_CELLS_AT_ONCE = 1 << 17  # A table of this size stays in the processor's cache.


class Merger:
    """`merges` has a row for each merge. The token with id i is known by `token_ids[i]`."""

    def __init__(self, merges: Array, tokens: Sequence[bytes], token_ids: Array) -> None:
        self._token_ids, self._separator = token_ids, len(tokens)
        self._lengths = np.array([*map(len, tokens), 1])
        keys = np.append(merges[:, 0] << 32 | merges[:, 1], np.iinfo(np.int64).max)
        order = keys.argsort()
        self._keys, self._offers = keys[order], ((256 + order) * _ROWS).astype(np.uint32)
        self._index = Index(self._keys)
        self._offers_of_bytes = self._look_up(*np.divmod(np.arange(1 << 16), 256))

    def merge(self, chunks: Chunks, numbers: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Merge the chunks with these numbers, a table at a time, the longest first.

        Yield a table's numbers, all its ids in one row, and how many ids each chunk has.
        """
        sizes = chunks.sizes.take(numbers).astype(np.uint8)
        numbers = numbers.take(sizes.argsort(kind="stable")[::-1])
        while len(numbers):
            width = _CELLS_AT_ONCE // (chunks.sizes.item(numbers[0]) + 1)
            some, numbers = numbers[:width], numbers[width:]
            yield some, *self._merge_table(chunks.take(some))

    def _merge_table(self, chunks: Chunks) -> tuple[Array, Array]:
        tokens, offers = self._tables(chunks)
        width = len(chunks.sizes)
        cells, cell_offers = tokens.ravel(), offers.ravel()  # The next row is `width` cells on.
        while len(columns := ((best := offers.min(axis=0)) < _NO_OFFER).nonzero()[0]):
            best = best.take(columns).astype(np.intp)
            new, row = self._token_ids.take(best >> _ROW_BITS), best & (_ROWS - 1)
            at = row * width + columns
            right_half = at + self._lengths.take(cells.take(at)) * width
            end = at + self._lengths.take(new) * width
            cells[at] = cells[end - width] = new
            cell_offers[right_half] = _NO_TOKEN
            cell_offers[at] = self._look_up(new, cells.take(end)) + row

            has_left = row.nonzero()[0]  # The token on the left has a new offer too.
            at, new, row = at.take(has_left), new.take(has_left), row.take(has_left)
            left = cells.take(at - width)
            back = self._lengths.take(left)
            cell_offers[at - back * width] = self._look_up(left, new) + (row - back)
        starts_token = offers != _NO_TOKEN
        return tokens.T.compress(starts_token.T.ravel()), starts_token.sum(axis=0)

    def _tables(self, chunks: Chunks) -> tuple[Array, Array]:
        """Return the tokens and the offers, before any merge."""
        rows = np.arange(chunks.sizes.max() + 1)[:, None]
        data = np.frombuffer(chunks.data, np.uint8)
        tokens = data.take(chunks.starts + rows, mode="clip").astype(np.int32)
        offers = np.empty(tokens.shape, np.uint32)
        offers[:-1] = self._offers_of_bytes.take(tokens[:-1] << 8 | tokens[1:])
        offers[:-1] += rows[:-1].astype(np.uint32)
        offers[chunks.sizes - 1, np.arange(len(chunks.sizes))] = _NO_OFFER
        is_below = rows >= chunks.sizes
        np.putmask(tokens, is_below, self._separator)
        np.putmask(offers, is_below, _NO_TOKEN)
        return tokens, offers

    def _look_up(self, lefts: Array, rights: Array) -> Array:
        """Return each pair's offer, without the row."""
        keys = lefts.astype(np.int64) << 32 | rights
        found = self._index.find(keys)
        return np.where(self._keys.take(found) == keys, self._offers.take(found), _NO_OFFER)
