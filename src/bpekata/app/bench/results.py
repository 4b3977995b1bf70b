"""What a bench has measured, and what follows from it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bpekata.app.bench.growth import CannotTell, Growth, fit_counts, fit_times
from bpekata.app.bench.trainers import INCREMENTAL, NAIVE
from bpekata.oracle.incremental import PairUpdates
from bpekata.text import duration

PROJECTED_CHARS = 30_000_000
_SLOWEST_LINE = 1e-6  # seconds; an ordinary line of Python takes a tenth of this, or less
PROJECTIONS_ASSUME = (
    "A projection is not a measurement. It assumes that the time goes on growing at the fitted"
    " rate, and at least linearly, and that memory does not run out."
)
THRESHOLD_NOTE = (
    "At threshold 2, every pair that occurs twice is merged, so the merges grow with the text."
    " Stopping at a fixed number, such as 10,000 merges, is far less work."
)


@dataclass(frozen=True)
class Row:
    trainer: str
    chars: int
    merges: int
    seconds: float
    peak_bytes: int
    pair_updates: int | None
    peak_is_partial: bool = False  # The true peak may be higher.
    pace: float = 1.0  # the seconds that a fixed loop took, just before and after
    lines_run: int | None = None  # of a learner's trainer, at its first sizes


class Projection(NamedTuple):
    """The seconds for `PROJECTED_CHARS`, at the fitted exponent and at both ends of its margin."""

    seconds: float
    least: float
    most: float

    def __str__(self) -> str:
        """Return the range, to two significant digits.

        >>> print(Projection(200, 171.3, 86400 * 12.34))
        2.9 min to 12 days
        """
        return " to ".join(dict.fromkeys(map(rough_duration, (self.least, self.most))))


@dataclass
class Results:
    trainers: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    work: dict[int, PairUpdates] = field(default_factory=dict)  # by size
    on_a_run: list[Row] = field(default_factory=list)  # a text of one letter
    dropped: dict[str, str] = field(default_factory=dict)  # why it went no further, by trainer
    # The trainers that would reach a larger size with more time.
    out_of_time: list[str] = field(default_factory=list)
    disagree: list[str] = field(default_factory=list)  # the trainers that learned different merges
    left_out: list[str] = field(default_factory=list)  # a sentence for each own trainer that fails
    stopped: str | None = None  # why the text could not be used any further

    def by_trainer(self) -> dict[str, list[Row]]:
        return {name: [row for row in self.rows if row.trainer == name] for name in self.trainers}

    def growth(self) -> dict[str, Growth | CannotTell]:
        """Return how each trainer's time grows, or why its measurements do not show that."""
        return {
            name: fit_times(
                [row.chars for row in rows],
                [row.seconds for row in rows],
                [row.pace for row in rows],
            )
            for name, rows in self.by_trainer().items()
        }

    def exponents(self) -> dict[str, float | None]:
        """Return, for each trainer, the k for which its time grows like n to the power k."""
        fits = self.growth().items()
        return {name: fit.exponent if isinstance(fit, Growth) else None for name, fit in fits}

    def work_exponents(self) -> dict[str, float | None]:
        """Return each trainer's exponent for pair updates, counted even where it did not run."""
        sizes = sorted(self.work)
        return {
            NAIVE: fit_counts(sizes, [self.work[size].naive for size in sizes]),
            INCREMENTAL: fit_counts(sizes, [self.work[size].incremental for size in sizes]),
        }

    def line_exponents(self) -> dict[str, float | None]:
        """Return the exponent for lines run, of each trainer whose lines were counted.

        It is None if the lines take so long that the real work must be inside a library.
        """
        exponents = {}
        for name, rows in self.by_trainer().items():
            if counted := {row.chars: row.lines_run for row in rows if row.lines_run}:
                last = rows[len(counted) - 1]
                is_python = last.seconds / counted[last.chars] < _SLOWEST_LINE
                fit = fit_counts(list(counted), list(counted.values()))
                exponents[name] = fit if is_python else None
        return exponents

    def projections(self) -> dict[str, Projection]:
        """Return a projection for each trainer whose growth is known."""
        last = {row.trainer: row for row in self.rows}
        fits = self.growth().items()
        return {name: _project(last[name], fit) for name, fit in fits if isinstance(fit, Growth)}


def _project(last: Row, growth: Growth) -> Projection:
    exponent, margin = max(growth.exponent, 1), growth.margin
    seconds, least, most = (
        last.seconds * (PROJECTED_CHARS / last.chars) ** power
        for power in (exponent, max(exponent - margin, 1), exponent + margin)
    )
    return Projection(seconds, least, most)


def two_digits(number: float) -> str:
    """Return a number to two significant digits, since a repeat would not give the third.

    >>> two_digits(1234.5), two_digits(0.0456)
    ('1,200', '0.046')
    """
    return f"{float(f'{number:.2g}'):,.12g}"


def rough_duration(seconds: float) -> str:
    """Return a time in the unit that suits it, to two significant digits."""
    number, unit = duration(seconds).split()
    exact = seconds * 1000 if unit == "ms" else float(number.replace(",", ""))
    return f"{two_digits(exact)} {unit}"
