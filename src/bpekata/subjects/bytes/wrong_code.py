"""Tokenizers that each get one step wrong. Any of them can be combined by inheritance."""

from collections.abc import Sequence
from itertools import pairwise

from bpekata.oracle.bytewise import BytePair
from bpekata.subjects.bytes.reference import Tokenizer


class CodePoints(Tokenizer):
    """Up to U+00FF, Latin-1 gives what `ord` and `chr` give."""

    def _bytes(self, text: str) -> bytes:
        return text.encode("latin-1", errors="replace")

    def _text(self, tokens: list[bytes]) -> str:
        return b"".join(tokens).decode("latin-1")


class OneMergeTooMany(Tokenizer):
    def _merges_wanted(self, vocab_size: int) -> int:
        return super()._merges_wanted(vocab_size) + 1


class SizeAsMerges(Tokenizer):
    def _merges_wanted(self, vocab_size: int) -> int:
        return super()._merges_wanted(vocab_size) + 256


class AnySize(Tokenizer):
    def _merges_wanted(self, vocab_size: int) -> int:
        return vocab_size - 256


class DropsLastToken(Tokenizer):
    def _merge(self, tokens: Sequence[bytes], pair: BytePair) -> list[bytes]:
        merged = super()._merge(tokens, pair)
        return merged[:-1] if merged[-1:] == list(tokens[-1:]) else merged


class LongestMatch(Tokenizer):
    def _merged(self, tokens: list[bytes]) -> list[bytes]:
        data, vocab, found = b"".join(tokens), self._vocab(), []
        while data:
            found.append(max(filter(data.startswith, vocab), key=len))
            data = data[len(found[-1]) :]
        return found


class LeftmostFirst(Tokenizer):
    def _merged(self, tokens: list[bytes]) -> list[bytes]:
        while pair := next((each for each in pairwise(tokens) if each in self._merges), None):
            tokens = self._merge(tokens, pair)
        return tokens


class KeepsMerges(Tokenizer):
    def train(self, text: str, vocab_size: int) -> None:
        earlier = vars(self).get("_merges", [])
        super().train(text, vocab_size)
        self._merges = earlier + self._merges


class TokenByToken(Tokenizer):
    def _text(self, tokens: list[bytes]) -> str:
        text_of = super()._text
        return "".join(text_of([token]) for token in tokens)


class NegativeIdWraps(Tokenizer):
    def _token(self, vocab: list[bytes], token_id: int) -> bytes:
        wraps = -len(vocab) <= token_id < 0
        return vocab[token_id] if wraps else super()._token(vocab, token_id)


class LeaksLookupError(Tokenizer):
    def _token(self, vocab: list[bytes], token_id: int) -> bytes:
        return dict(enumerate(vocab))[token_id]
