"""Encode text in bulk: each distinct chunk once, the short ones together and the long by kata 9.

Ids here are the plain ones of kata 12: the bytes, and then the merges in order.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from bpekata.solutions import k09_fast_encode
from bpekata.tokenizer import long_chunks
from bpekata.tokenizer.characters import Array
from bpekata.tokenizer.chunks import distinct
from bpekata.tokenizer.index import Index

IdPair = tuple[int, int]

_SHORT = 96  # bytes. Merging a chunk in a table takes time quadratic in its length.
_SEGMENT = 1 << 20  # Kata 9 needs about a hundred bytes for each of these.
_CHUNKS_PER_BATCH = 1 << 13  # The ids of so many chunks stay in the processor's cache.
_NONE = np.iinfo(np.int32).max  # stands for the result of a pair that has no merge
_SEPARATOR = "\u0100"  # This separates chunks. It is not a byte, so nothing merges with it.


class Encoder:
    """`tokens` holds the bytes of each id. The other options are for particular models.

    - `fast_encode` is a learner's kata 9, which then does all the merging.
    - A chunk in `whole_ids` has that id, whatever the merges would make of it.
    - `prepare` changes each chunk before it is merged.
    """

    def __init__(
        self,
        merges: Sequence[IdPair],
        tokens: Sequence[bytes],
        pattern: str,
        fast_encode: Callable[..., Any] | None = None,
        whole_ids: Mapping[bytes, int] | None = None,
        prepare: Callable[[bytes], bytes] | None = None,
    ) -> None:
        self._tokens, self._pattern = tokens, pattern
        self._whole_ids, self._prepare = whole_ids, prepare
        # Where several merges spell the same token, as in Llama 3, the token has the last one's id.
        last_ids = dict(zip(tokens, range(len(tokens)), strict=True))
        self._token_ids = np.fromiter(map(last_ids.get, tokens), np.int32)
        self._merges = np.fromiter(chain.from_iterable(merges), np.int64).reshape(-1, 2)
        keys = np.append(self._merges[:, 0] << 32 | self._merges[:, 1], np.iinfo(np.int64).max)
        order = keys.argsort()
        self._keys, self._results = keys[order], (256 + order).astype(np.int32)
        self._index = Index(self._keys)
        # Kata 9 is promised merges that make distinct tokens, each from earlier ones.
        in_order = self._merges.max(axis=1, initial=0) < np.arange(256, len(tokens))
        self._is_well_formed = len(last_ids) == len(tokens) and in_order.all()
        self._fast_encode = fast_encode if self._is_well_formed else None

    def encode(self, layout: Sequence[str | int]) -> Array:
        """Return the ids of stretches of text. An id that stands between them is passed on."""
        # A special id goes along as a chunk that no text can hold, since UTF-8 never has this byte.
        marks = {each: b"\xff%d" % each for each in layout if isinstance(each, int)}
        pieces = [each if isinstance(each, str) else marks[each] for each in layout]
        chunks, order = distinct(pieces, self._pattern)
        known = {mark: special for special, mark in marks.items()}
        if self._whole_ids:
            known |= {each: self._whole_ids[each] for each in chunks if each in self._whole_ids}
        fixed = {i: known[each] for i, each in enumerate(chunks) if each in known} if known else {}
        if self._prepare:
            chunks = [each if i in fixed else self._prepare(each) for i, each in enumerate(chunks)]
        ids, sizes = self.encode_each(chunks)
        starts = sizes.cumsum() - sizes
        for i, token_id in fixed.items():
            ids[starts[i]], sizes[i] = token_id, 1
        parts = np.array_split(order, len(order) // _CHUNKS_PER_BATCH + 1)
        return np.concatenate([ids.take(_ranges(starts.take(p), sizes.take(p))) for p in parts])

    def encode_each(self, chunks: Sequence[bytes]) -> tuple[Array, Array]:
        """Return the ids of all the chunks in one row, and how many each chunk has."""
        lengths = np.fromiter(map(len, chunks), np.intp, len(chunks))
        starts = lengths.cumsum() - lengths
        row, sizes = np.frombuffer(b"".join(chunks), np.uint8).astype(np.int32), lengths.copy()
        is_long = lengths > (0 if self._fast_encode else _SHORT)
        for owners, tokens in self._merge_short(row, starts, np.where(is_long, 0, lengths)):
            sizes[owners] = tokens.shape[1]
            row[starts.take(owners)[:, None] + np.arange(tokens.shape[1])] = tokens
        if len(owners := is_long.nonzero()[0]):
            ids = self._merge_long([chunks[owner] for owner in owners.tolist()])
            sizes[owners] = np.diff((ids < 0).nonzero()[0], prepend=-1) - 1
            row[_ranges(starts[owners], sizes[owners])] = ids[ids >= 0]
        return row.take(_ranges(starts, sizes)), sizes

    def _made_by(self, lefts: Array, rights: Array) -> Array:
        """Return the id that each pair makes. The lower it is, the earlier the merge."""
        keys = lefts.astype(np.int64) << 32 | rights
        positions = self._index.find(keys)
        return np.where(self._keys.take(positions) == keys, self._results.take(positions), _NONE)

    @cached_property
    def _made_by_bytes(self) -> Array:
        return self._made_by(*np.divmod(np.arange(1 << 16), 256))

    def _merge_short(
        self, row: Array, starts: Array, lengths: Array
    ) -> Iterator[tuple[Array, Array]]:
        """Yield the numbers of some chunks, and a table of their final tokens.

        This is kata 18's loop, on a table of all the chunks with `width` tokens. Each makes its
        earliest merge, and so moves to the next narrower table, or else is finished.
        """
        longest = lengths.max(initial=0)
        owners = np.empty(0, np.intp)
        tokens = made = np.empty((0, longest), np.int32)  # made[i] is for tokens i and i + 1
        for width in range(longest, 0, -1):
            joining = (lengths == width).nonzero()[0]
            fresh = row.take(starts.take(joining)[:, None] + np.arange(width))
            fresh_made = np.full_like(fresh, _NONE)
            fresh_made[:, :-1] = self._made_by_bytes.take(fresh[:, :-1] << 8 | fresh[:, 1:])
            owners = np.concatenate([owners, joining])
            tokens, made = np.concatenate([tokens, fresh]), np.concatenate([made, fresh_made])

            lines, best = np.arange(len(owners)), made.argmin(axis=1)
            new = made[lines, best]
            goes_on = new != _NONE
            yield owners[~goes_on], tokens[~goes_on]
            stays = (np.arange(width) != best[:, None]) & goes_on[:, None]
            owners, best, new = owners[goes_on], best[goes_on], new[goes_on]
            tokens, made = tokens[stays], made[stays]
            at = np.arange(len(owners)) * (width - 1) + best
            tokens[at] = self._token_ids.take(new)
            for beside in (at[best > 0] - 1, at[best < width - 2]):
                made[beside] = self._made_by(tokens[beside], tokens[beside + 1])
            tokens, made = (each.reshape(len(owners), width - 1) for each in (tokens, made))

    @cached_property
    def _spelled(self) -> tuple[list[tuple[str, str]], dict[str, int]]:
        """The merges and the vocab as kata 9 takes them, with a character for each byte."""
        tokens = [token.decode("latin-1") for token in self._tokens]
        merges = [(tokens[left], tokens[right]) for left, right in self._merges.tolist()]
        return merges, {token: token_id for token_id, token in enumerate([*tokens, _SEPARATOR])}

    def _merge_long(self, long: Sequence[bytes]) -> Array:
        """Return the ids of the chunks, with -1 after each."""
        # The tuned form relies on the order of the merges. The heap takes any.
        ours = long_chunks.encode if self._is_well_formed else k09_fast_encode.encode
        encode = self._fast_encode or ours
        merges, vocab = self._spelled
        seams = {left[-1] + right[0] for left, right in merges}
        text = "".join(chunk.decode("latin-1") + _SEPARATOR for chunk in long)
        segments, start = [], 0
        while start < len(text):
            end = start + _SEGMENT
            while text[end - 1 : end + 1] in seams:  # Elsewhere no token can cross.
                end += 1
            segments.append(np.array(encode(text[start:end], merges, vocab), np.int32))
            start = end
        ids = np.concatenate(segments)
        return np.where(ids == vocab[_SEPARATOR], -1, ids)


def _ranges(starts: Array, sizes: Array) -> Array:
    """Return range(start, start + size) for each start and size, one after another.

    >>> _ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    positions = (starts - sizes.cumsum() + sizes).repeat(sizes)
    positions += np.arange(len(positions))
    return positions
