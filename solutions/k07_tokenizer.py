"""Kata 7: the whole question, from a blank page.

Write it as you would in the interview: in this one file, importing no other kata. Texts reach
about 2,000 characters and 1,100 merges, and speed is not graded.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

Pair = tuple[str, str]


class Tokenizer:
    """A byte-pair encoding tokenizer. Instances share nothing, and no method changes its arguments.

    >>> tokenizer = Tokenizer()
    >>> tokenizer.train("abababa", threshold=2)
    >>> tokenizer.merges
    [('a', 'b'), ('ab', 'ab')]
    >>> tokenizer.encode("abababa")
    [3, 2, 0]
    >>> tokenizer.decode([3, 2, 0])
    'abababa'
    """

    merges: list[Pair]

    def __init__(self) -> None:
        """Start untrained: `merges` is empty, and no character or id is known."""
        self.merges = []
        self._tokens: dict[int, str] = {}
        self._ids: dict[str, int] = {}

    def train(self, text: str, threshold: int) -> None:
        """Learn `merges` from `text`, in order, replacing all that was known before.

        Start with one token for each character, spaces and newlines too. In each round, merge the
        most frequent pair of neighbours. Stop when no pair occurs at least `threshold` times.

        - Overlapping occurrences all count: a a a holds (a, a) twice.
        - Of pairs with the same count the smallest (left, right) wins, compared as strings.
        - Merging goes from left to right: a a a becomes aa a.
        - The characters get the ids from 0 in sorted order. Merged tokens follow as learned.
        - A threshold below 1 raises ValueError, whatever the text. The text may be empty.
        """
        if threshold < 1:
            raise ValueError(f"threshold must be at least 1, not {threshold}")
        self.merges = []
        tokens = list(text)
        while counts := Counter(pairwise(tokens)):
            pair = min(counts, key=lambda pair: (-counts[pair], pair))
            if counts[pair] < threshold:
                break
            self.merges.append(pair)
            tokens = _merge(tokens, pair)
        vocab = sorted(set(text)) + [left + right for left, right in self.merges]
        self._tokens = dict(enumerate(vocab))
        self._ids = {token: token_id for token_id, token in enumerate(vocab)}

    def encode(self, text: str) -> list[int]:
        """Return the ids of `text` after applying the merges in the order learned.

        A character that was not in the training text raises ValueError.
        """
        if unseen := set(text) - self._ids.keys():
            raise ValueError(f"{min(unseen)!r} was not in the training text")
        tokens = list(text)
        for pair in self.merges:
            tokens = _merge(tokens, pair)
        return [self._ids[token] for token in tokens]

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text that `ids` stand for.

        An id that no token has, any negative one included, raises ValueError.
        """
        if unknown := set(ids) - self._tokens.keys():
            raise ValueError(f"no token has the id {min(unknown)}")
        return "".join(self._tokens[token_id] for token_id in ids)


def _merge(tokens: Sequence[str], pair: Pair) -> list[str]:
    merged = []
    i = 0
    while i < len(tokens):
        if i + 1 < len(tokens) and (tokens[i], tokens[i + 1]) == pair:
            merged.append(tokens[i] + tokens[i + 1])
            i += 2
        else:
            merged.append(tokens[i])
            i += 1
    return merged
