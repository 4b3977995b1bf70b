"""Run one trainer on one text in a child, for its time and its memory."""

import hashlib
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from bpekata import MATERIAL
from bpekata.checks.memory import resident_growth
from bpekata.checks.speed import timed, tokenizer_merges
from bpekata.oracle.training import Pair
from bpekata.runner.answer import Answer

THRESHOLD = 2

_NOISE = 1_500_000  # bytes; below this, the growth of the process says little
_SHORT = 0.3  # seconds; anything quicker is timed three times, and the best time counts
_TICKS = 5  # A timing lasts at least this many steps of the CPU clock.
_MAX_TRACE_SECONDS = 0.5  # seconds; tracing allocations makes code about ten times slower


class Measurement(NamedTuple):
    seconds: float  # of CPU time
    wall_seconds: float
    pace: float  # the CPU seconds of a fixed loop, which show if the machine has slowed down
    peak_bytes: int
    peak_is_partial: bool  # Only the start of training was traced, so the true peak may be higher.
    digest: str  # of the merges


def measure(answer: Answer, text: str, time_limit: float) -> Iterator[Measurement]:
    train = _training(answer, text)
    with answer.guard.watching(f"train(<{len(text):,} characters>)", time_limit):
        shortest = _TICKS * _tick()
        pace_before, start = _pace(shortest), time.monotonic()
        peak, (seconds, merges) = resident_growth(partial(timed, train, ()))
        wall_seconds = time.monotonic() - start
        if seconds < max(_SHORT, shortest):
            again = [seconds_per_call(train, shortest) for _ in range(2)]
            seconds = min(*again, seconds) if seconds > shortest else min(again)
        pace = (pace_before + _pace(shortest)) / 2
        is_partial = False
        if peak < _NOISE:
            peak, is_partial = _traced_peak(train)
        yield Measurement(seconds, wall_seconds, pace, peak, is_partial, digest(merges))


def count_lines(answer: Answer, text: str, time_limit: float) -> Iterator[int]:
    """Yield how many lines of the learner's, and of the katas that it imports, training runs."""
    folders = str(answer.snapshot.source.path.parent), str(MATERIAL / "solutions")
    train, lines = _training(answer, text), 0

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += event == "line"
        return on_line

    with answer.guard.watching(f"train(<{len(text):,} characters>)", time_limit):
        sys.settrace(
            lambda frame, *_: on_line if frame.f_code.co_filename.startswith(folders) else None
        )
        train()
        sys.settrace(None)
    yield lines


def _training(answer: Answer, text: str) -> Callable[[], Sequence[Pair]]:
    is_class = hasattr(answer.snapshot.reference(), "Tokenizer")
    return partial(tokenizer_merges if is_class else _merges, answer.load(), text, THRESHOLD)


def digest(merges: Iterable[Pair]) -> str:
    """Return a hash of a list of merges, which is cheap to send to the parent."""
    hashed = hashlib.sha256()
    for left, right in merges:
        hashed.update(ascii((str(left), str(right))).encode())
    return hashed.hexdigest()


def _merges(module: Any, text: str, threshold: int) -> Sequence[Pair]:
    return list(module.train(text, threshold))


def _tick() -> float:
    """Return the step by which CPU time advances. On Windows it is 15.6 ms."""
    start = time.process_time()
    while (now := time.process_time()) == start:
        pass
    return now - start


def seconds_per_call(work: Callable[[], object], shortest: float) -> float:
    """Call `work` until `shortest` seconds have passed, and return the mean CPU time of a call."""
    calls, seconds = 0, 0.0
    while seconds < shortest:
        seconds += timed(work, ())[0]
        calls += 1
    return seconds / calls


def _pace(shortest: float) -> float:
    return min(seconds_per_call(_fixed_loop, shortest) for _ in range(3))


def _fixed_loop() -> None:
    counts: dict[tuple[int, int], int] = {}
    for number in range(20_000):
        key = number % 31, number % 37
        counts[key] = counts.get(key, 0) + 1


def _traced_peak(work: Callable[[], object]) -> tuple[int, bool]:
    """Return the most that Python allocates for `work`, and whether it was left unfinished.

    Unfinished work ends with this process.
    """
    worker = threading.Thread(target=work, daemon=True)
    tracemalloc.start()
    worker.start()
    worker.join(_MAX_TRACE_SECONDS)
    is_unfinished = worker.is_alive()
    return tracemalloc.get_traced_memory()[1], is_unfinished
