"""The oracle on bytes, and on text that a pattern splits."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import regex

from bpekata.oracle.encoding import replay
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import first_merges

BytePair = tuple[bytes, bytes]


def singles(data: bytes) -> list[bytes]:
    return [data[i : i + 1] for i in range(len(data))]


def split(text: str, pattern: str) -> list[bytes]:
    """Return the chunks: every match, and every stretch of text outside the matches."""
    owners = [-1] * len(text)
    for number, match in enumerate(regex.finditer(pattern, text)):
        owners[match.start() : match.end()] = [number] * len(match[0])
    stretches = groupby(range(len(text)), owners.__getitem__)
    return ["".join(text[i] for i in places).encode() for _, places in stretches]


def train(
    chunks: Iterable[tuple[bytes, int]], most: int, threshold: int = 1, rules: Rules = HOUSE
) -> list[BytePair]:
    """Return at most `most` merges, learned from chunks with their weights."""
    return first_merges([(singles(data), n) for data, n in chunks], most, threshold, rules)


def vocab(merges: Sequence[BytePair]) -> list[bytes]:
    """Return the tokens, in the order of their ids."""
    return singles(bytes(range(256))) + [left + right for left, right in merges]


def encode(chunks: Iterable[bytes], merges: Sequence[BytePair]) -> list[int]:
    tokens = vocab(merges)
    return [tokens.index(token) for chunk in chunks for token in replay(singles(chunk), merges)]
