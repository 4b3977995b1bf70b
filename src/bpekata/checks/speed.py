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
from collections.abc import Callable, Sequence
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
_NEAR_MISS = 1.5  # Up to this many times the limit, an answer passes if it grows well.
_GROWS_WELL = 2.5  # times as long, for twice the input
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
        reference, times = getattr(kata.reference, self.function), list[float]()
        size, is_clear = self.largest >> _DOUBLINGS, False
        for shift in range(_DOUBLINGS, -1, -1):
            if is_clear and (shift or not self.to_the_end):
                continue
            earlier_size, size = size, self.largest >> shift
            kata.announce(f"Timing {self.function} on {size:,} characters: {self.about}…")
            par, expected = _reference_run(reference, self.arguments, size)
            # The reference is about linear, so this is at most what the largest size will allow.
            baseline, _ = _reference_run(reference, self.baseline or self.arguments, size)
            allowed = self.limit * baseline * self.largest / size
            times.append(self._time(kata, size, expected, allowed))
            if times[-1] > allowed or (not is_clear and _is_hopeless(times, allowed / 2**shift)):
                self._judge(kata, size, expected, times, is_clear)
            is_clear = is_clear or (shift <= 3 and _worst_case(times, 2**shift) < allowed / 2)
        growth = None
        if times[-2] >= _TICK:
            growth = (times[-1] / times[-2]) ** (1 / _doublings(earlier_size, size))
        kata.timings.append(Timing(self.about, size, times[-1], par, growth))

    def _judge(
        self, kata: Spy, size: int, expected: object, times: list[float], skipped: bool
    ) -> None:
        """Look again at a slow time, against the reference's real time at the largest size."""
        reference = getattr(kata.reference, self.function)
        baseline, _ = _reference_run(reference, self.baseline or self.arguments, self.largest)
        allowed = self.limit * max(baseline, _TICK)
        if allowed < times[-1] < 2 * allowed:  # It may have been a busy moment.
            times[-1] = min(times[-1], self._time(kata, size, expected, allowed))
        is_near_miss = size == self.largest and times[-1] < _NEAR_MISS * allowed
        if is_near_miss and (skipped or times[-1] < _GROWS_WELL**3 * times[-4]):
            return
        if times[-1] > allowed or _is_hopeless(times, allowed * size / self.largest):
            raise Failed(self._too_slow(kata, size, times[-1:] if skipped else times, allowed))

    def _describe(self, size: int) -> str:
        return f"{self.function}(<{size:,} characters: {self.about}>)"

    def _time(self, kata: Spy, size: int, expected: Any, allowed: float) -> float:
        arguments = self.arguments(size)
        with kata.unchecked(self._describe(size), seconds=20 + 20 * allowed) as module:
            seconds, result = timed(getattr(module, self.function), arguments)
        hint = get_type_hints(getattr(kata.reference, self.function))["return"]
        if (actual := as_plain(result, hint, self.function)) != expected:
            raise Failed(_first_difference(expected, actual))
        return seconds

    def _too_slow(self, kata: Spy, size: int, times: Sequence[float], allowed: float) -> Failure:
        """Both times that are shown are for the largest size, so that they can be compared."""
        par, _ = _reference_run(getattr(kata.reference, self.function), self.arguments, size)
        advice = [
            f"On {size:,} characters yours took {times[-1]:.2f} s, and the reference {par:.3f} s."
        ]
        actual = f"{times[-1]:.2f} s"
        if len(times) > 1:
            growth = times[-1] / max(times[-2], 1e-6)
            advice.append(
                f"Doubling the text took {growth:.1f}× as long. Linear is 2×, quadratic 4×."
            )
            if size < self.largest:
                projected = times[-1] * growth ** _doublings(size, self.largest)
                actual = f"about {projected:,.0f} s at this rate, so it was stopped early"
        with kata.unchecked(self._describe(size), seconds=20 + 20 * allowed) as module:
            function = getattr(module, self.function)
            lines = _profile(function, self.arguments(size // 2), module.__file__)
        line = None
        for line, samples in lines.most_common(1):
            advice.append(f"{samples / lines.total():.0%} of the time went to line {line}.")
        return Failure(
            "too-slow",
            "the result is right, but it takes too long.",
            call=self._describe(self.largest),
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


def _doublings(smaller: int, larger: int) -> int:
    return round(math.log2(larger / smaller))


def _is_hopeless(times: Sequence[float], share: float) -> bool:
    """Say whether an answer is over this size's share of the time, and falling further behind."""
    is_behind = len(times) > 2 and times[-1] > max(share, _MEASURABLE)
    return is_behind and times[-1] > _GROWS_BADLY**2 * times[-3]


def _worst_case(times: Sequence[float], factor: int) -> float:
    """Project the time for `factor` times the size, taking all growth over linear as quadratic."""
    latest = times[-1] + _TICK
    quadratic = min(max(2 * (latest - 2 * times[-2]), latest / 4), latest)
    return (latest - quadratic) * factor + quadratic * factor**2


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
