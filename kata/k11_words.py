"""Kata 11: merges that never cross a word.

This is BPE as Sennrich, Haddow and Birch brought it to language in 2016. Each word ends in a
symbol of its own, so that the "est" of "newest" is not that of "estate". Papers print it as </w>.
Here it is a space, which no word can hold.

Texts reach 2,000 characters, and a single word 300.
"""

from collections.abc import Sequence

from .k02_best_pair import best_pair
from .k03_merge_pair import merge_pair

Pair = tuple[str, str]
Tree = str | tuple["Tree", "Tree"]
END_OF_WORD = " "


def train(text: str, num_merges: int) -> list[Pair]:
    """Return the first `num_merges` merges, or fewer if no pair is left.

    - The words are `text.split()`. Each starts as its characters, followed by END_OF_WORD.
    - Pairs lie within one word, and a word that occurs five times counts five times.
    - The rest is as in kata 4, with a threshold of 1: overlapping occurrences count, the smallest
      (left, right) wins a tie, and merging goes from left to right.

    >>> train("low low slow", 3)
    [('l', 'o'), ('lo', 'w'), ('low', ' ')]
    """
    raise NotImplementedError


def segment(word: str, merges: Sequence[Pair]) -> list[str]:
    """Return the tokens of one word and its END_OF_WORD, after the merges in the order learned.

    A character that training never saw just stays single.

    >>> segment("blow", [("l", "o"), ("w", " ")])
    ['b', 'lo', 'w ']
    """
    raise NotImplementedError


def merge_tree(word: str, merges: Sequence[Pair]) -> list[Tree]:
    """Return how each token of `segment` was made: as a character, or as a tuple of two trees.

    >>> merge_tree("slow", [("l", "o"), ("lo", "w")])
    ['s', (('l', 'o'), 'w'), ' ']
    """
    raise NotImplementedError
