"""Find the bug in a learner's failing answer."""

import difflib
from contextlib import suppress
from functools import partial
from pathlib import Path

from bpekata.app.practice import check_file, current
from bpekata.app.session import Session
from bpekata.diagnosis.locate.location import Location
from bpekata.grading import locating
from bpekata.grading.grader import grade, grade_speed
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failure
from bpekata.runner.snapshot import Snapshot
from bpekata.store.cache import CachedResult


def locate(session: Session, name: str | None, file: Path | None) -> tuple[Verdict, Location]:
    """Locate the bug in a file, or in the named or current kata, where it counts as a hint."""
    started = session.clock()
    verdict = check_file(session, name, file) if file else current(session, name)
    seconds = locating.SECONDS - (session.clock() - started)
    if file:
        return verdict, _search(session, verdict, seconds)
    if verdict.failure:
        session.history.record(verdict.kata.id, "hint", "locate")
    return verdict, location(session, verdict, seconds)


def location(session: Session, verdict: Verdict, seconds: float = locating.SECONDS) -> Location:
    """Return where the bug is in a kata of the workspace. A search that ends is cached."""
    if not (verdict.failure and verdict.snapshot):
        return _search(session, verdict, seconds)
    cached = CachedResult[Location](session.workspace, f"{verdict.kata.id}-bug", verdict.snapshot)
    with suppress(KeyError):
        return cached.read()
    session.runner.files_read.clear()
    found = _search(session, verdict, seconds)
    if not (found.ran_out_of_time or verdict.failure.is_unfinished):
        cached.write(found, session.runner.files_read)
    return found


def diff(verdict: Verdict, found: Location) -> str:
    """Return the lines that a repair removes and adds, each after a - or a +."""
    before = verdict.snapshot.source.text if verdict.snapshot else ""
    lines = difflib.unified_diff(before.splitlines(), (found.fixed or before).splitlines(), n=1)
    return "\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:])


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
    standard = locating.RepairTarget(kata)
    return locating.locate(session.runner, snapshot, failure, standard, failure_of, seconds, timed)
