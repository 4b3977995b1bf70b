"""What a bench has measured, and what follows from it."""

from dataclasses import dataclass, field
from math import log
from statistics import linear_regression

PROJECTED_CHARS = 30_000_000
_FITTED = 4  # the largest sizes: in the smaller ones, fixed costs hide the growth


@dataclass(frozen=True)
class Row:
    trainer: str
    chars: int
    merges: int
    seconds: float
    peak_bytes: int
    pair_updates: int | None


@dataclass
class Results:
    rows: list[Row] = field(default_factory=list)
    on_a_run: list[Row] = field(default_factory=list)  # a text of one letter
    dropped: dict[str, str] = field(default_factory=dict)  # the reason, by trainer
    disagree: list[str] = field(default_factory=list)  # the trainers that learned different merges
    stopped: str | None = None  # why the text could not be used any further

    def by_trainer(self) -> dict[str, list[Row]]:
        names = dict.fromkeys(row.trainer for row in self.rows)
        return {name: [row for row in self.rows if row.trainer == name] for name in names}

    def exponents(self) -> dict[str, float]:
        """Return, for each trainer, the k for which its time grows like n to the power k."""
        points = {name: rows[-_FITTED:] for name, rows in self.by_trainer().items() if rows[1:]}
        return {
            name: linear_regression(
                [log(row.chars) for row in rows], [log(row.seconds) for row in rows]
            ).slope
            for name, rows in points.items()
        }

    def projections(self) -> dict[str, float]:
        """Return the seconds for `PROJECTED_CHARS`, if each were to go on growing as it has."""
        last = {row.trainer: row for row in self.rows}
        return {
            name: last[name].seconds * (PROJECTED_CHARS / last[name].chars) ** max(exponent, 1)
            for name, exponent in self.exponents().items()
        }
