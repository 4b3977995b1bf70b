"""Do what a Hugging Face model does to a text before it merges: cut, normalize and split it.

A layout is a list of pieces of text, with the ids of the added tokens between them.
"""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from bpekata.tokenizer.added_tokens import AddedToken, TokenFinder
from bpekata.tokenizer.blocks import blocks
from bpekata.tokenizer.dropping import Dropped, Place
from bpekata.tokenizer.hugging_face import Model
from bpekata.tokenizer.normalizing import normalize
from bpekata.tokenizer.specials import Allowed, check_allowed
from bpekata.tokenizer.timed_split import DIGITS, ONE_DIGIT, Splitter

Layout = list[str | int]

_NEVER_IN_UTF8 = bytes([0xC0, 0xC1, *range(0xF5, 0x100)])


class LayoutMaker:
    """Lays out one text. `ids` has the id by which the encoder knows each added token."""

    def __init__(
        self, model: Model, ids: Mapping[AddedToken, int], allowed: Allowed, may_drop: bool
    ) -> None:
        self._model, self._ids, self._allowed, self._may_drop = model, ids, allowed, may_drop
        self._normalize = partial(normalize, forms=model.normal_forms)
        self._splitter = Splitter()
        self._specials = {token.content: i for token, i in ids.items() if token.special}
        tokens = [
            t for t in ids if isinstance(allowed, str) or not t.special or t.content in allowed
        ]
        # Some tokens are looked for in the text as it comes, and the others once it is normalized.
        early = {token.content: token for token in tokens if not token.normalized}
        late = {self._normalize(token.content): token for token in tokens if token.normalized}
        self._spellings = {*early, *late}
        self._early, self._late = (TokenFinder(each, allowed == "none") for each in (early, late))
        lost = model.missing_bytes.translate(None, _NEVER_IN_UTF8)
        refuses = lost and model.unknown_id is None and not may_drop
        self._refused_byte = re.compile(b"[%s]" % re.escape(lost)) if refuses else None

    def layouts(self, pieces: Iterable[str], size: int) -> Iterator[Layout]:
        """Yield a layout for each block of the joined pieces."""
        model = self._model
        # Splitting off digits does not move the safe cuts. Another split, or a prefix, might.
        only_digits = all(split in [(ONE_DIGIT, True), (DIGITS, True)] for split in model.splits)
        can_cut = only_digits and not (model.splits and model.prefix_space)
        pattern = model.pattern if can_cut else ""
        place = Place()
        continues = False  # whether this block starts in the middle of a stretch of text
        for block in blocks(pieces, pattern, self._spellings, size, 2, model.normal_forms):
            check_allowed(block, self._specials, self._allowed)
            try:
                layout = self._lay_out(block, continues)
            except Dropped as dropped:
                raise dropped.refusal(place.after(block[: dropped.index])) from None
            place = place.after(block)
            continues = bool(layout) and isinstance(layout[-1], str)
            yield layout

    def _lay_out(self, block: str, continues: bool) -> Layout:
        layout: Layout = []
        for start, part in self._early.cut(block):
            if isinstance(part, AddedToken):
                layout.append(self._ids[part])
                continue
            try:
                layout += self._lay_out_normalized(self._normalize(part), continues and not layout)
            except Dropped as dropped:
                dropped.index = start + self._index_before_normalizing(part, dropped.index)
                raise
        return layout

    def _lay_out_normalized(self, text: str, continues: bool) -> Layout:
        layout: Layout = []
        for start, part in self._late.cut(text):
            if isinstance(part, AddedToken):
                if part.special:  # Normalizing can make one: NFKC turns ＜s＞ into <s>.
                    check_allowed(part.content, self._specials, self._allowed)
                layout.append(self._ids[part])
                continue
            pieces = self._split(part)
            if not self._may_drop:
                self._check_nothing_is_dropped(part, pieces, start)
            if self._model.prefix_space and (layout or not continues):
                pieces = [piece if piece.startswith(" ") else f" {piece}" for piece in pieces]
            layout += pieces
        return layout

    def _split(self, text: str) -> list[str]:
        pieces = [text]
        for split in self._model.splits:
            pieces = [each for piece in pieces for each in self._splitter.split(piece, *split)]
        return pieces

    def _check_nothing_is_dropped(self, text: str, pieces: list[str], start: int) -> None:
        if self._model.splits and (kept := "".join(pieces)) != text:
            index = len(os.path.commonprefix([kept, text]))  # noqa: RUF071
            cause = f"this model's split drops {text[index]!r} ({text[index].encode()[0]:#04x})"
            raise Dropped(start + index, cause)
        if not (self._refused_byte and self._refused_byte.search(text.encode())):
            return
        for chunk in (each.encode() for piece in pieces for each in self._chunks(piece)):
            is_one_token = self._model.ignore_merges and chunk in self._model.ids
            if not is_one_token and (found := self._refused_byte.search(chunk)):
                index = start + len(chunk[: found.start()].decode(errors="ignore"))
                raise Dropped(index, f"this model has no id for the byte {found[0][0]:#04x}")
            start += len(chunk.decode())

    def _chunks(self, piece: str) -> Iterable[str]:
        return self._splitter.split(piece, self._model.pattern) if self._model.pattern else [piece]

    def _index_before_normalizing(self, text: str, index: int) -> int:
        """Return where in `text` the character is that has this index once it is normalized."""
        return bisect_right(
            range(len(text)), index, key=lambda i: len(self._normalize(text[: i + 1]))
        )
