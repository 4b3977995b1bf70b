"""End a mock: write its debrief, and record its result exactly once."""

from dataclasses import dataclass
from pathlib import Path

from bpekata.app.interview import for_chat, with_model
from bpekata.app.interview.advice import Advice, practise_next
from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.debrief_page import page
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.reading import matters_most, reading
from bpekata.app.interview.rubric import Score, rubric
from bpekata.files import write_atomically
from bpekata.store import mock_events
from bpekata.store.history import MOCK, QUIZ, History


@dataclass(frozen=True)
class Ending:
    debrief: Debrief
    rubric: dict[str, Score]
    reading: str
    matters_most: str
    advice: list[Advice]
    page: str  # Markdown
    report: Path  # where the page is saved


def finish(mock: Mock) -> Ending:
    """If grading fails, or the debrief cannot be written, the mock stays open."""
    record, session = mock.record, mock.session
    with_model.add_feedback(mock)
    session.on_progress("Writing the debrief…")
    debrief = Debrief(mock)
    scores = rubric(debrief)
    advice = practise_next(debrief, scores)
    lesson = matters_most(debrief, scores)
    text, report = page(debrief, scores, advice), record.file.with_name("debrief.md")
    with record.transaction():
        report.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(report, text)
        write_atomically(report.with_name(for_chat.FILENAME), for_chat.page(debrief))
        met = {name: score.met for name, score in scores.items()}
        katas = {each.kata.id: each.why for each in advice if each.kata}
        caught, questions = len(debrief.own_tests.caught), debrief.questions_to_redo
        record.add(mock_events.Finished(debrief.ended, met, caught, lesson, katas, questions))
        if record.close():
            _record_in_history(debrief, session.history)
    return Ending(debrief, scores, reading(debrief, scores).level, lesson, advice, text, report)


def _record_in_history(debrief: Debrief, history: History) -> None:
    name = debrief.record.terms.name
    history.record(MOCK, "passed" if debrief.passed else "failing", name, debrief.own_mistakes)
    for answer in debrief.answers:
        # `review` brings these back, as it does the quiz's.
        if not answer.question.about_the_handout:
            history.record(QUIZ, "passed" if answer.is_good else "failing", answer.question.name)
