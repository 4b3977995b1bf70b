"""Run one trainer on one text in a child, for its time and its memory."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from bpekata.checks.memory import resident_growth, traced_peak
from bpekata.checks.speed import timed, tokenizer_merges
from bpekata.oracle.training import Pair
from bpekata.runner.answer import Answer

THRESHOLD = 2

_NOISE = 1_500_000  # bytes; below this, the growth of the process says little
_SHORT = 0.1  # seconds; anything quicker is timed three times, and the best time counts


class Measurement(NamedTuple):
    seconds: float
    peak_bytes: int
    digest: str  # of the merges


def measure(answer: Answer, text: str, time_limit: float) -> Iterator[Measurement]:
    is_class = hasattr(answer.snapshot.reference(), "Tokenizer")
    train = partial(tokenizer_merges if is_class else _merges, answer.load(), text, THRESHOLD)
    with answer.guard.watching(f"train(<{len(text):,} characters>)", time_limit):
        peak, (seconds, merges) = resident_growth(partial(timed, train, ()))
        if seconds < _SHORT:
            seconds = min(seconds, *(timed(train, ())[0] for _ in range(2)))
        if peak < _NOISE:
            peak, _ = traced_peak(train)
        yield Measurement(max(seconds, 1e-6), peak, digest(merges))


def digest(merges: Iterable[Pair]) -> str:
    """Return a hash of a list of merges, which is cheap to send to the parent."""
    hashed = hashlib.sha256()
    for left, right in merges:
        hashed.update(ascii((str(left), str(right))).encode())
    return hashed.hexdigest()


def _merges(module: Any, text: str, threshold: int) -> Sequence[Pair]:
    return list(module.train(text, threshold))
