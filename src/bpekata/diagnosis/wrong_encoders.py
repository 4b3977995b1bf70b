"""The right way to turn text into tokens, and the wrong way for each named mistake."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise

from bpekata.diagnosis.probe_set import Names
from bpekata.diagnosis.wrong_steps import DIRECTIONS, MERGE_VARIANTS, Merge, merge_first_only
from bpekata.oracle.training import Pair

Encoder = Callable[[str, Sequence[Pair]], list[str]]
# Chooses the next pair, given the learned pairs in the text (from left to right) and the merges.
Pick = Callable[[list[Pair], Sequence[Pair]], Pair]


def _replay(merge: Merge, order: int, text: str, merges: Sequence[Pair]) -> list[str]:
    return reduce(merge, merges[::order], list(text))


def _repeat(merge: Merge, pick: Pick, text: str, merges: Sequence[Pair]) -> list[str]:
    tokens = list(text)
    for _ in text:  # The loop is bounded, because a wrong merge may not shorten the list.
        if present := [pair for pair in pairwise(tokens) if pair in merges]:
            tokens = merge(tokens, pick(present, merges))
    return tokens


def longest_match(text: str, merges: Sequence[Pair]) -> list[str]:
    known = {left + right for left, right in merges}
    tokens = []
    while text:
        tokens.append(
            max((each for each in known if text.startswith(each)), key=len, default=text[0])
        )
        text = text[len(tokens[-1]) :]
    return tokens


def _sweep(text: str, merges: Sequence[Pair]) -> list[str]:
    """Merge whichever learned pairs one pass meets, and pass again until there are none."""
    tokens = list(text)
    for _ in text:
        i = 0
        while i < len(tokens) - 1:
            if (tokens[i], tokens[i + 1]) in merges:
                tokens[i : i + 2] = [tokens[i] + tokens[i + 1]]
            i += 1
    return tokens


def _most_frequent(present: list[Pair]) -> list[Pair]:
    counts = Counter(present)
    return [pair for pair in counts if counts[pair] == max(counts.values())]


_WRONG_PICKS: list[tuple[str, Pick]] = [
    ("encode-leftmost-first", lambda present, _: present[0]),
    ("encode-latest-first", lambda present, merges: max(present, key=merges.index)),
    (
        "encode-most-frequent",
        lambda present, merges: min(_most_frequent(present), key=merges.index),
    ),
    (
        "encode-most-frequent",
        lambda present, merges: max(_most_frequent(present), key=merges.index),
    ),
    ("encode-most-frequent", lambda present, _: _most_frequent(present)[0]),
    ("encode-most-frequent", lambda present, _: min(_most_frequent(present))),
    ("encode-most-frequent", lambda present, _: max(_most_frequent(present))),
]


def encoders() -> Iterator[tuple[Names, Encoder]]:
    """Yield the right encoder first, then the wrong ones."""
    for names, merge in MERGE_VARIANTS:
        yield names, partial(_replay, merge, 1)
        if names:
            yield names, partial(_repeat, merge, lambda found, merges: min(found, key=merges.index))
    for names, merge in DIRECTIONS:
        yield ("encode-latest-first", *names), partial(_replay, merge, -1)
        for name, pick in _WRONG_PICKS:
            yield (name, *names), partial(_repeat, merge, pick)
    for name, pick in _WRONG_PICKS:
        yield (name,), partial(_repeat, merge_first_only, pick)
    yield ("encode-leftmost-first",), _sweep
    yield ("encode-longest-match",), longest_match
    yield ("encode-never-merges",), lambda text, _: list(text)
