"""End a mock: write its debrief, and record its result exactly once."""

from dataclasses import dataclass
from pathlib import Path

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.debrief_page import page
from bpekata.app.interview.mock import Mock
from bpekata.files import write_atomically
from bpekata.store.history import MOCK


@dataclass(frozen=True)
class Finished:
    debrief: Debrief
    page: str  # Markdown
    report: Path  # where the page is saved


def finish(mock: Mock) -> Finished:
    """If grading fails, or the debrief cannot be written, the mock stays open."""
    record, session = mock.record, mock.session
    session.on_progress("Writing the debrief…")
    debrief = Debrief(mock)
    finished = Finished(debrief, page(debrief), record.file.with_name("debrief.md"))
    with record.changing():
        finished.report.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(finished.report, finished.page)
        if record.close():
            name, mistakes = record.terms.name, debrief.own_mistakes
            session.history.record(MOCK, "passed" if debrief.passed else "failing", name, mistakes)
    return finished
