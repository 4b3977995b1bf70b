"""Training, written as the rules are worded, for tokens that are strings or bytes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Generic, TypeVar

from bpekata.oracle.rules import HOUSE, Rules

Token = TypeVar("Token", str, bytes)
Pair = tuple[str, str]

# A list of tokens, and how often it occurs. No merge crosses from one chunk to the next.
Chunk = tuple[Sequence[Token], int]


@dataclass(slots=True)
class TrainingRound(Generic[Token]):
    """One round: the tokens before it, their counts, the pair that won, and the tokens after it."""

    before: Sequence[Chunk[Token]]
    counts: Mapping[tuple[Token, Token], int]
    pair: tuple[Token, Token]
    after: Sequence[Chunk[Token]]


def count(chunks: Sequence[Chunk[Token]], rules: Rules = HOUSE) -> dict[tuple[Token, Token], int]:
    """Return the count of every pair, in the order in which the pairs first occur."""
    counts: dict[tuple[Token, Token], int] = {}
    for tokens, weight in chunks:
        last_counted = None
        for pair in pairwise(tokens):
            if pair == last_counted and rules.overlap == "non-overlapping":
                last_counted = None
            else:
                counts[pair] = counts.get(pair, 0) + weight
                last_counted = pair
    return counts


def tied(counts: Mapping[tuple[Token, Token], int]) -> list[tuple[Token, Token]]:
    """Return the pairs that share the top count."""
    top = max(counts.values())
    return [pair for pair in counts if counts[pair] == top]


def choose(
    counts: Mapping[tuple[Token, Token], int], threshold: int, rules: Rules = HOUSE
) -> tuple[Token, Token] | None:
    """Return the pair to merge next, or None when training is over."""
    if not counts or max(counts.values()) < threshold:
        return None
    match rules.ties:
        case "smallest-pair":
            return min(tied(counts))
        case "smallest-joined":
            return min(tied(counts), key=lambda pair: (pair[0] + pair[1], pair))
        case "largest-pair":
            return max(tied(counts))
        case _:
            return tied(counts)[0]


def merge(tokens: Sequence[Token], pair: tuple[Token, Token], rules: Rules = HOUSE) -> list[Token]:
    """Return `tokens` with `pair` merged everywhere."""
    starts = [i for i, found in enumerate(pairwise(tokens)) if found == pair]
    if not starts:
        return list(tokens)
    taken: set[int] = set()
    for start in starts if rules.direction == "left-to-right" else reversed(starts):
        if start - 1 not in taken and start + 1 not in taken:
            taken.add(start)
    joined = pair[0] + pair[1]
    return [joined if i in taken else token for i, token in enumerate(tokens) if i - 1 not in taken]


def rounds(
    chunks: Sequence[Chunk[Token]], threshold: int, rules: Rules = HOUSE
) -> Iterator[TrainingRound[Token]]:
    """Yield the rounds of training, one at a time."""
    if threshold < 1:
        raise ValueError(f"threshold must be at least 1, not {threshold}")
    while pair := choose(counts := count(chunks, rules), threshold, rules):
        after = [(merge(tokens, pair, rules), weight) for tokens, weight in chunks]
        yield TrainingRound(chunks, counts, pair, after)
        chunks = after


def train(text: str, threshold: int, rules: Rules = HOUSE) -> list[Pair]:
    """Return the merges learned from one text."""
    return [each.pair for each in rounds([(list(text), 1)], threshold, rules)]


def first_merges(
    chunks: Sequence[Chunk[Token]], most: int, threshold: int = 1, rules: Rules = HOUSE
) -> list[tuple[Token, Token]]:
    """Return at most `most` merges, learned from chunks."""
    return [each.pair for each in islice(rounds(chunks, threshold, rules), most)]
