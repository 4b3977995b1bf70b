"""Read a tokenizer.json. Whatever would change its ids and is not implemented is refused by name.

The post-processor, which wraps a text in markers such as <s> and </s>, is not applied. Version 2.0
of the format has no ByteLevel pre-tokenizer: a Split, a PrefixSpace and `byte_level` do its jobs.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgspec
import regex

from bpekata.errors import ModelError
from bpekata.tokenizer import validation
from bpekata.tokenizer.added_tokens import AddedToken, Id
from bpekata.tokenizer.blocks import GPT2_PATTERN
from bpekata.tokenizer.dialects import from_fancy_regex, from_oniguruma
from bpekata.tokenizer.normalizing import FORMS, Form
from bpekata.tokenizer.stand_ins import respellings, to_bytes
from bpekata.tokenizer.timed_split import DIGITS, ONE_DIGIT

_THEIR_GPT2_PATTERN = GPT2_PATTERN.replace("'(?:[sdmt]|ll|ve|re)", "'s|'t|'re|'ve|'m|'ll|'d")


class Split(NamedTuple):
    """One step of splitting. Every match is a piece, and so is every gap, if gaps are kept."""

    pattern: str
    keeps_gaps: bool = True


@dataclass
class Model:
    """A byte-level BPE model. Text is cut at `added`, then by `splits`, and last by `pattern`."""

    added: list[AddedToken]
    normal_forms: list[Form]
    splits: list[Split]
    prefix_space: bool  # After `splits`, a piece that starts with no space is given one.
    pattern: str
    ids: dict[bytes, int]  # of every token that is spelled in byte stand-ins
    other_ids: dict[str, int]  # of the rest of the vocab
    merges: list[tuple[bytes, bytes]]
    unknown_id: int | None  # for a byte that has no id. If it is None, `tokenizers` drops it.
    fuse_unknown: bool  # A run of such bytes gives one id.
    ignore_merges: bool  # A chunk that is in the vocab is one token, whatever the merges say.

    @property
    def missing_bytes(self) -> bytes:
        return bytes(byte for byte in range(256) if bytes([byte]) not in self.ids)


class _Regex(msgspec.Struct):
    pattern: str
    syntax: Literal["oniguruma", "fancy_regex"] = "oniguruma"


class _Component(msgspec.Struct):
    """A normalizer, pre-tokenizer or decoder, with the settings of those that are implemented."""

    type: str
    normalizers: list[_Component] = []
    pretokenizers: list[_Component] = []
    decoders: list[_Component] = []
    add_prefix_space: bool = True
    use_regex: bool = True
    individual_digits: bool = False
    pattern: dict[Literal["Regex", "String"], str | _Regex] = {}
    behavior: str = "Isolated"
    invert: bool = False
    content: str = ""


class _Bpe(msgspec.Struct):
    vocab: dict[str, Id]
    merges: list[str | tuple[str, str]]
    dropout: float | None = None
    unk_token: str | None = None
    continuing_subword_prefix: str | None = None
    end_of_word_suffix: str | None = None
    fuse_unk: bool | None = None
    byte_fallback: bool | None = None
    ignore_merges: bool | None = None
    byte_level: bool = False


class _Document(msgspec.Struct):
    model: _Bpe
    version: str = "1.0"
    added_tokens: list[AddedToken] = []
    normalizer: _Component | None = None
    piece_normalizer: _Component | None = None
    pre_tokenizer: _Component | None = None
    decoder: _Component | None = None
    truncation: Any = None
    padding: Any = None


def read(json_object: dict[str, Any]) -> Model:
    """Return the model that a parsed tokenizer.json describes."""
    # Old files do not name their model. Of the four kinds, only BPE has merges.
    settings = json_object["model"]
    kind = settings.get(
        "type", "BPE" if "merges" in settings else "WordPiece, WordLevel or Unigram"
    )
    if kind != "BPE":
        raise _unsupported(f"its model, {kind},")
    document = msgspec.convert(json_object, _Document)
    bpe = document.model
    normal_forms = [_read_normalizer(step) for step in _flattened(document.normalizer)]
    splits, prefix_space, pattern = _read_splits(document)

    texts = [*bpe.vocab, *(token.content for token in document.added_tokens)]
    if regex.search(r"\p{Cs}", "".join(texts)):
        raise ModelError("one of its tokens is not text: it holds a lone surrogate")
    _check_settings(document)
    if len(set(bpe.vocab.values())) < len(bpe.vocab):
        raise ModelError("its vocab must give each token an id of its own")
    tokens = {text: to_bytes(text) for text in bpe.vocab}
    ids = {token: bpe.vocab[text] for text, token in tokens.items() if token}
    if any(bytes([byte]) not in ids for byte in range(256)):
        if bpe.byte_fallback:
            raise _unsupported("its byte_fallback")
        if bpe.unk_token is not None and bpe.unk_token not in bpe.vocab:
            raise ModelError(f"its unk_token, {bpe.unk_token[:40]!r}, is not in its vocab")
    return Model(
        added=_numbered(document.added_tokens, bpe.vocab),
        normal_forms=normal_forms,
        splits=splits,
        prefix_space=prefix_space,
        pattern=pattern,
        ids=ids,
        other_ids={text: bpe.vocab[text] for text, token in tokens.items() if not token},
        merges=_read_merges(bpe.merges, tokens),
        unknown_id=None if bpe.unk_token is None else bpe.vocab.get(bpe.unk_token),
        fuse_unknown=bool(bpe.fuse_unk),
        ignore_merges=bool(bpe.ignore_merges),
    )


def _unsupported(subject: str) -> ModelError:
    return ModelError(f"{subject} is not supported: bpekata implements plain byte-level BPE")


def _flattened(component: _Component | None) -> Iterator[_Component]:
    if component and component.type == "Sequence":
        for part in [*component.normalizers, *component.pretokenizers, *component.decoders]:
            yield from _flattened(part)
    elif component:
        yield component


def _check_settings(document: _Document) -> None:
    if document.version not in ("1.0", "2.0"):
        raise _unsupported(f"its version, {document.version[:40]!r},")
    # An export of ours may hold these. They change nothing here, where a special is never misread.
    harmless = respellings(token.content for token in document.added_tokens)
    for decoder in _flattened(document.decoder):
        settings = {"type": decoder.type, "pattern": decoder.pattern, "content": decoder.content}
        if decoder.type != "ByteLevel" and settings not in harmless:
            raise _unsupported(f"its decoder, {decoder.type},")
    for owner, names in [
        (document.model, ["dropout", "continuing_subword_prefix", "end_of_word_suffix"]),
        (document, ["truncation", "padding"]),
    ]:
        for name in names:
            if getattr(owner, name):
                raise ModelError(f"its {name} is not supported. Set it to null to do without it")


def _read_normalizer(step: _Component) -> Form:
    if step.type not in FORMS:
        raise _unsupported(f"its normalizer, {step.type},")
    return FORMS[step.type]


def _read_splits(document: _Document) -> tuple[list[Split], bool, str]:
    """Return a model's `splits`, `prefix_space` and `pattern`."""
    steps = list(_flattened(document.pre_tokenizer))
    types = [step.type for step in steps]
    count = types.index("ByteLevel") if "ByteLevel" in types else len(steps)
    splits = [_read_split(step) for step in steps[:count]]
    prefix_space, last_splits = False, []
    if count < len(steps):
        if later := types[count + 1 :]:
            raise _unsupported(f"its pre-tokenizer {later[0]}, after ByteLevel,")
        prefix_space = steps[count].add_prefix_space
        last_splits = [Split(GPT2_PATTERN)] if steps[count].use_regex else []
    elif not document.model.byte_level:
        raise _unsupported("a model with no ByteLevel pre-tokenizer")

    if piece_normalizer := document.piece_normalizer:
        if piece_normalizer.type != "PrefixSpace" or count < len(steps):
            raise _unsupported(f"its piece_normalizer, {piece_normalizer.type},")
        if len(splits) > 1 or not all(split.keeps_gaps for split in splits):
            raise _unsupported("PrefixSpace with more than one plain Split")
        splits, prefix_space, last_splits = [], True, splits
    if not (last_splits or prefix_space) and splits and splits[-1].keeps_gaps:
        last_splits = [splits.pop()]
    return splits, prefix_space, last_splits[0].pattern if last_splits else ""


def _read_split(step: _Component) -> Split:
    if step.type == "Digits":
        return Split(ONE_DIGIT if step.individual_digits else DIGITS)
    if step.type != "Split":
        raise _unsupported(f"its pre-tokenizer, {step.type},")
    if step.behavior != "Isolated" and not (step.behavior == "Removed" and step.invert):
        raise _unsupported(f"its pre-tokenizer, Split with the behavior {step.behavior},")
    given = step.pattern.get("Regex") or regex.escape(str(step.pattern.get("String", "")))
    source = _Regex(given) if isinstance(given, str) else given
    validation.check_pattern(source.pattern)
    translate = from_oniguruma if source.syntax == "oniguruma" else from_fancy_regex
    pattern = GPT2_PATTERN if source.pattern == _THEIR_GPT2_PATTERN else translate(source.pattern)
    return Split(pattern, keeps_gaps=step.behavior == "Isolated")


def _read_merges(
    merges: list[str | tuple[str, str]], tokens: dict[str, bytes | None]
) -> list[tuple[bytes, bytes]]:
    pairs: list[tuple[bytes, bytes]] = []
    for merge in merges:
        if isinstance(merge, str) and merge.startswith("#version"):
            continue
        halves = merge.split(" ") if isinstance(merge, str) else merge
        if len(halves) != 2:
            raise ModelError(f"merge {len(pairs)} must be two tokens, not {merge[:40]!r}")
        left, right = tokens.get(halves[0]), tokens.get(halves[1])
        if not (left and right and tokens.get(halves[0] + halves[1])):
            lacking = next(text for text in [*halves, "".join(halves)] if not tokens.get(text))
            raise ModelError(f"merge {len(pairs)} needs {lacking[:40]!r}, which its vocab lacks")
        pairs.append((left, right))
    # A merge that is listed twice has the later rank.
    return list(dict.fromkeys(reversed(pairs)))[::-1]


def _numbered(tokens: list[AddedToken], vocab: dict[str, int]) -> list[AddedToken]:
    """Give each token its id in the vocab, or else the next one after it, as `tokenizers` does."""
    added: dict[str, AddedToken] = {}
    taken, next_id = set(vocab.values()), len(vocab)
    for token in (token for token in tokens if token.content):
        known = added[token.content].id if token.content in added else vocab.get(token.content)
        token_id = next_id if known is None else known
        if known is None and token_id in taken:
            raise ModelError(f"the added token {token.content!r} would share the id {token_id}")
        if token_id != token.id:
            message = f"{token.content!r} is listed with the id {token.id}, but gets {token_id}"
            warnings.warn(f"{message}, as it does in Hugging Face's tokenizers", stacklevel=2)
        added[token.content] = msgspec.structs.replace(token, id=token_id)
        next_id = max(next_id, token_id + 1)
    return list(added.values())
