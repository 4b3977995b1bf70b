"""Find the bug in a learner's failing answer."""

import difflib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bpekata.app.practice import check_file, current
from bpekata.app.session import Session
from bpekata.diagnosis.locate.location import Location
from bpekata.grading import locating
from bpekata.grading.edit_tasks import RepairTarget
from bpekata.grading.grader import grade, grade_speed
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failure
from bpekata.runner.snapshot import Snapshot, Source
from bpekata.store.cache import CachedResult


class Searched(NamedTuple):
    """Where a bug was found, with the code as it was then."""

    source: Source
    found: Location

    def key(self, hint: str) -> str:
        """Return how the history knows a hint about this bug.

        It holds the text of the line, so that a new bug starts again from the first hint, and an
        edit elsewhere in the file does not.
        """
        return f"{hint} {self.found.function} {self.source.line(self.found.line)}"

    def line_in(self, source: Source) -> int | None:
        """Return where the line is now, or None if it has been changed."""
        old, new = self.source.text.split("\n"), source.text.split("\n")
        for block in difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
            if self.found.line and block.a < self.found.line <= block.a + block.size:
                return self.found.line + block.b - block.a
        return None


def locate(session: Session, name: str | None, file: Path | None) -> tuple[Verdict, Location]:
    """Locate the bug in a file, or in the named or current kata, where it counts as a hint."""
    started = session.clock()
    verdict = check_file(session, name, file) if file else current(session, name)
    seconds = locating.SECONDS - (session.clock() - started)
    if file:
        return verdict, _search(session, verdict, seconds)
    found = location(session, verdict, seconds)
    if verdict.failure:
        source = verdict.snapshot.source if verdict.snapshot else Source(verdict.path, "")
        session.history.record(verdict.kata.id, "hint", Searched(source, found).key("locate"))
    return verdict, found


def location(session: Session, verdict: Verdict, seconds: float = locating.SECONDS) -> Location:
    """Return where the bug is in a kata of the workspace. A useful result is cached."""
    if not (verdict.failure and verdict.snapshot):
        return _search(session, verdict, seconds)
    cached = CachedResult[Location](session.workspace, f"{verdict.kata.id}-bug", verdict.snapshot)
    try:
        found = cached.read()
    except KeyError:
        session.runner.files_read.clear()
        found = _search(session, verdict, seconds)
        if not (verdict.failure.is_unfinished or (found.ran_out_of_time and not found.line)):
            cached.write(found, session.runner.files_read)
    _latest(session, verdict).write(Searched(verdict.snapshot.source, found), [])
    return found


def latest_search(session: Session, verdict: Verdict) -> Searched | None:
    """Return what was last found in a kata, whose code may have changed since."""
    with suppress(KeyError):
        return _latest(session, verdict).read()
    return None


def _latest(session: Session, verdict: Verdict) -> CachedResult[Searched]:
    return CachedResult(session.workspace, f"{verdict.kata.id}-latest-bug", None)


def _search(session: Session, verdict: Verdict, seconds: float) -> Location:
    kata, failure, snapshot = verdict.kata, verdict.failure, verdict.snapshot
    if failure is None:
        state = "passes" if verdict.state == "passed" else "is not started"
        return Location(f"Kata {kata.number} {state}, so there is no bug to locate.")
    if snapshot and kata.is_a_test_file:  # There, an edit that passes need not be a repair.
        return Location(f"Kata {kata.number} has no bug to locate: {failure.message}")
    if snapshot is None:  # It does not compile, or it has an import that is not allowed.
        line = failure.line if failure.file == str(verdict.path) else None
        return Location(
            f"It cannot run: {failure.message}", None, line, "exception" if line else None
        )

    def failure_of(edited: Snapshot) -> Failure | None:
        return grade(session.runner, kata, edited, with_speed=False).failure

    timed = partial(grade_speed, session.runner, kata) if kata.graded_on_speed else None
    standard = RepairTarget(kata)
    return locating.locate(session.runner, snapshot, failure, standard, failure_of, seconds, timed)
