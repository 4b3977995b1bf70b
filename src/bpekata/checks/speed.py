"""Grade speed, by CPU time beside the reference's in the same run, on sizes that double.

An answer is too slow once it needs more, at any size, than its limit allows for the largest size.
So a fixed cost never fails it. The test ends early when the outcome is clear: for an answer that
is far behind and plainly quadratic, and for one that would pass even if its growth were quadratic.
"""

import gc
import math
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from typing import Any, get_type_hints

from bpekata.checks.prose import prose
from bpekata.checks.shapes import as_plain
from bpekata.checks.spy import Spy, Timing
from bpekata.checks.texts import doubled_words, repeated
from bpekata.runner.calls import copy_of
from bpekata.runner.failure import Failed, Failure

Arguments = tuple[Any, ...]

_DOUBLINGS = 7
# An answer within this multiple of the limit still passes if its time grows about linearly.
_NEAR_MISS = 1.5
_GROWS_WELL = 2.5  # how many times longer twice the input takes
_GROWS_BADLY = 3
_MEASURABLE = 0.3  # seconds; a shorter time never ends a test early with a failure
_TICK = 0.016  # seconds; on Windows, CPU time advances in steps of this size


@dataclass(frozen=True)
class SpeedTest:
    """A function, its arguments at each size, and how many times the reference's time it may take.

    Where the reference is almost instant, as on a run of one letter, `baseline` gives other
    arguments to time it on. With `to_the_end`, even a clear pass is checked at the largest size.
    """

    function: str
    about: str
    arguments: Callable[[int], Arguments]
    largest: int
    limit: float
    baseline: Callable[[int], Arguments] | None = None
    to_the_end: bool = False

    def run(self, kata: Spy) -> None:
        """Raise `Failed` if the answer is too slow, or differs from the reference."""
        timer = _Timer(self, kata)
        for size in (self.largest >> shift for shift in range(_DOUBLINGS, -1, -1)):
            timer.check(size)
            if size < self.largest and timer.can_skip_ahead():
                if self.to_the_end:
                    timer.check(self.largest)
                break
        kata.timings.append(timer.timing())


class _Timer:
    """The times of one answer in one speed test."""

    def __init__(self, test: SpeedTest, kata: Spy) -> None:
        self._test, self._kata = test, kata
        self._reference = getattr(kata.reference, test.function)
        self._seconds: dict[int, float] = {}  # by size
        self._size = 0  # the latest

    def check(self, size: int) -> None:
        """Time the answer at a size, and raise `Failed` if it is wrong or too slow."""
        test, self._size = self._test, size
        self._kata.announce(f"Timing {test.function} on {size:,} characters ({test.about})…")
        self._seconds[size] = self._time_answer()
        if not self._is_over(self._estimate()):
            return
        # That limit was only an estimate. Now the reference has to run at the largest size.
        allowed = self._allowed(test.largest)
        if allowed < self._seconds[size] < 2 * allowed:  # It may have been a busy moment.
            self._seconds[size] = min(self._seconds[size], self._time_answer())
        is_near_miss = size == test.largest and self._seconds[size] < _NEAR_MISS * allowed
        if self._is_over(allowed) and not (is_near_miss and self._growth(8) < _GROWS_WELL):
            raise Failed(self._too_slow(allowed))

    def can_skip_ahead(self) -> bool:
        """Say whether the answer is so fast that the next sizes can be skipped.

        Its time is projected to the largest size, taking any growth above the reference's to be
        quadratic. To pass at once, that must be under half of the limit. If the largest size is
        checked anyway, a wrong projection costs only waiting, so twice the limit will do.
        """
        factor = self._test.largest / self._size
        if factor > 9:
            return False
        latest = self._seconds[self._size] + _TICK
        now, before = (self._run_reference(size)[0] for size in (self._size, self._size // 2))
        usual_growth = min(max(now / max(before, _TICK), 2), _GROWS_BADLY)
        extra = 2 * (latest - usual_growth * self._seconds[self._size // 2])
        quadratic = min(max(extra, latest / 4), latest)
        projected = (latest - quadratic) * factor + quadratic * factor**2
        return projected < self._estimate() * (2 if self._test.to_the_end else 0.5)

    def timing(self) -> Timing:
        reference = {size: self._run_reference(size)[0] for size in self._seconds}
        own, theirs = (_growth(times, 4) for times in (self._seconds, reference))
        size = self._size
        return Timing(self._test.about, size, self._seconds[size], reference[size], own, theirs)

    def _allowed(self, size: int) -> float:
        """Return the seconds allowed at the largest size, from the reference's time at `size`."""
        test = self._test
        seconds, _ = _reference_run(self._reference, test.baseline or test.arguments, size)
        return test.limit * max(seconds * test.largest / size, _TICK)

    def _estimate(self) -> float:
        """Estimate the seconds allowed, without a long run of the reference for that alone."""
        test = self._test
        return self._allowed(min(self._size, test.largest // 8) if test.baseline else self._size)

    def _is_over(self, allowed: float) -> bool:
        """Say whether the answer is over the limit, or on course to be and growing badly."""
        seconds, share = self._seconds[self._size], allowed * self._size / self._test.largest
        is_behind = seconds > max(share, _MEASURABLE) and self._growth(4) > _GROWS_BADLY
        return seconds > allowed or is_behind

    def _growth(self, span: int) -> float:
        return _growth(self._seconds, span) or 0

    def _run_reference(self, size: int) -> tuple[float, Any]:
        return _reference_run(self._reference, self._test.arguments, size)

    @contextmanager
    def _answer(self) -> Iterator[Any]:
        """Give the answer's module, with a time limit that only a hang reaches."""
        seconds = 20 + 20 * self._estimate()
        with self._kata.unchecked(self._describe(self._size), seconds) as module:
            yield module

    def _time_answer(self) -> float:
        function, arguments = self._test.function, self._test.arguments(self._size)
        _, expected = self._run_reference(self._size)
        with self._answer() as module:
            seconds, result = timed(getattr(module, function), arguments)
        actual = as_plain(result, get_type_hints(self._reference)["return"], function)
        if actual != expected:
            raise Failed(_first_difference(expected, actual))
        return seconds

    def _describe(self, size: int) -> str:
        return f"{self._test.function}(<{size:,} characters: {self._test.about}>)"

    def _too_slow(self, allowed: float) -> Failure:
        """Return the failure, with both `expected` and `actual` given for the largest size."""
        test, size, seconds = self._test, self._size, self._seconds[self._size]
        theirs = f"the reference {self._run_reference(size)[0]:.3f} s"
        advice = [f"On {size:,} characters yours took {seconds:.2f} s, and {theirs}."]
        growth = self._growth(2)
        if growth:
            took = f"Doubling the text took {growth:.1f}× as long"
            advice.append(f"{took}. Linear is 2×, quadratic 4×.")
        actual = f"{seconds:.2f} s"
        if size < test.largest:
            projected = seconds * max(growth, 2) ** math.log2(test.largest / size)
            actual = f"about {projected:,.0f} s at this rate, so it was stopped early"
        with self._answer() as module:
            function = getattr(module, test.function)
            lines = _profile(function, test.arguments(size // 2), module.__file__)
        line = None
        for line, samples in lines.most_common(1):
            advice.append(f"{samples / lines.total():.0%} of the time went to line {line}.")
        return Failure(
            "too-slow",
            "the result is right, but it takes too long.",
            call=self._describe(test.largest),
            expected=f"at most {allowed:.2f} s",
            actual=actual,
            line=line,
            advice="\n".join(advice),
        )


@cache
def _reference_run(
    reference: Callable[..., Any], arguments: Callable[[int], Arguments], size: int
) -> tuple[float, Any]:
    """Return the reference's seconds and its result. Several tests share the same baseline."""
    return timed(reference, arguments(size))


def _growth(seconds: Mapping[int, float], span: int) -> float | None:
    """Return how many times longer twice the size takes, over about the last factor of `span`.

    Return None if the earlier time is too short to be measured.
    """
    largest = max(seconds)
    earlier = max((size for size in seconds if size * span <= largest), default=largest)
    if earlier == largest or seconds[earlier] < _TICK / 2:
        return None
    return float((seconds[largest] / seconds[earlier]) ** (1 / math.log2(largest / earlier)))


@cache
def many_merges(size: int) -> Arguments:
    return doubled_words(size), 2


def training_speed_tests() -> list[SpeedTest]:
    """Return what an incremental `train(text, threshold)` must keep up with.

    The limits are multiples of kata 8's reference, which is the textbook linked list with a heap.
    """

    def run(unit: str, size: int) -> Arguments:
        return repeated(unit, size), 2

    return [
        SpeedTest("train", "random words, each twice", many_merges, 100_000, 12, to_the_end=True),
        SpeedTest("train", "English", lambda size: (prose()[:size], 2), 100_000, limit=24),
        SpeedTest("train", "aaaa…", partial(run, "a"), 100_000, limit=12, baseline=many_merges),
        SpeedTest("train", "abab…", partial(run, "ab"), 100_000, limit=12, baseline=many_merges),
    ]


def tokenizer_merges(module: Any, text: str, threshold: int) -> list[tuple[str, str]]:
    """Train a module's `Tokenizer`, so that it can be timed as a `train` function is."""
    tokenizer = module.Tokenizer()
    tokenizer.train(text, threshold)
    return list(tokenizer.merges)


def timed(function: Callable[..., Any], arguments: Arguments) -> tuple[float, Any]:
    """Return a call's CPU seconds and its result. The garbage collector would only add noise."""
    copies = [*map(copy_of, arguments)]
    gc.disable()
    try:
        start = time.process_time()
        result = function(*copies)
        return time.process_time() - start, result
    finally:
        gc.enable()


def _profile(function: Callable[..., Any], arguments: Arguments, file: str) -> Counter[int]:
    """Make a call, and sample which line of `file` it is running."""
    lines: Counter[int] = Counter()
    runner, done = threading.get_ident(), threading.Event()

    def sample() -> None:
        while not done.wait(0.001):
            frame: Any = sys._current_frames()[runner]
            while frame and frame.f_code.co_filename != file:
                frame = frame.f_back
            if frame and frame.f_lineno:
                lines[frame.f_lineno] += 1

    watcher = threading.Thread(target=sample, daemon=True)
    watcher.start()
    try:
        timed(function, arguments)
    finally:
        done.set()
        watcher.join()
    return lines


def _first_difference(expected: Sequence[object], actual: Sequence[object]) -> Failure:
    pairs = enumerate(zip_longest(expected, actual))
    index, both = next((index, both) for index, both in pairs if both[0] != both[1])
    right, yours = ("the end" if each is None else repr(each) for each in both)
    message = f"small inputs are right, but this result goes wrong at index {index:,}."
    return Failure("wrong-answer", message, expected=right, actual=yours)
