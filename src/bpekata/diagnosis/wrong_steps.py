"""Each step of BPE done right, with each named mistake, and with mistakes that come together."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from typing import Any

from bpekata.course.mistakes import mistakes, wrong_versions
from bpekata.diagnosis.probe_set import Names
from bpekata.oracle import encoding, training
from bpekata.oracle.training import Pair, tied

Counts = Mapping[Pair, int]
Count = Callable[[Sequence[str]], Counts]
Merge = Callable[[Sequence[str], Pair], list[str]]
# Chooses a pair, given the pairs that reach the threshold and each token's id.
Choose = Callable[[Counts, Mapping[str, int]], Pair]
Encoder = Callable[[str, Sequence[Pair]], list[str]]

_DROPS_LAST = "drops-last-token"


def _wrong(step: str) -> list[tuple[Names, Any]]:
    return [((name,), version) for name, version in wrong_versions(step)]


def _largest_ids(counts: Counts, ids: Mapping[str, int]) -> Pair:
    return max(tied(counts), key=lambda pair: (ids[pair[0]], ids[pair[1]]))


COUNT_VARIANTS: list[tuple[Names, Count]] = [
    ((), lambda tokens: training.count([(tokens, 1)])),
    *_wrong("count"),
]
# Using > for >= acts like threshold + 1.
THRESHOLDS: list[tuple[Names, int]] = [((), 0), (("threshold-strict",), 1)]
CHOICES: list[tuple[Names, Choose]] = [
    ((), lambda counts, _: min(tied(counts))),
    *_wrong("choose"),
    (("tie-largest", "tie-joined"), lambda counts, _: max(tied(counts), key="".join)),
]
CHOICES_BY_ID: list[tuple[Names, Choose]] = [
    *_wrong("choose by id"),
    (("tie-largest", "tie-by-id"), _largest_ids),
]

_dropping_last, *_ = mistakes()[_DROPS_LAST].wrong["merge"]
MERGE_VARIANTS: list[tuple[Names, Merge]] = [
    ((), training.merge),
    *_wrong("merge"),
    *(
        ((*names, _DROPS_LAST), partial(_dropping_last, merge=merge))
        for names, merge in _wrong("merge")
        if _DROPS_LAST not in names
    ),
]


def _replay(merge: Merge, text: str, merges: Sequence[Pair]) -> list[str]:
    return reduce(merge, merges, list(text))


def _earliest(present: list[Pair], merges: Sequence[Pair]) -> Pair:
    return min(present, key=merges.index)


def encoders() -> Iterator[tuple[Names, Encoder]]:
    """Yield the right encoder first, then the wrong ones."""
    for names, merge in MERGE_VARIANTS:
        yield names, partial(_replay, merge)
        if names:
            yield names, partial(encoding.merge_repeatedly, _earliest, merge)
    merges = dict(wrong_versions("merge"))
    for name, encoder in wrong_versions("encoder"):
        yield (name,), partial(encoder, training.merge)
        yield (name,), partial(encoder, merges["merge-first-only"])
        yield (name, "merge-right-to-left"), partial(encoder, merges["merge-right-to-left"])
