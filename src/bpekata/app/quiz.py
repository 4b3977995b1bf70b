"""Drill the spoken questions, away from the editor."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

from bpekata.app import plans, schedule
from bpekata.app.interview.talking import validate_text
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.interviewer import marking
from bpekata.interviewer.marking import Taken as Taken
from bpekata.interviewer.questions import Question
from bpekata.store.history import QUIZ
from bpekata.subjects.script import quiz_questions

USUAL_COUNT = 5


@dataclass(frozen=True)
class Card:
    """A question as it is asked. If it has key points, `tick` it; otherwise `answer` it."""

    question: Question
    seed: int


def draw(
    session: Session, count: int = USUAL_COUNT, seed: int | None = None, names: Sequence[str] = ()
) -> list[Card]:
    """Return the named questions, or else those that are due, then new ones, then the rest."""
    if unknown := [name for name in names if name not in quiz_questions()]:
        raise InputError(
            f"there is no question {unknown[0]!r}. There are: {', '.join(quiz_questions())}"
        )
    seed = secrets.randbelow(100_000) if seed is None else seed
    chosen = names or _most_useful(session, Random(f"quiz {seed}"))[:count]
    return [Card(quiz_questions()[name].worded(seed), seed) for name in chosen]


def answer(session: Session, card: Card, text: str, read_back: str | None = None) -> bool | Taken:
    """Mark and record an answer, or return what to read back before a miss is recorded.

    Words that hold no answer raise InputError to ask again.
    """
    taken = marking.take(card.question, card.seed, validate_text(text, "answer").strip(), read_back)
    if taken.kind == "question":
        raise InputError("the quiz cannot answer questions: give your best answer, or say `skip`")
    return taken if taken.kind == "read back" else _record(session, card, taken.kind == "right")


def tick(session: Session, card: Card, words: Sequence[str]) -> bool:
    """Record which key points an answer made, and return whether they are enough."""
    points = marking.ticked(card.question, words)
    return _record(session, card, len(points) >= card.question.enough_points)


def skip(session: Session, card: Card) -> bool:
    return _record(session, card, False)


def _record(session: Session, card: Card, is_good: bool) -> bool:
    if session.nearest_workspace:  # The quiz also works where there is no history to keep.
        session.history.record(QUIZ, "passed" if is_good else "failing", card.question.name)
    return is_good


def _most_useful(session: Session, random: Random) -> list[str]:
    today = date.fromtimestamp(session.clock())
    has_history = session.nearest_workspace is not None
    events = session.history.events() if has_history else []
    reviews = schedule.question_reviews(events)
    due = [each.name for each in reviews if each.due <= today]
    later = [each.name for each in reviews if each.due > today]
    wanted = plans.questions_to_learn(session, events) if has_history else quiz_questions()
    new = [name for name in quiz_questions() if name in wanted and name not in due + later]
    random.shuffle(new)
    # One exercise to work by hand comes right after the questions that are due.
    exercise = next(name for name in [*due, *new, *later] if quiz_questions()[name].exercise)
    return list(dict.fromkeys([*due, exercise, *new, *later]))
