"""Right tokenizers that differ in all that the rules leave open, to run a learner's tests against.

A test that relies on a private attribute, an error's message or its exact class fails on one.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bpekata.oracle.training import Pair
from bpekata.subjects.bpe.tokenizers import tokenizer_class


class UnknownInput(ValueError):
    """It has no message."""


class _OnIds:
    """Works on ids, refills one `merges` list in place, and allows no other attribute."""

    __slots__ = ("_pairs", "_spellings", "merges")

    def __init__(self) -> None:
        self.merges: list[Pair] = []
        self._spellings: list[str] = []
        self._pairs: list[tuple[int, int]] = []

    def train(self, text: str, threshold: int) -> None:
        spellings = sorted(set(text))  # A right tokenizer may read the text before any check.
        if threshold < 1:
            raise UnknownInput
        self._spellings, self._pairs = spellings, []
        self.merges.clear()
        ids = self.encode(text)
        while counts := Counter(pairwise(ids)):
            pair = min(counts, key=lambda p: (-counts[p], spellings[p[0]], spellings[p[1]]))
            if counts[pair] < threshold:
                break
            ids = _replaced(ids, pair, len(spellings))
            self._pairs.append(pair)
            self.merges.append((spellings[pair[0]], spellings[pair[1]]))
            spellings.append("".join(self.merges[-1]))

    def encode(self, text: str) -> list[int]:
        if not set(text) <= set(self._spellings):
            raise UnknownInput
        ids = [self._spellings.index(char) for char in text]
        for new_id, pair in enumerate(self._pairs, len(self._spellings) - len(self._pairs)):
            ids = _replaced(ids, pair, new_id)
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        if any(token_id not in range(len(self._spellings)) for token_id in ids):
            raise UnknownInput
        return "".join(self._spellings[token_id] for token_id in ids)


def _replaced(ids: Sequence[int], pair: tuple[int, int], new_id: int) -> list[int]:
    result: list[int] = []
    for token_id in ids:
        if result and (result[-1], token_id) == pair:
            result[-1] = new_id
        else:
            result.append(token_id)
    return result


def right_classes() -> dict[str, type]:
    """Return each class, by a description that can follow "a right tokenizer"."""
    from bpekata.solutions.k07_tokenizer import Tokenizer

    return {
        "": Tokenizer,
        "with other private attributes and error messages": tokenizer_class(None),
        "that raises a subclass of ValueError with no message, and reuses its `merges`": _OnIds,
    }
