"""Where the bench's curves go, on log-log axes. A template draws them."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

from bpekata.app.bench.results import Results, rough_duration

WIDTH, HEIGHT = 680, 430
LEFT, RIGHT, TOP, BOTTOM = 62, 650, 14, 384  # the edges of the area that holds the curves


class Tick(NamedTuple):
    position: float
    label: str


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    curves: dict[str, list[Point]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    top: int = TOP
    bottom: int = BOTTOM


class _Axis:
    """Runs between powers of ten, from pixel `start` to pixel `end`."""

    def __init__(self, values: list[float], start: int, end: int) -> None:
        self.low, self.high = floor(log10(min(values))), ceil(log10(max(values)))
        self.start, self.end = start, end

    def position(self, value: float) -> float:
        share = (log10(value) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def powers(self) -> list[float]:
        return [10**power for power in range(self.low, self.high + 1)]


def chart(results: Results) -> Chart:
    """The axes start out large enough for a usual run, so that they seldom jump."""
    x = _Axis([1e3, 1e6, *(row.chars for row in results.rows)], LEFT, RIGHT)
    y = _Axis([1e-3, 10, *(row.seconds for row in results.rows)], BOTTOM, TOP)
    return Chart(
        [Tick(x.position(chars), f"{chars:,}") for chars in x.powers()],
        [Tick(y.position(seconds), rough_duration(seconds)) for seconds in y.powers()],
        {
            name: [Point(x.position(row.chars), y.position(row.seconds)) for row in rows]
            for name, rows in results.by_trainer().items()
        },
    )
