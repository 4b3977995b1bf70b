"""The right tokenizer under any rules. Each step is a method, so that a mistake can replace it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bpekata.errors import NotInInterface
from bpekata.oracle import bytewise, training
from bpekata.oracle.bytewise import BytePair
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Chunk, TrainingRound

SPECIAL = "<|end|>"


class Tokenizer:
    """It has no public name but those of the interview's class, and nothing before `train`."""

    _merges: list[BytePair]

    def __init__(self, rules: Mapping[str, str], change: str = "") -> None:
        self._rules, self._change = rules, change

    def __getattr__(self, name: str) -> Any:
        raise NotInInterface(name)

    def train(self, text: str, vocab_size: int) -> None:
        self._merges = [each.pair for each in self._rounds(text, vocab_size)]

    def encode(self, text: str) -> list[int]:
        ids = {token: token_id for token_id, token in enumerate(self._vocab())}
        first, *later = text.split(SPECIAL) if self._change == "special-token" else [text]
        tokens = self._tokens(first)
        for stretch in later:
            tokens += [SPECIAL.encode(), *self._tokens(stretch)]
        return [ids[token] for token in tokens]

    def decode(self, ids: Sequence[int]) -> str:
        vocab = self._vocab()
        return self._text([self._token(vocab, token_id) for token_id in ids])

    def _rounds(self, text: str, vocab_size: int) -> Iterator[TrainingRound[bytes]]:
        chunks: list[Chunk[bytes]] = [(chunk, 1) for chunk in self._chunks(text)]
        merges: list[BytePair] = []
        for _ in range(self._merges_wanted(vocab_size)):
            if not (counts := training.count(chunks, Rules(overlap=self._rules["overlap"]))):
                if self._rules["no-pair"] == "raise":
                    raise ValueError(f"the text has too few pairs for a vocab of {vocab_size}")
                return
            merges.append(pair := self._choose(training.tied(counts), merges))
            after: list[Chunk[bytes]] = [(self._merge(tokens, pair), 1) for tokens, _ in chunks]
            yield TrainingRound(chunks, counts, pair, after)
            chunks = after

    def _merges_wanted(self, vocab_size: int) -> int:
        if vocab_size < 256:
            raise ValueError(f"the bytes alone need a vocab of 256, not {vocab_size}")
        return vocab_size - 256

    def _choose(self, tied: list[BytePair], merges: list[BytePair]) -> BytePair:
        match self._rules["ties"]:
            case "smallest-pair":
                return min(tied)
            case "largest-pair":
                return max(tied)
            case "smallest-ids":
                ids = {token: token_id for token_id, token in enumerate(bytewise.vocab(merges))}
                return min(tied, key=lambda pair: (ids[pair[0]], ids[pair[1]]))
            case _:
                return tied[0]

    def _chunks(self, text: str) -> list[list[bytes]]:
        pieces = re.split("(?= )", text) if self._change == "split" else [text]
        return [bytewise.singles(self._bytes(piece)) for piece in pieces]

    def _bytes(self, text: str) -> bytes:
        return text.encode()

    def _merge(self, tokens: Sequence[bytes], pair: BytePair) -> list[bytes]:
        return training.merge(tokens, pair)

    def _tokens(self, text: str) -> list[bytes]:
        return [token for chunk in self._chunks(text) for token in self._merged(chunk)]

    def _merged(self, tokens: list[bytes]) -> list[bytes]:
        for pair in self._merges:
            tokens = self._merge(tokens, pair)
        return tokens

    def _vocab(self) -> list[bytes]:
        special = [SPECIAL.encode()] if self._change == "special-token" else []
        return bytewise.vocab(self._merges) + special

    def _token(self, vocab: list[bytes], token_id: int) -> bytes:
        if not 0 <= token_id < len(vocab):
            raise ValueError(f"no token has the id {token_id}")
        return vocab[token_id]

    def _text(self, tokens: list[bytes]) -> str:
        errors = "replace" if self._rules["broken-utf8"] == "replace" else "strict"
        return b"".join(tokens).decode(errors=errors)


def rounds(rules: Mapping[str, str], text: str, vocab_size: int) -> list[TrainingRound[bytes]]:
    """Return the rounds of a training, to show its working."""
    return list(Tokenizer(rules)._rounds(text, vocab_size))  # noqa: SLF001
