"""Grade speed: CPU time beside the reference's in the same run, on sizes that double.

An answer is too slow once it needs more, at any size, than its limit allows for the largest, so a
fixed cost never fails it. One that is far behind and plainly quadratic is stopped sooner.
"""

import gc
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any, get_type_hints

from bpekata.checks.prose import prose
from bpekata.checks.shapes import as_plain
from bpekata.checks.spy import Spy
from bpekata.checks.texts import doubled_words, repeated
from bpekata.runner.failure import Failed, Failure

Arguments = tuple[Any, ...]

_DOUBLINGS = 7
_NEAR_MISS = 1.5  # up to this many times the limit, an answer passes if it grows well
_GROWS_WELL = 2.5  # times the time, for twice the input
_GROWS_BADLY = 3
_MEASURABLE = 0.3  # seconds


@dataclass(frozen=True)
class SpeedTest:
    """A function, what it is given at each size, and how many times slower it may be.

    Where the reference is all but instant, as on a run, `baseline` is other input to time it on.
    """

    function: str
    about: str
    arguments: Callable[[int], Arguments]
    largest: int
    limit: float
    baseline: Callable[[int], Arguments] | None = None

    def run(self, kata: Spy) -> None:
        """Raise `Failed` if the answer is too slow, or differs from the reference."""
        reference = getattr(kata.reference, self.function)
        standard = (self.baseline or self.arguments)(self.largest)
        allowed = self.limit * timed(reference, standard)[0]
        times: list[float] = []
        for size in (self.largest >> shift for shift in range(_DOUBLINGS, -1, -1)):
            times.append(self._time(kata, size, allowed))
            if allowed < times[-1] < 2 * allowed:  # It may have been a busy moment.
                times[-1] = min(times[-1], self._time(kata, size, allowed))
            if _is_hopeless(times, allowed * size / self.largest):
                raise Failed(self._too_slow(kata, size, times, allowed))
            if times[-1] > allowed:
                near = size == self.largest and times[-1] < _NEAR_MISS * allowed
                if not (near and times[-1] < _GROWS_WELL**3 * times[-4]):
                    raise Failed(self._too_slow(kata, size, times, allowed))

    def _call(self, size: int) -> str:
        return f"{self.function}(<{size:,} characters: {self.about}>)"

    def _time(self, kata: Spy, size: int, allowed: float) -> float:
        reference, arguments = getattr(kata.reference, self.function), self.arguments(size)
        expected = reference(*arguments)
        with kata.unchecked(self._call(size), seconds=5 + 20 * allowed) as module:
            seconds, result = timed(getattr(module, self.function), arguments)
        actual = as_plain(result, get_type_hints(reference)["return"], self.function)
        if actual != expected:
            raise Failed(_first_difference(expected, actual))
        return seconds

    def _too_slow(self, kata: Spy, size: int, times: Sequence[float], allowed: float) -> Failure:
        par, _ = timed(getattr(kata.reference, self.function), self.arguments(size))
        advice = []
        if len(times) > 1:
            growth = times[-1] / max(times[-2], 1e-6)
            advice.append(
                f"Doubling the text took {growth:.1f}× as long. Linear is 2×, quadratic 4×."
            )
            if times[-1] < allowed:
                projected = times[-1] * growth ** (_DOUBLINGS + 1 - len(times))
                advice.append(f"It was stopped early, on course for about {projected:,.0f} s.")
        with kata.unchecked(self._call(size), seconds=5 + 20 * allowed) as module:
            function = getattr(module, self.function)
            lines = _profile(function, self.arguments(size // 2), module.__file__)
        line = None
        for line, samples in lines.most_common(1):
            advice.append(f"{samples / lines.total():.0%} of the time went to line {line}.")
        return Failure(
            "too-slow",
            "the result is right, but it takes too long.",
            call=self._call(size),
            expected=f"at most {allowed:.2f} s, even for {self.largest:,} characters",
            actual=f"{times[-1]:.2f} s for {size:,}, where the reference takes {par:.3f} s",
            line=line,
            advice="\n".join(advice),
        )


def _is_hopeless(times: Sequence[float], share: float) -> bool:
    """Say whether an answer is over this size's share of the time, and falling behind."""
    behind = len(times) > 2 and times[-1] > max(share, _MEASURABLE)
    return behind and times[-1] > _GROWS_BADLY**2 * times[-3]


def many_merges(size: int) -> Arguments:
    return doubled_words(size), 2


def training_speed_tests() -> list[SpeedTest]:
    """Return what an incremental `train(text, threshold)` must keep up with.

    The limits are multiples of kata 8's reference, which is the textbook linked list with a heap.
    """

    def run(unit: str, size: int) -> Arguments:
        return repeated(unit, size), 2

    return [
        SpeedTest("train", "random words, each twice", many_merges, 100_000, limit=12),
        SpeedTest("train", "English", lambda size: (prose()[:size], 2), 100_000, limit=25),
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
    copies = [arg.copy() if isinstance(arg, list | dict) else arg for arg in arguments]
    gc.disable()
    try:
        start = time.process_time()
        result = function(*copies)
        return time.process_time() - start, result
    finally:
        gc.enable()


def _profile(function: Callable[..., Any], arguments: Arguments, file: str) -> Counter[int]:
    """Make a call, and count how often a glance finds it at each line of `file`."""
    lines: Counter[int] = Counter()
    runner, done = threading.get_ident(), threading.Event()

    def glance() -> None:
        while not done.wait(0.001):
            frame: Any = sys._current_frames()[runner]
            while frame and frame.f_code.co_filename != file:
                frame = frame.f_back
            if frame and frame.f_lineno:
                lines[frame.f_lineno] += 1

    watcher = threading.Thread(target=glance, daemon=True)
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
