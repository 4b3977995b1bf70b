"""Kata 7: the whole question, from a blank page.

Write it as you would in the interview: in this one file, importing no other kata. Texts reach
about 2,000 characters and 1,100 merges, and speed is not graded.
"""

from collections.abc import Sequence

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
        raise NotImplementedError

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
        raise NotImplementedError

    def encode(self, text: str) -> list[int]:
        """Return the ids of `text` after applying the merges in the order learned.

        A character that was not in the training text raises ValueError.
        """
        raise NotImplementedError

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text that `ids` stand for.

        An id that no token has, any negative one included, raises ValueError.
        """
        raise NotImplementedError
