"""Kata 4: train.

This is part 1 of the interview question. Katas 1 to 3 are imported for you; where yours has not
passed yet, the reference stands in.

Texts reach 2,000 characters, and need up to 1,100 merges.
"""

from .k01_count_pairs import count_pairs
from .k02_best_pair import best_pair
from .k03_merge_pair import merge_pair

Pair = tuple[str, str]


def train(text: str, threshold: int) -> list[Pair]:
    """Return the merges learned from `text`, in the order learned.

    Start with one token for each character. In each round, merge the most frequent pair of
    neighbours everywhere. Stop when no pair occurs at least `threshold` times.

    - Overlapping occurrences all count: a a a holds (a, a) twice.
    - Of pairs with the same count the smallest (left, right) wins, compared as strings.
    - Merging goes from left to right: a a a becomes aa a.
    - Every character is kept as it is, spaces and newlines too. The text may be empty.
    - A threshold below 1 raises ValueError, whatever the text.

    >>> train("abababa", threshold=2)
    [('a', 'b'), ('ab', 'ab')]
    """
    if threshold < 1:
        raise ValueError(f"threshold must be at least 1, not {threshold}")
    tokens = list(text)
    merges: list[Pair] = []
    while pair := best_pair(count_pairs(tokens), threshold):
        merges.append(pair)
        tokens = merge_pair(tokens, pair)
    return merges
