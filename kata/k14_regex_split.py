"""Kata 14: split first, as GPT-2 and GPT-4 do.

Left alone, BPE spends tokens on "dog.", "dog!" and "dog?". So a pattern cuts the text into chunks,
and no merge crosses one. Every whole match, groups or not, is a chunk, and so is every stretch that
lies before, between or after the matches. The patterns need the `regex` module, which is installed.

Texts reach 2,000 characters.
"""

from collections.abc import Sequence

from .k02_best_pair import best_pair
from .k03_merge_pair import merge_pair
from .k12_bytes import encode as encode_bytes

BytePair = tuple[bytes, bytes]
GPT2_PATTERN = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
GPT4_PATTERN = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"
)


def train(text: str, vocab_size: int, pattern: str) -> list[BytePair]:
    """Return the merges that kata 12 would learn if it counted only the pairs within chunks.

    As there: UTF-8 bytes, ties to the smallest (left, right), fewer merges if no pair is left, and
    ValueError for a `vocab_size` below 256.

    >>> train("a.a.a. an", 258, GPT2_PATTERN)
    [(b' ', b'a'), (b' a', b'n')]
    """
    raise NotImplementedError


def encode(text: str, merges: Sequence[BytePair], pattern: str) -> list[int]:
    """Return the ids of all the chunks, each encoded by itself as in kata 12.

    >>> encode("a.a", [(b"a", b".")], GPT2_PATTERN)
    [97, 46, 97]
    """
    raise NotImplementedError
