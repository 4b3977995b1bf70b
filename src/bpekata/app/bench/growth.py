"""Fit a power law to measurements, or say why they are too few or too noisy for one."""

from collections.abc import Sequence
from math import hypot, log, sqrt
from statistics import fmean, linear_regression
from typing import NamedTuple

MIN_SIZES = 4
FITTED_SIZES = 6  # Only the largest sizes are fitted: in smaller ones, fixed costs hide the growth.

_MIN_SPAN = 8  # the least ratio of the largest size to the smallest
_MIN_SECONDS = 0.05  # seconds, at the largest size
_MIN_MARGIN = 0.05
_MAX_MARGIN = 0.3
_MAX_DRIFT = 0.15
GOOD_MARGIN = 0.25  # A bench that may go on tries to get every margin below this.


class Growth(NamedTuple):
    """A time grows like n to the power `exponent`, give or take `margin`."""

    exponent: float
    margin: float

    def __str__(self) -> str:
        return f"n^{self.exponent:.2f} ± {self.margin:.2f}"


class CannotTell(NamedTuple):
    reason: str


def fit_times(
    sizes: Sequence[int], seconds: Sequence[float], paces: Sequence[float]
) -> Growth | CannotTell:
    """Fit the times. `paces` are the times of one fixed loop, taken beside each of them.

    The margin combines two independent errors: twice the slope's standard error, and the slope of
    the fixed loop's times, which measures how much the machine itself slowed down meanwhile.

    >>> fit_times([1000, 2000, 4000], [1, 4, 16], [1, 1, 1])
    CannotTell(reason='a fit needs 4 sizes, and it has 3')
    """
    sizes, seconds, paces = sizes[-FITTED_SIZES:], seconds[-FITTED_SIZES:], paces[-FITTED_SIZES:]
    if too_few := _too_few(sizes):
        return too_few
    if seconds[-1] < _MIN_SECONDS:
        return CannotTell("its times are so short that fixed costs may hide the growth")
    exponent, error = _slope(sizes, seconds)
    drift, _ = _slope(sizes, paces)
    margin = hypot(2 * error, drift)
    if margin > _MAX_MARGIN or abs(drift) > _MAX_DRIFT:
        return CannotTell("its times do not lie on one curve, perhaps because the machine is busy")
    return Growth(exponent, max(margin, _MIN_MARGIN))


def most_delayed(sizes: Sequence[int], seconds: Sequence[float]) -> list[int]:
    """Return the fitted sizes, starting with the one whose time lies furthest above the curve.

    Other programs only ever add time, so that one is the likeliest to change when measured again.

    >>> most_delayed([1, 2, 4, 8], [1, 2, 9, 8])[0]
    4
    """
    times = dict(zip(sizes[-FITTED_SIZES:], seconds[-FITTED_SIZES:], strict=True))
    exponent, _ = _slope(list(times), list(times.values()))
    return sorted(times, key=lambda size: -times[size] / size**exponent)


def fit_counts(sizes: Sequence[int], counts: Sequence[int]) -> float | None:
    """Return the exponent of counted work, which is the same on any machine.

    >>> round(fit_counts([1, 2, 4, 8], [1, 4, 16, 64]), 2)
    2.0
    """
    sizes, counts = sizes[-FITTED_SIZES:], counts[-FITTED_SIZES:]
    return None if _too_few(sizes) else _slope(sizes, counts)[0]


def _too_few(sizes: Sequence[int]) -> CannotTell | None:
    if len(sizes) < MIN_SIZES:
        return CannotTell(f"a fit needs {MIN_SIZES} sizes, and it has {len(sizes)}")
    if sizes[-1] < _MIN_SPAN * sizes[0]:
        return CannotTell(f"its sizes span less than {_MIN_SPAN}×")
    return None


def _slope(sizes: Sequence[int], values: Sequence[float]) -> tuple[float, float]:
    """Return the slope on log-log axes, and its standard error."""
    xs, ys = [*map(log, sizes)], [*map(log, values)]
    slope, intercept = linear_regression(xs, ys)
    residuals = sum((y - slope * x - intercept) ** 2 for x, y in zip(xs, ys, strict=True))
    spread = sum((x - fmean(xs)) ** 2 for x in xs)
    return slope, sqrt(residuals / (len(xs) - 2) / spread)
