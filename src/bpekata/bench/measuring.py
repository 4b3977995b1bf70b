"""One trainer on one text, in a guarded child: once for the clock, and once for memory and work."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from bpekata.bench.memory import resident_growth, traced_peak
from bpekata.bench.trainers import INCREMENTAL, NAIVE
from bpekata.checks.race import timed, tokenizer_merges
from bpekata.grading.trial import Trial
from bpekata.oracle.training import Pair

THRESHOLD = 2

# A pair update is one occurrence of a pair being counted, noted or checked. These are the functions
# of each reference that do that, and how many occurrences a call handles.
_UPDATES: dict[str, dict[str, Any]] = {
    NAIVE: {"count_pairs": lambda tokens: max(len(tokens) - 1, 0)},
    INCREMENTAL: {
        "_first_pairs": lambda text, threshold: max(len(text) - 1, 0),
        "_merge": lambda cells, left, right, places, threshold: 2 * len(places),
        "_still_good": lambda cells, left, right, places: len(places),
    },
}
_COARSE = 1_500_000  # bytes; below this, the process's growth is mostly noise
_BRIEF = 0.1  # seconds; anything quicker is timed three times, and the best counts


def measure(trial: Trial, name: str, text: str, seconds: float) -> Iterator[dict[str, object]]:
    """Yield the figures of one row. The trainer may take `seconds` for all of it."""
    with trial.spy().unwatched(f"train(<{len(text):,} characters>)", seconds) as module:
        train = partial(_train, module, text)
        peak, (elapsed, merges) = resident_growth(partial(timed, train, ()))
        if elapsed < _BRIEF:
            elapsed = min(elapsed, *(timed(train, ())[0] for _ in range(2)))
        yield {"seconds": max(elapsed, 1e-6), "merges": len(merges), "digest": digest(merges)}
        del merges

        updates = [0]
        for function, size in _UPDATES.get(name, {}).items():
            setattr(module, function, partial(_tally, updates, size, getattr(module, function)))
        if peak < _COARSE:
            peak, _ = traced_peak(train)
        elif name in _UPDATES:
            train()
        yield {"peak_bytes": peak, "pair_updates": updates[0] if name in _UPDATES else None}


def digest(merges: Iterable[Pair]) -> str:
    """Return a short stand-in for a list of merges, to compare across processes."""
    hashed = hashlib.sha256()
    for left, right in merges:
        hashed.update(ascii((str(left), str(right))).encode())
    return hashed.hexdigest()


def _train(module: Any, text: str) -> Sequence[Pair]:
    if not module.__name__.endswith("tokenizer"):
        return list(module.train(text, THRESHOLD))
    return tokenizer_merges(module, text, THRESHOLD)


def _tally(total: list[int], size: Callable[..., int], function: Any, *args: object) -> object:
    total[0] += size(*args)
    return function(*args)
