"""Kata 14: split first, as GPT-2 and GPT-4 do.

Left alone, BPE spends tokens on "dog.", "dog!" and "dog?". So a pattern cuts the text into chunks,
and no merge crosses one. Every whole match, groups or not, is a chunk, and so is every stretch that
lies before, between or after the matches. The patterns need the `regex` module, which is installed.

Texts reach 2,000 characters.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from .k02_best_pair import best_pair
from .k03_merge_pair import merge_pair
from .k12_bytes import encode as encode_bytes

__all__ = ["GPT2_PATTERN", "GPT4_PATTERN", "BytePair", "encode", "train"]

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
    if vocab_size < 256:
        raise ValueError(f"the bytes alone need a vocab of 256, not {vocab_size}")
    # Latin-1 spells each byte as one character, in the same order, so katas 2 and 3 still serve.
    weights = Counter(chunk.encode().decode("latin-1") for chunk in split(text, pattern))
    chunks = [(list(chunk), weight) for chunk, weight in weights.items()]
    merges: list[BytePair] = []
    for _ in range(vocab_size - 256):
        counts: Counter[tuple[str, str]] = Counter()
        for tokens, weight in chunks:
            for pair in pairwise(tokens):
                counts[pair] += weight
        if (best := best_pair(counts, 1)) is None:
            break
        merges.append((best[0].encode("latin-1"), best[1].encode("latin-1")))
        chunks = [(merge_pair(tokens, best), weight) for tokens, weight in chunks]
    return merges


def encode(text: str, merges: Sequence[BytePair], pattern: str) -> list[int]:
    """Return the ids of all the chunks, each encoded by itself as in kata 12.

    >>> encode("a.a", [(b"a", b".")], GPT2_PATTERN)
    [97, 46, 97]
    """
    chunks = list(split(text, pattern))
    ids = {chunk: encode_bytes(chunk, merges) for chunk in set(chunks)}
    return [token_id for chunk in chunks for token_id in ids[chunk]]


def split(text: str, pattern: str) -> Iterator[str]:
    """Yield the chunks. Joined, they are the text again."""
    done = 0
    for match in regex.finditer(pattern, text):
        start, end = match.span()
        if start < end:
            if done < start:
                yield text[done:start]
            yield text[start:end]
            done = end
    if done < len(text):
        yield text[done:]
