"""Run every trainer on ever longer prefixes of a text, for as long as its share of time lasts."""

import time
from collections.abc import Callable, Sequence

from bpekata.bench.measuring import THRESHOLD, digest
from bpekata.bench.results import Results, Row
from bpekata.bench.trainers import INCREMENTAL, NAIVE, Trainer
from bpekata.course.catalogue import find
from bpekata.errors import InputError
from bpekata.grading.process import Job, run
from bpekata.tokenizer.limits import spelling_at_most

BUILT_IN_CHARS = 4_096_000
LONGEST_FILE = 8_192_000  # characters; no trainer gets further in the time that it has
_SHORTEST_TEXT = 100
_FIRST_SIZE = 1_000
_RUN_CHARS = 100_000
_MOST_SPELLED = 30_000_000


def sizes(length: int) -> list[int]:
    """Return three or more sizes that double, from about a thousand to about `length`.

    >>> sizes(9000)
    [1125, 2250, 4500, 9000]
    """
    doublings = max(2, (length // _FIRST_SIZE).bit_length() - 1)
    return [length >> doublings << step for step in range(doublings + 1)]


def bench(
    text: str, trainers: Sequence[Trainer], seconds: float, say: Callable[[str], object]
) -> Results:
    """Measure for about `seconds` in all. `say` hears what is being measured."""
    if len(text) < _SHORTEST_TEXT:
        raise InputError(
            f"{len(text)} characters are too few to time: give {_SHORTEST_TEXT} or more"
        )
    end = time.monotonic() + seconds
    results = Results()
    for trainer in (each for each in trainers if each.name in (NAIVE, INCREMENTAL)):
        say(f"{trainer.name} on a run of one letter…")
        results.on_a_run += _measure(trainer, "a" * _RUN_CHARS, None, seconds, results)

    learn = find(10).reference().learn
    costs: dict[str, list[float]] = {trainer.name: [] for trainer in trainers}
    for size in sizes(len(text)):
        left = [each for each in trainers if each.name not in results.dropped]
        share = (end - time.monotonic()) / max(len(left), 1)
        for trainer in left:
            if _next_cost(costs[trainer.name]) > share:
                results.dropped[trainer.name] = f"too slow for {size:,} characters"
        if not (left := [each for each in left if each.name not in results.dropped]):
            break
        try:
            expected = digest(spelling_at_most(_MOST_SPELLED, learn(text[:size], THRESHOLD)))
        except InputError as error:
            results.stopped = f"the bench stops at {size:,} characters: {error}"
            break
        for trainer in left:
            start = time.monotonic()
            say(f"{size:,} characters: {trainer.name}… ({max(end - start, 0):.0f} s left)")
            results.rows += _measure(trainer, text[:size], expected, seconds, results)
            costs[trainer.name].append(time.monotonic() - start)
    return results


def _next_cost(costs: Sequence[float]) -> float:
    """Guess the seconds that twice the text will take. Two sizes are always measured."""
    return costs[-1] * min(max(1.1 * costs[-1] / costs[-2], 2), 4) if costs[1:] else float("-inf")


def _measure(
    trainer: Trainer, text: str, expected: str | None, seconds: float, results: Results
) -> list[Row]:
    """Return the trainer's row, or else none, with the reason noted in `results`."""
    job = Job("bpekata.bench.measuring:measure", trainer.answer, (trainer.name, text, seconds))
    report = run(job)
    if report.accident:
        results.dropped[trainer.name] = f"at {len(text):,} characters, {report.accident.message}"
        return []
    if report.findings.pop("digest") != expected and expected:
        results.dropped[trainer.name] = f"different merges at {len(text):,} characters"
        results.disagree.append(trainer.name)
        return []
    return [Row(trainer.name, len(text), **report.findings)]
