"""Encode text in bulk: each distinct chunk once, the short ones together and the long by kata 9.

Ids here are the plain ones of kata 12: the bytes, and then the merges in order.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from bpekata.solutions import k09_fast_encode
from bpekata.tokenizer import long_chunks, short_chunks
from bpekata.tokenizer.arrays import Array, ranges
from bpekata.tokenizer.chunks import Chunks, distinct

IdPair = tuple[int, int]

_SEGMENT = 1 << 20  # Kata 9 needs about a hundred bytes for each of these.
_NOTHING = (np.empty(0, np.intp), np.empty(0, np.int32), np.empty(0, np.intp))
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
        token_ids = np.fromiter(map(last_ids.get, tokens), np.int32)
        self._merges = np.fromiter(chain.from_iterable(merges), np.int64).reshape(-1, 2)
        self._short = short_chunks.Merger(self._merges, tokens, token_ids)
        # Kata 9 is promised merges that make distinct tokens, each from earlier ones.
        in_order = self._merges.max(axis=1, initial=0) < np.arange(256, len(tokens))
        self._is_well_formed = len(last_ids) == len(tokens) and in_order.all()
        self._fast_encode = fast_encode if self._is_well_formed else None

    def encode(self, layout: Sequence[str | int]) -> list[Array]:
        """Return the ids of stretches of text, in batches. An id between them is passed on."""
        # A special id goes along as a chunk that no text can hold, since UTF-8 never has this byte.
        marks = {each: b"\xff%d" % each for each in layout if isinstance(each, int)}
        pieces = [each if isinstance(each, str) else marks[each] for each in layout]
        chunks, orders = distinct(pieces, self._pattern)
        fixed: dict[int, int] = {}
        if marks or self._whole_ids or self._prepare:
            chunks, fixed = self._prepared(chunks, {mark: each for each, mark in marks.items()})
        ids, starts, sizes = self.encode_each(chunks)
        for i, token_id in fixed.items():
            ids[starts[i]], sizes[i] = token_id, 1
        return [ids.take(ranges(starts.take(order), sizes.take(order))) for order in orders]

    def encode_each(self, chunks: Chunks) -> tuple[Array, Array, Array]:
        """Return a row of ids, where each chunk's ids start in it, and how many each chunk has."""
        is_long = chunks.sizes > (0 if self._fast_encode else short_chunks.LONGEST)
        parts = [*self._short.merge(chunks, (~is_long).nonzero()[0])]
        if len(long := is_long.nonzero()[0]):
            parts.append((long, *self._merge_long(chunks.take(long).tolist())))
        numbers, ids, sizes = map(np.concatenate, zip(_NOTHING, *parts, strict=True))
        order = np.empty_like(numbers)
        order[numbers] = np.arange(len(numbers))
        return ids, (sizes.cumsum() - sizes).take(order), sizes.take(order)

    def _prepared(self, chunks: Chunks, known: dict[bytes, int]) -> tuple[Chunks, dict[int, int]]:
        """Return the chunks as they are to be merged, and the id of each that needs no merging."""
        listed = chunks.tolist()
        if self._whole_ids:
            known |= {each: self._whole_ids[each] for each in listed if each in self._whole_ids}
        fixed = {i: known[each] for i, each in enumerate(listed) if each in known}
        if prepare := self._prepare:
            chunks = Chunks.of([c if i in fixed else prepare(c) for i, c in enumerate(listed)])
        return chunks, fixed

    @cached_property
    def _spelled(self) -> tuple[list[tuple[str, str]], dict[str, int]]:
        """The merges and the vocab as kata 9 takes them, with a character for each byte."""
        tokens = [token.decode("latin-1") for token in self._tokens]
        merges = [(tokens[left], tokens[right]) for left, right in self._merges.tolist()]
        return merges, {token: token_id for token_id, token in enumerate([*tokens, _SEPARATOR])}

    def _merge_long(self, long: Sequence[bytes]) -> tuple[Array, Array]:
        """Return the ids of the chunks in one row, and how many each chunk has."""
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
        is_end = ids == vocab[_SEPARATOR]
        return ids[~is_end], np.diff(is_end.nonzero()[0], prepend=-1) - 1
