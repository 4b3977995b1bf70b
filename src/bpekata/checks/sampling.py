"""Grade an estimate of a count of tokens. No estimate is compared with the reference's."""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from functools import cache
from numbers import Real
from random import Random
from typing import NamedTuple

from bpekata.checks.prose import prose
from bpekata.checks.spy import Spy, member
from bpekata.runner.failure import Failed, Failure

HALF = 100_000  # bytes
# An estimate fails only if it misses by this many standard errors, which rules out bad luck.
_STANDARD_ERRORS = 4


def count_words(data: bytes) -> int:
    """Stand in for a tokenizer that has learned English: prose is cheap, and digits are not."""
    return len(re.findall(rb"(?s) ?[a-z]{1,8}|.", data))


def count_syllables(data: bytes) -> int:
    """Stand in for a tokenizer with a smaller vocabulary."""
    return len(re.findall(rb"(?s) ?[a-z]{1,2}|.", data))


@cache
def prose_then_hex() -> bytes:
    return prose().encode()[:HALF] + Random(0).randbytes(HALF // 2).hex().encode()


@cache
def hex_then_prose() -> bytes:
    return prose_then_hex()[HALF:] + prose_then_hex()[:HALF]


class Estimate(NamedTuple):
    value: float
    samples: list[bytes]  # what `count_tokens` was given

    @property
    def spent(self) -> int:
        return sum(map(len, self.samples))


class Estimator:
    """Calls an answer's `estimate_count`, and records what that passes to `count_tokens`.

    `data` is the bytes themselves, or one of the functions above, whose name is shorter to show.
    """

    def __init__(
        self, kata: Spy, data: bytes | Callable[[], bytes], count: Callable[[bytes], int]
    ) -> None:
        self._kata = kata
        self._count = count
        self.data = data if isinstance(data, bytes) else data()
        self._shown = _brief(data) if isinstance(data, bytes) else f"{data.__name__}()"
        self.samples: list[bytes] = []  # of the latest call, even if it raised

    def __call__(self, budget: int, seed: int = 0) -> Estimate:
        samples = self.samples = []

        def count_tokens(sample: bytes) -> int:
            samples.append(sample)
            return self._count(sample)

        arguments = f"{self._shown}, {self._count.__name__}, {budget}, Random({seed})"
        call = f"from {__name__} import *\nestimate_count({arguments})"
        with self._kata.unchecked(call) as module:
            value = member(module, "estimate_count")(self.data, count_tokens, budget, Random(seed))
        if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
            message = "`estimate_count` has to return a finite number."
            raise Failed(Failure("bad-return", message, expected="a float", actual=repr(value)))
        return Estimate(float(value), samples)


def _brief(data: bytes) -> str:
    """Return code for some bytes. A long run of one unit is shown as a product."""
    unit = data[: (data + data).find(data, 1)]
    return f"{unit!r} * {len(data) // len(unit)}" if len(data) > 40 else repr(data)


def accuracy_failure(values: Sequence[float], true_count: int) -> tuple[str, str] | None:
    """Return what was promised and what happened, if the estimates clearly fall short.

    >>> accuracy_failure([95.0, 110.0] * 20, 100) is None
    True
    >>> accuracy_failure([50.0, 150.0] * 20, 100)[1]
    '0 of 40 are, over seeds 0 to 39'
    """
    runs, mean = len(values), statistics.fmean(values)
    seeds = f"over seeds 0 to {runs - 1}"
    noise = _STANDARD_ERRORS * statistics.pstdev(values) / math.sqrt(runs)
    if abs(mean - true_count) - noise > 0.1 * true_count:
        how = f"{abs(mean / true_count - 1):.0%} too {'high' if mean > true_count else 'low'}"
        return f"a mean within 10% of {true_count:,}", f"a mean of {mean:,.0f} {seeds}: {how}"
    close = sum(abs(value - true_count) <= 0.2 * true_count for value in values)
    if close < runs / 2 - _STANDARD_ERRORS * math.sqrt(runs) / 2:
        promise = f"half of the estimates within 20% of {true_count:,}"
        return promise, f"{close} of {runs} are, {seeds}"
    return None


def sampling_mistake(
    estimates: Sequence[Estimate], data: bytes, count: Callable[[bytes], int]
) -> str:
    """Return the name of what is wrong with the samples themselves, or ""."""
    if not all(each.spent for each in estimates):
        return ""
    samples = [bytes(sample) for sample in estimates[0].samples]
    density = sum(map(count, samples)) / estimates[0].spent
    if estimates[0].spent / len(samples) < 16 and density > 1.1 * count(data) / len(data):
        return "sample-windows-tiny"
    one_sided = sum(not 0.1 < _share_of_prose(each) < 0.9 for each in estimates)
    return "sample-one-region" if one_sided > len(estimates) / 2 else ""


def _share_of_prose(estimate: Estimate) -> float:
    sampled = b"".join(estimate.samples)
    hexadecimal = sum(map(len, re.findall(rb"[0-9a-f]{8,}", sampled)))
    return 1 - hexadecimal / len(sampled)
