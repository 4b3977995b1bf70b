"""Run every trainer on ever longer prefixes of a text, and then strengthen the weakest fits."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bpekata.app.bench.growth import GOOD_MARGIN, MIN_SIZES, Growth, most_delayed
from bpekata.app.bench.measuring import THRESHOLD, Measurement, count_lines, digest, measure
from bpekata.app.bench.results import Results, Row
from bpekata.app.bench.trainers import INCREMENTAL, NAIVE, Trainer
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.oracle.incremental import PairUpdates, count_pair_updates
from bpekata.solutions.k10_huge_text import learn
from bpekata.tokenizer.limits import limit_total_length

USUAL_SECONDS, PATIENT_SECONDS = 28, 120
MAX_TOKEN_CHARS = 30_000_000  # characters in all the learned tokens
_FIRST_SIZE = 1_000
_ALWAYS_MEASURED = 2  # This many sizes are measured, however little time there is.
_STEADY_SIZES = MIN_SIZES + 1  # With fewer, one noisy time is enough to spoil a fit.
_MAX_TIMINGS = 3  # of one trainer at one size
_RUN_CHARS = 100_000
_LINEAR, _QUADRATIC = 2.3, 4.2  # How many times longer twice the text takes, with a small margin.

# Called with the results so far, after each new measurement.
Listener = Callable[[Results], object]


def sizes(length: int) -> list[int]:
    """Return three or more sizes that double, from about a thousand to about `length`.

    >>> sizes(9000)
    [1125, 2250, 4500, 9000]
    """
    doublings = max(2, (length // _FIRST_SIZE).bit_length() - 1)
    return [length >> doublings << step for step in range(doublings + 1)]


def compare(
    session: Session,
    text: str,
    competitors: Sequence[Trainer],
    seconds: float | None,
    on_measurement: Listener = lambda _: None,
    absent: Sequence[str] = (),
) -> Results:
    """Measure these trainers on prefixes of a text. `absent` says why others take no part."""
    measuring = _Bench(session, text, competitors, seconds)
    measuring.results.left_out += absent
    return measuring.run(on_measurement)


class _Expected(NamedTuple):
    """What training on a text must give."""

    merges: int
    digest: str
    work: PairUpdates
    cost: float  # the wall seconds that it took to work this out


def _expected(text: str, clock: Callable[[], float]) -> _Expected:
    start = clock()
    merges = list(limit_total_length(MAX_TOKEN_CHARS, learn(text, THRESHOLD)))
    return _Expected(len(merges), digest(merges), count_pair_updates(text, merges), clock() - start)


@dataclass
class _Runs:
    """One trainer's measurements so far, each with the wall seconds that it cost."""

    trainer: Trainer
    measurements: list[Measurement] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    repeats: Counter[int] = field(default_factory=Counter)  # by size

    def next_cost(self) -> float:
        """Estimate the wall seconds for twice the text, assuming that the overhead is fixed."""
        if len(self.measurements) < 2:
            return 0
        earlier, last = self.measurements[-2:]
        growth = min(max(1.1 * last.seconds / earlier.seconds, _LINEAR), _QUADRATIC)
        return self.costs[-1] + (growth - 1) * last.wall_seconds

    def priority(self) -> tuple[int, float]:
        """First every trainer gets enough sizes for a fit, and then an equal share of the time."""
        return min(len(self.costs), _STEADY_SIZES), sum(self.costs) + self.next_cost()


class _Bench:
    def __init__(
        self, session: Session, text: str, competitors: Sequence[Trainer], seconds: float | None
    ) -> None:
        self.session, self.text, self.competitors = session, text, competitors
        self.end = session.clock() + (seconds or USUAL_SECONDS)
        self.last_end = session.clock() + (seconds or PATIENT_SECONDS)
        self.time_limit = 30 + 2 * (seconds or PATIENT_SECONDS)  # Only a hang takes this long.
        self.sizes = sizes(len(text))
        self.expected: dict[int, _Expected] = {}
        self.results = Results([trainer.name for trainer in competitors])

    def run(self, on_measurement: Listener) -> Results:
        self._time_a_run_of_one_letter()
        waiting = everyone = [_Runs(each) for each in self.competitors]
        while waiting := [runs for runs in waiting if self._can_go_on(runs)]:
            if self._measure_next(min(waiting, key=_Runs.priority)):
                on_measurement(self.results)
        self.end, waiting = self.last_end, everyone
        while waiting := [runs for runs in waiting if self._margin(runs) > GOOD_MARGIN]:
            weakest = max(waiting, key=self._margin)
            if self._strengthen(weakest):
                on_measurement(self.results)
            else:
                waiting.remove(weakest)
        return self.results

    def _margin(self, runs: _Runs) -> float:
        fit = self.results.growth()[runs.trainer.name]
        return fit.margin if isinstance(fit, Growth) else math.inf

    def _strengthen(self, runs: _Runs) -> bool:
        """Time a doubtful size again, or else a larger one. Return False if neither can be done."""
        results, name = self.results, runs.trainer.name
        if name in results.out_of_time:
            results.out_of_time.remove(name)
            del results.dropped[name]
        if name in results.dropped:
            return False
        sizes = self.sizes[: len(runs.costs)]
        if len(sizes) >= min(_STEADY_SIZES, max(len(self.sizes), MIN_SIZES)):
            doubtful = most_delayed(sizes, [each.seconds for each in runs.measurements])
            for size in sorted(doubtful, key=runs.repeats.__getitem__):
                has_time = self.session.clock() + runs.costs[sizes.index(size)] <= self.end
                if has_time and 1 + runs.repeats[size] < _MAX_TIMINGS:
                    self._measure_again(runs, size)
                    return True
        return self._can_go_on(runs) and self._measure_next(runs)

    def _measure_again(self, runs: _Runs, size: int) -> None:
        """Keep the shortest of a size's times."""
        trainer, index = runs.trainer, self.sizes.index(size)
        runs.repeats[size] += 1
        self._announce(f"{size:,} characters: {trainer.name} again, to be surer")
        found = self._measure(trainer, self.text[:size], self.expected[size])
        if found and found.seconds < runs.measurements[index].seconds:
            runs.measurements[index] = found
            old, rows = self.results.by_trainer()[trainer.name][index], self.results.rows
            rows[rows.index(old)] = replace(old, seconds=found.seconds, pace=found.pace)

    def _announce(self, what: str) -> None:
        left = max(self.end - self.session.clock(), 0)
        at_most = "at most " * (self.end == self.last_end)
        self.session.on_progress(f"{what}… ({at_most}{left:.0f} s left)")

    def _time_a_run_of_one_letter(self) -> None:
        if counted := [each for each in self.competitors if each.name in (NAIVE, INCREMENTAL)]:
            text = "a" * _RUN_CHARS
            expected = _expected(text, self.session.clock)
            for trainer in counted:
                self.session.on_progress(f"{trainer.name} on a run of one letter…")
                if found := self._measure(trainer, text, expected):
                    self.results.on_a_run.append(_row(trainer, len(text), expected, found))

    def _can_go_on(self, runs: _Runs) -> bool:
        name, done = runs.trainer.name, len(runs.costs)
        if name in self.results.dropped or done >= len(self.sizes):
            return False
        if done < _ALWAYS_MEASURED:
            return True
        size, cost = self.sizes[done], runs.next_cost()
        if size not in self.expected:
            cost += _LINEAR * self.expected[self.sizes[done - 1]].cost
        if self.session.clock() + cost <= self.end:
            return True
        self.results.dropped[name] = f"no time was left for {size:,} characters"
        self.results.out_of_time.append(name)
        return False

    def _measure_next(self, runs: _Runs) -> bool:
        """Measure a trainer at its next size, and say whether that added a row."""
        clock, results, trainer = self.session.clock, self.results, runs.trainer
        size = self.sizes[len(runs.costs)]
        self._announce(f"{size:,} characters: {trainer.name}")
        if size not in self.expected:
            try:
                self.expected[size] = _expected(self.text[:size], clock)
            except InputError as error:
                results.stopped = f"the bench stops at {size:,} characters: {error}"
                del self.sizes[self.sizes.index(size) :]
                return False
            results.work[size] = self.expected[size].work
        start = clock()
        if found := self._measure(trainer, self.text[:size], self.expected[size]):
            runs.measurements.append(found)
            runs.costs.append(clock() - start)
            row = _row(trainer, size, self.expected[size], found)
            if trainer.is_own and len(runs.costs) <= MIN_SIZES:
                counting = count_lines, trainer.snapshot, self.text[:size], self.time_limit
                row = replace(
                    row, lines_run=next(iter(self.session.runner.run(*counting)[0]), None)
                )
            results.rows.append(row)
            results.rows.sort(key=lambda row: (row.chars, results.trainers.index(row.trainer)))
        return found is not None

    def _measure(self, trainer: Trainer, text: str, expected: _Expected) -> Measurement | None:
        """Return the measurement, or else None, with the reason noted in the results."""
        at = f"at {len(text):,} characters"
        found, crash = self.session.runner.run(measure, trainer.snapshot, text, self.time_limit)
        if crash:
            self.results.dropped[trainer.name] = f"{at}, {crash.message}"
        elif found[0].digest != expected.digest:
            self.results.dropped[trainer.name] = f"different merges {at}"
            self.results.disagree.append(trainer.name)
        else:
            return found[0]
        return None


def _row(trainer: Trainer, chars: int, expected: _Expected, found: Measurement) -> Row:
    updates = {NAIVE: expected.work.naive, INCREMENTAL: expected.work.incremental}
    return Row(
        trainer.name,
        chars,
        expected.merges,
        found.seconds,
        found.peak_bytes,
        updates.get(trainer.name),
        found.peak_is_partial,
        found.pace,
    )
