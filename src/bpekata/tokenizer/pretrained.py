"""A tokenizer for the Hugging Face models that our own model file cannot describe."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from bpekata.errors import ModelError
from bpekata.tokenizer import cores, hugging_face, validation
from bpekata.tokenizer.added_tokens import AddedToken
from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.classes import RegexTokenizer, Tokenizer, for_pattern, numbered
from bpekata.tokenizer.declared_tokens import declared_tokens
from bpekata.tokenizer.encoding import Encoder, IdPair
from bpekata.tokenizer.hugging_face import Model
from bpekata.tokenizer.layout import LayoutMaker
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.specials import Allowed

_BYTES = [bytes([byte]) for byte in range(256)]


def from_hugging_face(
    document: dict[str, Any], parts: KataModules, drop_unknown: bool, beside: Sequence[Path] = ()
) -> Tokenizer:
    """Return the tokenizer of a parsed tokenizer.json. It is an ordinary one if it can be.

    The files `beside` it may declare more tokens, or other flags.
    """
    model = hugging_face.read(document)
    added = declared_tokens(beside, document["model"]["vocab"], model.added)
    if set(added) != set(model.added):
        document = document | {"added_tokens": msgspec.to_builtins(added)}
        model = hugging_face.read(document)
    tokens = _bytes_and_merged(model.merges)
    specials = {token.content: token.id for token in model.added}
    if not _is_ordinary(model, tokens):
        return PretrainedTokenizer(model, document, parts, drop_unknown)
    tokenizer = for_pattern(model.pattern, parts)
    tokenizer.adopt(numbered(model.merges), [model.ids[token] for token in tokens])
    tokenizer.register_special_tokens(specials)
    return tokenizer


def _is_ordinary(model: Model, tokens: Sequence[bytes]) -> bool:
    """Say whether a model differs from one of ours in nothing but the order of its ids."""
    index = {token: i for i, token in enumerate(tokens)}
    if len(index) < len(tokens) or not index.keys() <= model.ids.keys():
        return False
    ids = {model.ids[token] for token in tokens}
    highest, added = max(ids), model.added
    return (
        not (model.normal_forms or model.splits or model.prefix_space or model.ignore_merges)
        and all(
            index.get(left, i) < i > index.get(right, i)
            for i, (left, right) in enumerate(model.merges, 256)
        )
        and all(token.special and token.id > highest for token in added)
        and not any(token.lstrip or token.rstrip or token.single_word for token in added)
        and len({token.normalized for token in added}) < 2
        and {*model.ids.values(), *model.other_ids.values()} <= ids | {t.id for t in added}
    )


class PretrainedTokenizer(RegexTokenizer):
    """It encodes and decodes, but cannot be trained or saved. `document` is its tokenizer.json."""

    def __init__(
        self, model: Model, document: dict[str, Any], parts: KataModules, drop_unknown: bool
    ) -> None:
        super().__init__(model.pattern)
        self.document, self.parts, self._model = document, parts, model
        self._drop_unknown = drop_unknown
        self._added = {token.content: token for token in model.added}

        # The encoder numbers the bytes and the merges. Every other token follows those.
        made = _bytes_and_merged(model.merges)
        self._made = {token: i for i, token in enumerate(made)}
        if unmade := {half for pair in model.merges for half in pair} - self._made.keys():
            raise ModelError(f"a merge needs {min(unmade)[:40]!r}, which no merge makes")
        self._whole_tokens = [token for token in model.ids if token not in self._made]
        self._model_ids = [model.ids.get(t, model.unknown_id) for t in made + self._whole_tokens]
        missing = model.missing_bytes
        self._missing = re.compile(b"[%s]+" % re.escape(missing)) if missing else None

    @property
    def merges(self) -> list[tuple[bytes, bytes]]:
        return list(self._model.merges)

    @property
    def special_tokens(self) -> dict[str, int]:
        return {token.content: token.id for token in self._added.values() if token.special}

    @cached_property
    def vocab(self) -> dict[int, bytes]:
        model = self._model
        vocab = {i: token for token, i in model.ids.items()}
        vocab |= {i: text.encode(errors="replace") for text, i in model.other_ids.items()}
        vocab |= {token.id: token.content.encode() for token in self._added.values()}
        return vocab | {model.ids[token]: token for token in self._made if token in model.ids}

    def adopt(self, merges: Sequence[IdPair], ids: Sequence[int] | None = None) -> None:
        raise ModelError("this Hugging Face model cannot be trained: start from a RegexTokenizer")

    def save(self, path: str | os.PathLike[str]) -> None:
        raise ModelError("a model file cannot hold this Hugging Face model: use `bpekata export`")

    def register_special_tokens(self, mapping: Mapping[str, int]) -> None:
        """Add special tokens. Their ids must differ, and lie above all that are in use."""
        validation.check_type("mapping", mapping, Mapping, "a dict from tokens to ids")
        validation.check_specials(dict(mapping), max(self.vocab, default=-1) + 1)
        self._added |= {token: AddedToken(token, i, special=True) for token, i in mapping.items()}
        self._forget_derived()

    @property
    def _numbering(self) -> list[int]:
        # A token with no id is refused or dropped before it is encoded, so its 0 is never read.
        return [
            *(each or 0 for each in self._model_ids),
            *(token.id for token in self._added.values()),
        ]

    def _encode_blocks(self, pieces: Iterable[str], allowed: Allowed, size: int) -> Iterator[Array]:
        added_ids = {token: i for i, token in enumerate(self._added.values(), len(self._model_ids))}
        maker = LayoutMaker(self._model, added_ids, allowed, self._drop_unknown)
        for batches in cores.map_in_threads(self._own_encoder.encode, maker.layouts(pieces, size)):
            yield from batches

    @cached_property
    def _own_encoder(self) -> Encoder:
        model, made = self._model, self._made
        whole_ids = {
            token: i for i, token in enumerate(self._whole_tokens, 256 + len(model.merges))
        }
        mine = self.parts.learner_module("fast_encode")
        return Encoder(
            [(made[left], made[right]) for left, right in model.merges],
            _bytes_and_merged(model.merges),
            model.pattern,
            fast_encode=mine.encode if mine else None,
            whole_ids={t: i for t, i in (made | whole_ids).items() if t in model.ids}
            if model.ignore_merges
            else {},
            prepare=self._without_missing_bytes if self._missing else None,
        )

    def _without_missing_bytes(self, chunk: bytes) -> bytes:
        """Deal with the bytes that have no id, as `tokenizers` does.

        Unless dropping them was asked for, the layout has already refused the text.
        """
        if not (self._missing and self._missing.search(chunk)):
            return chunk
        if self._model.unknown_id is None:
            return self._missing.sub(b"", chunk)
        return (
            self._missing.sub(lambda run: run[0][:1], chunk) if self._model.fuse_unknown else chunk
        )


def _bytes_and_merged(merges: Iterable[tuple[bytes, bytes]]) -> list[bytes]:
    return [*_BYTES, *map(b"".join, merges)]
