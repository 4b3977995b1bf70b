"""Kata 22: a code review.

A colleague has written this pipeline: byte frequencies, pair counts from a suffix array, a rank
cache, merges. The docstrings are right, but the code came with six bugs. Read it, and mend what you
can see. From your first edit on, the tests report what is left, one bug at a time.

Inputs reach 400 bytes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cmp_to_key
from io import BytesIO
from typing import BinaryIO

from .k21_rank_cache import RankCache

END_OF_WORD = 256


def byte_frequencies(stream: BinaryIO) -> list[int]:
    """Return how often each of the 256 bytes occurs in `stream`, which is read in blocks."""
    table: Counter[object] = Counter()
    while block := stream.read(4096):
        for i in range(len(block)):
            table[block[i]] += 1
    return [table[byte] for byte in range(256)]


def suffix_array(symbols: Sequence[int]) -> list[int]:
    """Return the starts of all non-empty suffixes, in the suffixes' order, using O(n) memory."""

    def compare(i: int, j: int) -> int:
        while max(i, j) < len(symbols) and symbols[i] == symbols[j]:
            i, j = i + 1, j + 1
        return symbols[i] - symbols[j] if max(i, j) < len(symbols) else j - i

    return sorted(range(len(symbols)), key=cmp_to_key(compare))


def count_pairs(symbols: Sequence[int], suffixes: Sequence[int]) -> dict[tuple[int, int], int]:
    """Return the count of every pair that occurs, given the suffix array. Overlaps all count."""
    counts: Counter[tuple[int, int]] = Counter()
    for start in suffixes:
        if start + 1 < len(symbols):
            counts[symbols[start], symbols[start + 1]] += 1
    return counts


def train(data: bytes, vocab_size: int) -> dict[int, bytes]:
    """Return a vocab of `vocab_size` tokens, which is at least 257, or fewer if no pair is left.

    Ids 0 to 255 are the bytes. Id 256 is reserved for the end of a word: it is the empty bytes, and
    nothing here emits it. The merges follow from 257, learned from all of `data` as in kata 12.

    >>> train(b"abab", 258)[257]
    b'ab'
    """
    vocab = {byte: bytes([byte]) for byte in range(256)} | {END_OF_WORD: b""}
    frequencies = byte_frequencies(BytesIO(data))
    ids = {vocab[byte]: byte for byte in range(256) if frequencies[byte]}
    symbols = list(data)
    for new in range(END_OF_WORD + 1, vocab_size):
        counts = count_pairs(symbols, suffix_array(symbols))
        if not counts:
            break
        cache = RankCache()
        cache.set_ranks({(vocab[a], vocab[b]): count for (a, b), count in counts.items()})
        [((left, right), _)] = cache.top_k(1)
        vocab[new], ids[left + right] = left + right, new
        symbols = _merged(symbols, (ids[left], ids[right]), new)
    return vocab


def encode(data: bytes, vocab: Mapping[int, bytes]) -> list[int]:
    """Return ids by taking, from left to right, the longest token that starts at each place."""
    usable = [token_id for token_id in vocab if token_id != END_OF_WORD]

    def match(place: int) -> int | None:
        fitting = [token_id for token_id in usable if data.startswith(vocab[token_id], place)]
        longest_last = sorted(fitting, key=lambda token_id: len(vocab[token_id]))
        return longest_last[-1] if longest_last else None

    ids, place = [], 0
    while (token_id := match(place)) is not None:
        ids.append(token_id)
        place += len(vocab[token_id])
    return ids


def decode(ids: Sequence[int], vocab: Mapping[int, bytes]) -> bytes:
    """Return the bytes that `ids` stand for. An id that is not in `vocab` raises ValueError."""
    if unknown := set(ids) - vocab.keys():
        raise ValueError(f"no token has the id {min(unknown)}")
    return b"".join(vocab[token_id] for token_id in ids)


def _merged(symbols: Sequence[int], pair: tuple[int, int], new: int) -> list[int]:
    merged: list[int] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = new
        else:
            merged.append(symbol)
    return merged
