"""Check a learner's katas, and record in the history what is new."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from bpekata.app.progress import Progress, next_up
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, katas
from bpekata.errors import InputError
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failed

if TYPE_CHECKING:
    from bpekata.app.today import Today


@dataclass(frozen=True)
class CheckResult:
    board: list[Verdict]
    just_passed: Verdict | None  # the latest kata whose passing code was new to this check
    next_up: Verdict | None
    references: list[Verdict]  # Shown until a kata is started, as proof that the set-up works.
    plan: "Today"

    @property
    def in_view(self) -> list[Verdict]:
        """The katas that are started or planned. The first seven come before any later ones."""
        planned = [each for each in self.board if each.kata in self.plan.katas]
        if any(each.kata.is_essential and each.state != "passed" for each in planned):
            planned = [each for each in planned if each.kata.is_essential]
        due = [
            step.kata for step in self.plan.steps if step.is_redo or step.kata in self.plan.katas
        ]
        shown = [*planned, self.next_up]
        return [v for v in self.board if v.state != "todo" or v in shown or v.kata in due]

    @property
    def fails(self) -> bool:
        return any(each.failure for each in [*self.board, *self.references])

    @property
    def is_ready_for_a_mock(self) -> bool:
        return all(each.state == "passed" for each in self.board if each.kata.is_essential)

    @property
    def not_in_workspace(self) -> list[Verdict]:
        """The katas that are newer than the workspace, so that it has no file for them yet."""
        return [each for each in self.board if each.state == "todo" and not each.path.exists()]


def check_all(
    session: Session, saved: Collection[str] | None = None, retime: bool = True
) -> CheckResult:
    """Grade every kata that has been started.

    A front end that grades on each save gives the names of the `saved` files. A failure among them
    is then the next thing to fix, and the references are not graded.
    """
    progress = Progress(session, retime)
    board = progress.board()
    saved_failures = [v for v in board if v.failure and v.kata.filename in (saved or ())]
    started = [each for each in board if each.state != "todo"]
    just_passed = None
    for verdict in started:
        if _record(session, progress, verdict) and verdict.state == "passed":
            just_passed = verdict
    plan = _plan(session, board)
    upcoming = saved_failures[0] if saved_failures else next_up(board, plan)
    if upcoming and upcoming.state == "todo":
        _record(session, progress, upcoming)
    references = []
    if not started and saved is None:
        references = [progress.reference_verdict(k) for k in katas() if k.is_essential]
    return CheckResult(board, just_passed, upcoming, references, plan)


def check_one(session: Session, name: str) -> Verdict:
    progress = Progress(session, retime=True)
    verdict = progress.verdict(find(name))
    _record(session, progress, verdict)
    return verdict


def check_saved(session: Session, name: str, deliberate: bool) -> Verdict:
    """Grade a kata for an editor that saves by itself.

    Code that is half typed makes mistakes that its author would not, so a failure is recorded only
    if the check was asked for.
    """
    progress = Progress(session, retime=deliberate)
    verdict = progress.verdict(find(name))
    if deliberate or not verdict.failure:
        _record(session, progress, verdict)
    return verdict


def check_all_without_recording(session: Session) -> CheckResult:
    """Return the board and what to do next, and record nothing."""
    verdicts = Progress(session).board()
    plan = _plan(session, verdicts)
    return CheckResult(verdicts, None, next_up(verdicts, plan), [], plan)


def check_file(session: Session, name: str | None, file: Path) -> Verdict:
    """Grade any file, as the kata of that name or of the file's name. Nothing is recorded."""
    if not name and file.stem not in (each.stem for each in katas()):
        raise InputError(f"which kata is {file.name} for? Put its number before --file")
    return Progress(session).file_verdict(find(name or file.stem), file)


def board(session: Session) -> list[Verdict]:
    """Return every kata's verdict. Outside a workspace, none is started."""
    if session.nearest_workspace:
        return Progress(session).board()
    return [Verdict(kata, Path(kata.filename), "todo") for kata in katas()]


def current(session: Session, name: str | None, prefer_passed: bool = False) -> Verdict:
    """Return the verdict on the named kata, or else on the one that the learner is working on."""
    if name:
        return Progress(session).verdict(find(name))
    return in_hand(session, Progress(session).board(), prefer_passed)


def in_hand(session: Session, verdicts: list[Verdict], prefer_passed: bool = False) -> Verdict:
    """Return the verdict on the kata that the learner is working on."""
    passed = [each for each in verdicts if each.state == "passed"]
    if passed and prefer_passed:
        return passed[-1]
    return next_up(verdicts, _plan(session, verdicts)) or (passed or verdicts)[-1]


def planned_after(session: Session, kata: Kata) -> Kata | None:
    """Return the kata that follows this one in the plan."""
    planned = _plan(session, []).katas
    return next(iter(planned[planned.index(kata) + 1 :]), None) if kata in planned else None


def _plan(session: Session, board: list[Verdict]) -> "Today":
    from bpekata.app.today import today  # Its imports would delay the start of grading.

    return today(session, [each.kata for each in board if each.state == "passed"])


def code_digest(code: bytes) -> str:
    """Return how the history says which code was checked."""
    return hashlib.sha256(code).hexdigest()[:16]


def _record(session: Session, progress: Progress, verdict: Verdict) -> bool:
    """Add a verdict to the history, unless it repeats the last one. Say whether it was added."""
    history, subject = session.history, verdict.kata.id
    earlier = [event for event in history.since_reset(subject) if event.what != "hint"]
    if verdict.state == "todo":
        if not earlier:
            history.record(subject, "opened")
        return not earlier
    digest = ""
    with suppress(Failed):
        digest = code_digest(progress.reader.data(verdict.path))
    if earlier and (earlier[-1].what, earlier[-1].detail) == (verdict.state, digest):
        return False
    mistakes = verdict.failure.mistakes if verdict.failure else []
    history.record(subject, verdict.state, digest, mistakes)
    return True
