"""Show a short text as a real byte-level model tokenizes it."""

import codecs
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from bpekata.app.editing import within_workspace
from bpekata.app.session import Session
from bpekata.app.walkthrough import MAX_TEXT_CHARS
from bpekata.checks.prose import prose
from bpekata.errors import check_length
from bpekata.tokenizer.classes import RegexTokenizer, Tokenizer
from bpekata.tokenizer.loading import load, model_files

BUILT_IN, GPT2 = "built-in", "gpt2"
_BUILT_IN_VOCAB = 4096
_MAX_LISTED = 50


class Group(NamedTuple):
    tokens: list[tuple[bytes, int]]
    characters: str  # what several tokens make together; "" for a token that is whole by itself


class Tokenized(NamedTuple):
    vocab_size: int
    tokens: list[tuple[bytes, int]]  # each with its id

    @property
    def groups(self) -> list[Group]:
        """The tokens, with those that share a character put together."""
        decoder, groups = codecs.getincrementaldecoder("utf-8")("replace"), []
        pieces, text = [], ""
        for number, token in enumerate(self.tokens, 1):
            pieces.append(token)
            text += decoder.decode(token[0], final=number == len(self.tokens))
            if not decoder.getstate()[0]:
                groups.append(Group(pieces, text if len(pieces) > 1 else ""))
                pieces, text = [], ""
        return groups


def models(session: Session) -> dict[str, str]:
    """Return the models that can be chosen, each with a description."""
    root = session.workspace.root
    patterns = "[!.]*.json", "[!.]*/tokenizer.json", "models/*.json", "models/*/tokenizer.json"
    files = sorted({file.relative_to(root).as_posix() for p in patterns for file in root.glob(p)})
    return {
        BUILT_IN: "A small model, trained on Python's help pages",
        GPT2: "GPT-2 (downloaded the first time)",
        **{file: file for file in files[:_MAX_LISTED]},
    }


def tokenize(session: Session, model: str, text: str) -> Tokenized:
    """`model` is one of `models`, or any other path in the workspace."""
    check_length(MAX_TEXT_CHARS, text, "text")
    if model == BUILT_IN:
        tokenizer = _built_in()
    elif model == GPT2 and not Path(GPT2).exists():
        tokenizer = _loaded(GPT2, ())
    else:
        path = within_workspace(session, model)
        files = [within_workspace(session, file) for file in model_files(path)]
        tokenizer = _loaded(str(path), tuple(file.stat().st_mtime_ns for file in files))
    vocab = tokenizer.vocab
    return Tokenized(len(vocab), [(vocab[each], each) for each in tokenizer.encode(text, "all")])


@cache
def _built_in() -> Tokenizer:
    tokenizer = RegexTokenizer()
    tokenizer.train(prose(), _BUILT_IN_VOCAB)
    return tokenizer


@lru_cache(maxsize=2)
def _loaded(model: str, saved_at: tuple[int, ...]) -> Tokenizer:
    """`saved_at` is only part of the cache's key, so that a model is read again once it changes."""
    return load(model)
