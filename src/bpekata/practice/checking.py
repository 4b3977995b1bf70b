"""One run of `check` in a workspace: grade, and note in the history what is new."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from bpekata.grading.verdict import Verdict
from bpekata.practice.history import History
from bpekata.practice.progress import Progress, next_up
from bpekata.practice.workspace import Workspace


@dataclass(frozen=True)
class Checkup:
    workspace: Workspace
    board: list[Verdict]
    just_passed: list[Verdict]  # the latest kata that this run saw pass for the first time
    upcoming: Verdict | None
    references: list[Verdict]  # graded only while nothing is started

    @property
    def fails(self) -> bool:
        return any(each.failure for each in [*self.board, *self.references])


def check_all(
    progress: Progress, history: History, saved: Collection[str] | None = None
) -> Checkup:
    """Grade every kata that has been started.

    Watch mode gives the files that were just `saved`. A failure among them comes first, and no time
    is spent on the references.
    """
    board = progress.board()
    at_hand = [each for each in board if each.failure and each.kata.filename in (saved or ())]
    upcoming = next_up(at_hand or board)
    noted = [each for each in board if each.state != "todo" or each is upcoming]
    news = [each for each in noted if note(each, progress.workspace, history)]
    just_passed = [each for each in news if each.state == "passed"][-1:]
    started = any(each.state != "todo" for each in board)
    references = [] if started or saved is not None else progress.references()
    return Checkup(progress.workspace, board, just_passed, upcoming, references)


def note(verdict: Verdict, workspace: Workspace, history: History) -> bool:
    """Record a verdict, unless it is the last one again. Say whether it was new."""
    kata = verdict.kata
    earlier = [event for event in history.attempt(kata.id) if event.what != "hint"]
    if verdict.state == "todo":
        if not earlier:
            history.record(kata.id, "opened")
        return not earlier
    code = ""
    with suppress(OSError):
        code = hashlib.sha256(workspace.file(kata).read_bytes()).hexdigest()[:16]
    if earlier and (earlier[-1].what, earlier[-1].detail) == (verdict.state, code):
        return False
    history.record(
        kata.id, verdict.state, code, verdict.failure.mistakes if verdict.failure else []
    )
    return True
