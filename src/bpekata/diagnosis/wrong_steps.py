"""The right way to count, choose and merge, and the wrong way for each named mistake."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise

from bpekata.diagnosis.probe_set import Names
from bpekata.oracle import training
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Pair

Counts = Mapping[Pair, int]
Count = Callable[[Sequence[str]], Counts]
Merge = Callable[[Sequence[str], Pair], list[str]]
# Chooses a pair, given the pairs that reach the threshold and each token's id.
Choose = Callable[[Counts, Mapping[str, int]], Pair]


def _count_in_text(tokens: Sequence[str], gap: str) -> Counts:
    return {pair: gap.join(tokens).count(gap.join(pair)) for pair in pairwise(tokens)}


COUNT_VARIANTS: list[tuple[Names, Count]] = [
    ((), lambda tokens: training.count([(tokens, 1)])),
    (
        ("count-non-overlapping",),
        lambda tokens: training.count([(tokens, 1)], Rules(overlap="non-overlapping")),
    ),
    (("count-non-overlapping",), partial(_count_in_text, gap="")),
    (("count-non-overlapping",), partial(_count_in_text, gap=" ")),
]

# Using > for >= acts like threshold + 1, so each entry is a number to add to the threshold.
THRESHOLDS: list[tuple[Names, int]] = [((), 0), (("threshold-strict",), 1)]


def tied(counts: Counts) -> list[Pair]:
    """Return the pairs that share the top count."""
    top = max(counts.values())
    return [pair for pair in counts if counts[pair] == top]


def _by_id(ids: Mapping[str, int]) -> Callable[[Pair], tuple[int, int]]:
    return lambda pair: (ids[pair[0]], ids[pair[1]])


CHOICES: list[tuple[Names, Choose]] = [
    ((), lambda counts, _: min(tied(counts))),
    (("tie-joined",), lambda counts, _: min(tied(counts), key="".join)),
    (("tie-first-seen",), lambda counts, _: tied(counts)[0]),
    (("tie-largest",), lambda counts, _: max(tied(counts))),
    (("tie-largest", "tie-joined"), lambda counts, _: max(tied(counts), key="".join)),
    (("tie-before-count",), lambda counts, _: min(counts)),
]
CHOICES_BY_ID: list[tuple[Names, Choose]] = [
    (("tie-by-id",), lambda counts, ids: min(tied(counts), key=_by_id(ids))),
    (("tie-largest", "tie-by-id"), lambda counts, ids: max(tied(counts), key=_by_id(ids))),
]


def _starts(tokens: Sequence[str], pair: Pair) -> list[int]:
    return [i for i, found in enumerate(pairwise(tokens)) if found == pair]


def merge_first_only(tokens: Sequence[str], pair: Pair) -> list[str]:
    for i in _starts(tokens, pair):
        return [*tokens[:i], "".join(pair), *tokens[i + 2 :]]
    return list(tokens)


def _merge_keeping_right(tokens: Sequence[str], pair: Pair) -> list[str]:
    starts = _starts(tokens, pair)
    return ["".join(pair) if i in starts else token for i, token in enumerate(tokens)]


def _merge_overlapping(tokens: Sequence[str], pair: Pair) -> list[str]:
    starts = _starts(tokens, pair)
    kept = enumerate(_merge_keeping_right(tokens, pair))
    return [token for i, token in kept if i in starts or i - 1 not in starts]


def _merge_by_replace(tokens: Sequence[str], pair: Pair) -> list[str]:
    return " ".join(tokens).replace(" ".join(pair), "".join(pair)).split()


def _merge_by_joined(tokens: Sequence[str], pair: Pair) -> list[str]:
    merged: list[str] = []
    for token in tokens:
        if merged and merged[-1] + token == "".join(pair):
            merged[-1] += token
        else:
            merged.append(token)
    return merged


def _merge_whole_runs(tokens: Sequence[str], pair: Pair) -> list[str]:
    if pair[0] != pair[1]:
        return training.merge(tokens, pair)
    runs = ((token, list(run)) for token, run in groupby(tokens))
    return [part for token, run in runs for part in (["".join(run)] if token == pair[0] else run)]


def _dropping_an_unmerged_last_token(merge: Merge) -> Merge:
    def lose(tokens: Sequence[str], pair: Pair) -> list[str]:
        merged = merge(tokens, pair)
        return merged[:-1] if merged[-1:] == list(tokens[-1:]) else merged

    return lose


DIRECTIONS: list[tuple[Names, Merge]] = [
    ((), training.merge),
    (("merge-right-to-left",), partial(training.merge, rules=Rules(direction="right-to-left"))),
]
_SCANS: list[tuple[Names, Merge]] = [
    *DIRECTIONS,
    (("merge-first-only",), merge_first_only),
    (("merge-reuses-token",), _merge_keeping_right),
    (("merge-reuses-token",), _merge_overlapping),
    (("merge-crosses-tokens",), _merge_by_replace),
    (("merge-by-joined",), _merge_by_joined),
    (("merge-collapses-run",), _merge_whole_runs),
]
MERGE_VARIANTS: list[tuple[Names, Merge]] = [
    *_SCANS,
    *(
        ((*names, "drops-last-token"), _dropping_an_unmerged_last_token(merge))
        for names, merge in _SCANS
    ),
    (("drops-last-token",), lambda tokens, pair: training.merge(tokens[:-1], pair)),
    (("drops-last-token",), lambda tokens, pair: training.merge(tokens, pair)[:-1]),
]
