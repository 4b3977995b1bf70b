"""Encode with whichever of a learner's katas suits the model best."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import ModuleType

from bpekata.tokenizer.blocks import GPT2_PATTERN
from bpekata.tokenizer.classes import Tokenizer
from bpekata.tokenizer.pretrained import PretrainedTokenizer
from bpekata.tokenizer.specials import cut_at_specials
from bpekata.tokenizer.stand_ins import to_stand_ins
from bpekata.tokenizer.timed_split import Splitter

Encode = Callable[[str], list[int]]


def encode_with_parts(
    tokenizer: Tokenizer, pieces: Iterable[str], allowed: str
) -> Iterator[list[int]]:
    """Yield the ids of the joined pieces, a list at a time."""
    if (encode := _own_encoder(tokenizer)) is None:
        yield from tokenizer.encode_stream(pieces, allowed)
        return
    text = "".join(pieces)
    for each in cut_at_specials(text, tokenizer.special_tokens, allowed, tokenizer.parts):
        yield encode(each) if isinstance(each, str) else [each]


def _own_encoder(tokenizer: Tokenizer) -> Encode | None:
    """Return a learner's function that replaces our encoder. Their kata 9 runs inside ours."""
    parts, pattern = tokenizer.parts, tokenizer.pattern
    if isinstance(tokenizer, PretrainedTokenizer):
        return None
    if tokenizer.is_renumbered:
        mine = parts.learner_module("gpt2") if pattern == GPT2_PATTERN else None
        return _through_gpt2_files(tokenizer, mine) if mine else None
    if parts.learner_module("fast_encode") or not (
        mine := parts.learner_module("regex_split" if pattern else "bytes")
    ):
        return None
    if not pattern:
        return lambda text: mine.encode(text, tokenizer.merges)
    splitter = Splitter()

    def encode(text: str) -> list[int]:
        # A learner's split has no time limit, so ours runs first.
        for _ in splitter.split(text, pattern):
            pass
        return list(mine.encode(text, tokenizer.merges, pattern))

    return encode


def _through_gpt2_files(tokenizer: Tokenizer, kata: ModuleType) -> Encode:
    """Write the model in GPT-2's two files, and have the learner's kata 18 load them."""
    vocab = {to_stand_ins(token): i for i, token in reversed(tokenizer.vocab.items())}
    lines = [f"{to_stand_ins(left)} {to_stand_ins(right)}\n" for left, right in tokenizer.merges]
    with tempfile.TemporaryDirectory() as folder:
        vocab_json, merges_txt = Path(folder, "vocab.json"), Path(folder, "merges.txt")
        vocab_json.write_text(json.dumps(vocab), encoding="utf-8")
        merges_txt.write_text("".join(["#version: 0.2\n", *lines]), encoding="utf-8")
        encode: Encode = kata.load(vocab_json, merges_txt).encode
    return encode
