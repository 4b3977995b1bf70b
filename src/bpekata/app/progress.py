"""Where each kata of a workspace stands. A kata is graded again only when something changes."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, katas
from bpekata.grading.grader import Grade, grade
from bpekata.grading.sources import Reader
from bpekata.grading.verdict import State, Verdict
from bpekata.runner.failure import Failed
from bpekata.runner.snapshot import Snapshot
from bpekata.store.cache import CachedResult

if TYPE_CHECKING:
    from bpekata.app.today import Today


class Progress:
    """The verdicts on the files as they were first read.

    With `retime`, a failure that a busy machine may have caused is not taken from the cache.
    """

    def __init__(self, session: Session, retime: bool = False) -> None:
        self.reader = Reader()
        self._session = session
        self._retime = retime
        self._verdicts: dict[str, Verdict] = {}

    def verdict(self, kata: Kata) -> Verdict:
        """Grade the learner's answer, on top of those of their earlier katas that pass."""
        if kata.id not in self._verdicts:
            path = self._session.workspace.file(kata)
            self._verdicts[kata.id] = self._grade(kata, path, in_workspace=True)
        return self._verdicts[kata.id]

    def board(self) -> list[Verdict]:
        return [self.verdict(kata) for kata in katas()]

    def file_verdict(self, kata: Kata, path: Path) -> Verdict:
        """Grade any file as a kata, on top of the references, and without the cache."""
        return self._grade(kata, path.absolute(), in_workspace=False)

    def reference_verdict(self, kata: Kata) -> Verdict:
        snapshot, _ = self.reader.snapshot(kata, kata.solution)
        failure, _ = self._cached(kata, snapshot, f"reference-{kata.id}")
        return Verdict(kata, kata.solution, "failing" if failure else "passed", failure, snapshot)

    def passing_snapshot(self, kata: Kata) -> Snapshot | None:
        verdict = self.verdict(kata)
        return verdict.snapshot if verdict.state == "passed" else None

    def snapshot(self, kata: Kata) -> tuple[Snapshot, tuple[Kata, ...]]:
        """Return an answer as it is graded, and the earlier katas whose references stand in."""
        snapshot, earlier = self.reader.snapshot(kata, self._session.workspace.file(kata))
        for own in filter(None, map(self.passing_snapshot, earlier)):
            snapshot = snapshot.on_top_of(own)
        return snapshot, tuple(each for each in earlier if each.stem not in snapshot.sources)

    def _grade(self, kata: Kata, path: Path, in_workspace: bool) -> Verdict:
        if not (self.reader.is_started(kata, path) or (in_workspace and self._was_deleted(kata))):
            return Verdict(kata, path, "todo")
        try:
            snapshot, stand_ins = (
                self.snapshot(kata) if in_workspace else self.reader.snapshot(kata, path)
            )
        except Failed as error:
            return Verdict(kata, path, "failing", error.failure)
        if in_workspace:
            failure, timings = self._cached(kata, snapshot, kata.id)
        else:
            failure, timings = self._run(kata, snapshot)
        state: State = "failing" if failure else "passed"
        own = self._failing_own_tests(kata, snapshot) if in_workspace else []
        return Verdict(kata, path, state, failure, snapshot, tuple(stand_ins), timings, own)

    def _failing_own_tests(self, kata: Kata, snapshot: Snapshot) -> list[str]:
        if kata.is_a_test_file or "def test" not in snapshot.source.text:
            return []
        from bpekata.grading.own_tests import failing_tests  # Few answers have tests.

        cached = CachedResult[list[str]](self._session.workspace, f"{kata.id}-tests", snapshot)
        with suppress(KeyError):
            return cached.read()
        names = failing_tests(self._session.runner, snapshot)
        cached.write(names, self._session.runner.files_read)
        return names

    def _was_deleted(self, kata: Kata) -> bool:
        """Say whether a kata's file is missing although it has been graded since its last reset."""
        if self._session.workspace.file(kata).exists():
            return False
        events = self._session.history.since_reset(kata.id)
        return any(event.what in ("passed", "failing") for event in events)

    def _cached(self, kata: Kata, snapshot: Snapshot, name: str) -> Grade:
        cached = CachedResult[Grade](self._session.workspace, name, snapshot)
        with suppress(KeyError):
            result = cached.read()
            if not (self._retime and result.failure and result.failure.depends_on_load):
                return result
        files_read = self._session.runner.files_read
        files_read.clear()
        result = self._run(kata, snapshot)
        if not (result.failure and result.failure.is_unfinished):
            cached.write(result, files_read)
        return result

    def _run(self, kata: Kata, snapshot: Snapshot) -> Grade:
        self._session.on_progress(f"Checking kata {kata.number}…")
        return grade(self._session.runner, kata, snapshot)


def next_up(board: list[Verdict], plan: "Today") -> Verdict | None:
    """Return the first kata that fails or is being redone, or else the plan's next after a pass."""
    verdicts = {each.kata.id: each for each in board}
    failing = [each for each in board if each.state == "failing"]
    redone = [verdicts[step.kata.id] for step in plan.steps if step.kata and step.is_redo]
    planned = [verdicts[kata.id] for kata in plan.katas]
    reached = max((i for i, each in enumerate(planned) if each.state == "passed"), default=0)
    todo = (each for each in [*redone, *planned[reached:], *planned] if each.state == "todo")
    return failing[0] if failing else next(todo, None)
