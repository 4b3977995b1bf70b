"""Locate the next bug in a failing answer. An edit is a repair only if it passes a full grade."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

from bpekata.diagnosis.locate.code import Code, CodeEdit
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.ranking import Strength, Tried, best_location
from bpekata.errors import GraderError
from bpekata.grading.edit_tasks import (
    SEARCHERS,
    RepairTarget,
    find_clue,
    find_refusal,
    try_edits,
    try_the_helper,
)
from bpekata.grading.grader import PROBING, TESTING
from bpekata.runner.failure import Failure
from bpekata.runner.runner import OutOfTime, Runner
from bpekata.runner.snapshot import Snapshot

Grader = Callable[[Snapshot], Failure | None]

SECONDS = 30
# After an edit that helps, this many more are tried, in case one of them does better.
_PATIENCE = {Strength.MENDS_THE_FAILURE: 800, Strength.MENDS_OTHERS: 1_500}
_FAILS_AT_SIZE = (
    "One small edit here passes every test but those on speed, so there is more to fix."
)
_PASSES = "One small edit here makes the tests pass."


def locate(
    runner: Runner,
    snapshot: Snapshot,
    failure: Failure,
    standard: RepairTarget,
    grade: Grader,
    seconds: float = SECONDS,
    grade_speed: Grader | None = None,
) -> Location:
    """Return where a bug is, as far as can be found in `seconds`.

    `grade_speed` runs the slow tests that `grade` leaves out, if there are any.
    """
    search = _EditSearch(runner, snapshot, standard, failure)
    clue = None
    ran_out_of_time = False
    try:
        with runner.time_limit(seconds):
            runner.on_progress("Following your code on the failing input…")
            runner.warm_up(TESTING, SEARCHERS)
            clues, _ = runner.run(find_clue, snapshot, standard, failure, setup=PROBING)
            clue = next(iter(clues), None)
            if failure.call and failure.kind != "too-slow":
                refusals, _ = runner.run(find_refusal, snapshot.confined(), failure, setup=PROBING)
                if refusals:
                    return clue or Location(f"No edits were tried: {refusals[0]}.")
                if edited := search.run(clue, grade, grade_speed or (lambda _: None)):
                    return edited
    except OutOfTime:
        ran_out_of_time = True
    tried = f"{len(search.tried):,} small edits were tried"
    ending = "the time ran out" if ran_out_of_time else "none clearly helps"
    found = best_location(search.code, search.helpful, clue)
    if found is None:
        found = Location(f"The bug could not be located: {tried}, and {ending}.")
    elif ran_out_of_time and not found.fixed:
        found = replace(found, message=f"{found.message} Then {tried}, until {ending}.")
    return replace(found, ran_out_of_time=ran_out_of_time)


class _EditSearch:
    def __init__(
        self, runner: Runner, snapshot: Snapshot, standard: RepairTarget, failure: Failure
    ) -> None:
        self.code = Code(snapshot.source.text)
        self.tried: set[CodeEdit] = set()
        self.helpful: list[Tried] = []
        self._runner, self._snapshot, self._standard = runner, snapshot, standard
        self._failures = [failure]  # the first, and those of edits that seemed to repair it
        self._graded: set[CodeEdit] = set()
        self._enough = math.inf  # edits

    def run(self, clue: Location | None, grade: Grader, grade_speed: Grader) -> Location | None:
        """Return the first edit that mends a wrong helper, or that makes every result right."""
        if clue and clue.proof == "state" and clue.function:
            trying = try_the_helper, self._snapshot.confined(), self._standard, self._failures[0]
            for found in self._runner.run(*trying, clue, setup=PROBING)[0]:
                edited = self._snapshot.with_edit(found.fixed or "")
                still_fails = grade(edited) or grade_speed(edited)
                return found if still_fails else replace(found, message=_PASSES, proof="edit")
        if clue and clue.proof == "state" and clue.line:  # There is already a line to show.
            self._enough = _PATIENCE[Strength.MENDS_OTHERS]
        while best := self._next_that_mends_every_case():
            tried, edit = len(self.tried), best.edit
            self._runner.on_progress(f"Running all the tests on an edit ({tried:,} tried)…")
            self._graded.add(edit)
            edited = self._snapshot.with_edit(fixed := self.code.apply(edit))
            found = Location(_PASSES, self.code.function_at(edit.line), edit.line, "edit", fixed)
            if failure := grade(edited):
                # Trying the edit again, with this failure too, shows if the edit is what causes it.
                self._failures.append(failure)
                self.tried.remove(edit)
            elif not grade_speed(edited):
                return found
            elif best.kind in ("slips", "function_start_edits"):  # These hardly slow code down.
                return replace(found, message=_FAILS_AT_SIZE, proof="progress")
        return None

    def _next_that_mends_every_case(self) -> Tried | None:
        """After an edit has killed a child, the search goes on with new children."""
        start = partial(self._runner.start, try_edits, self._snapshot.confined(), setup=TESTING)
        while len(self.tried) <= self._enough:
            before = len(self.tried)
            try:
                with ExitStack() as stack:
                    jobs = [
                        stack.enter_context(start(self._standard, self._failures, self.tried, n))
                        for n in range(SEARCHERS)
                    ]
                    found = self._read(filter(None, chain.from_iterable(zip_longest(*jobs))))
                if found or len(self.tried) == before or not any(job.crash for job in jobs):
                    return found
            except GraderError:  # An edit can also hold a child up between two of its calls.
                if len(self.tried) == before:
                    raise
        return None

    def _read(self, results: Iterator[Tried]) -> Tried | None:
        for each in results:
            self.tried.add(each.edit)
            if each.effect and (each.effect.left or each.effect.broken):
                self.helpful.append(each)
                patience = _PATIENCE.get(each.strength, math.inf)
                self._enough = min(self._enough, len(self.tried) + patience)
            elif each.effect and each.edit not in self._graded:
                return each
            if len(self.tried) > self._enough:
                break
            if len(self.tried) % 100 == 1:
                self._runner.on_progress(f"Trying small edits of a copy: {len(self.tried):,}…")
        return None
