"""What has happened in a mock. The status, the chat, the playback and the debrief all read it here.

Everything in this file is a function of the mock's terms and its events.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from bpekata.interviewer import marking
from bpekata.interviewer.questions import Question
from bpekata.runner.failure import Failure
from bpekata.store.mock_events import (
    Answered,
    Asked,
    Changed,
    MockEvent,
    Probed,
    Proposed,
    Put,
    ReadBack,
    Replied,
    Resubmitted,
    Revealed,
    Submitted,
    Ticked,
)
from bpekata.store.mocks import Terms
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import CHANGE, START, rounds

Kind = TypeVar("Kind", bound=MockEvent)

# "submitted" is only for a blind mock.
PartState = Literal["todo", "failing", "passed", "submitted"]


@dataclass(frozen=True)
class Exchange:
    """A question that was put, and what became of it."""

    question: Question
    answer: Answered | None
    read_back: ReadBack | None  # the latest, if the candidate was asked to confirm an answer
    right: bool | None  # None for an answer with key points, and for no answer
    ticked: list[int] | None  # the numbers of the key points; None if never ticked
    quotes: dict[int, str] | None = None  # the ticks that a model proposed, with its evidence
    is_self_ticked: bool = False  # If not, `ticked` is what the model proposed.

    @property
    def text(self) -> str:
        """What the candidate answered, in their own words."""
        if self.answer and self.read_back and self.answer.confirms:
            return self.read_back.text
        return self.answer.text if self.answer else ""

    @property
    def is_good(self) -> bool:
        return bool(self.right) or len(self.ticked or ()) >= self.question.enough_points


@dataclass(frozen=True)
class Story:
    terms: Terms
    events: Sequence[MockEvent]

    @classmethod
    def read(cls, terms: Terms, events: Sequence[MockEvent]) -> "Story":
        """Return the story of a record of any version."""
        return cls(terms, events if terms.version >= 3 else _with_questions_put(terms, events))

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    def in_time(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.all(kind) if event.at <= self.terms.seconds]

    def before(self, event: MockEvent) -> "Story":
        """Return the story as it stood just before one of its events."""
        place = next(i for i, each in enumerate(self.events) if each is event)
        return Story(self.terms, self.events[:place])

    @cached_property
    def first_interviewer(self) -> Interviewer:
        round = rounds()[self.terms.round]
        if self.terms.version < 3:
            older = [each for each in round.questions if each.name not in round.newer_questions]
            round = replace(round, questions=older, waits_for={})
        return Interviewer.opening(round, self.terms.rules)

    @cached_property
    def interviewer(self) -> Interviewer:
        """The interviewer as things stand, who knows what has been revealed or changed."""
        first = self.first_interviewer
        change = first.pick_change(self.terms.seed) if self.all(Changed) else None
        return replace(first, revealed=first.revealed + len(self.all(Revealed)), change=change)

    @property
    def asked_topics(self) -> set[str]:
        return {topic for event in self.all(Asked) for topic in event.topics}

    # The code.

    @cached_property
    def reached_parts(self) -> set[str]:
        """The parts that have passed at any time. In a blind mock, all that have been submitted."""
        if self.terms.blind:
            given = (self.before(event).interviewer.parts for event in self.all(Submitted)[-1:])
            return set(next(given, []))
        return {part for event in self.all(Submitted) for part in event.passed}

    @cached_property
    def parts(self) -> dict[str, PartState]:
        """How each given part did in the latest submission, as far as the candidate knows."""
        parts: dict[str, PartState] = dict.fromkeys(self.interviewer.parts, "todo")
        for latest in self.all(Submitted)[-1:]:
            tested = self.before(latest).interviewer.parts
            for part in parts:
                if self.terms.blind:
                    parts[part] = "submitted" if part in tested else "todo"
                elif part in latest.passed:
                    parts[part] = "passed"
                elif part in tested:
                    parts[part] = "failing"
        if self.interviewer.change:
            parts[CHANGE] = "todo"
            for again in self.all(Resubmitted)[-1:]:
                parts[CHANGE] = "passed" if again.passed else "failing"
        return parts

    @property
    def failure(self) -> Failure | None:
        """What the candidate was shown of the latest submission, if it failed."""
        submissions = [e for e in self.events if isinstance(e, Submitted | Resubmitted)]
        shown = submissions[-1].failure if "failing" in self.parts.values() else None
        return Failure(**shown) if shown else None

    @property
    def passes_every_part(self) -> bool:
        """Whether the candidate has been told so."""
        is_all_given = self.interviewer.revealed == len(self.interviewer.round.parts)
        return is_all_given and set(self.parts.values()) == {"passed"}

    # The questions.

    @cached_property
    def exchanges(self) -> list[Exchange]:
        by_name = {question.name: question for question in self.interviewer.round.questions}
        return [self._exchange(by_name[event.question]) for event in self.all(Put)]

    @property
    def waiting_question(self) -> Question | None:
        return next((each.question for each in self.exchanges if each.answer is None), None)

    @property
    def waiting_probe(self) -> Probed | None:
        """The model's own question, if it waits for an answer."""
        answered = {event.name for event in self.all(Replied)}
        return next((probe for probe in self.all(Probed) if probe.name not in answered), None)

    @property
    def question_to_put(self) -> Question | None:
        """The next question whose part has been reached, unless one still waits for its answer."""
        put = {event.question for event in self.all(Put)}
        if put - {event.question for event in self.all(Answered)} or self.waiting_probe:
            return None
        due = (
            q for q in self.interviewer.round.questions if q.after in {START, *self.reached_parts}
        )
        return next((question for question in due if question.name not in put), None)

    @property
    def latest_spoken_answer(self) -> Exchange | None:
        """The latest answer, if it has key points to tick."""
        answered = [each for each in self.exchanges if each.answer]
        return next((each for each in answered[-1:] if each.question.points and each.text), None)

    def _exchange(self, question: Question) -> Exchange:
        answer = next((e for e in self.all(Answered) if e.question == question.name), None)
        ticks = [event.points for event in self.all(Ticked) if event.question == question.name]
        read_backs = (e for e in reversed(self.all(ReadBack)) if e.question == question.name)
        right = answer.right if answer else None
        if answer and answer.choice:
            right = marking.take(question, self.terms.seed, answer.choice).kind == "right"
        proposals = [dict(e.quotes) for e in self.all(Proposed) if e.question == question.name]
        ticked = [*map(list, proposals), *ticks]  # The candidate's own come last, and so count.
        return Exchange(
            question.worded(self.terms.seed),
            answer,
            next(read_backs, None),
            right,
            ticked[-1] if ticked else None,
            quotes=proposals[-1] if proposals else None,
            is_self_ticked=bool(ticks),
        )


def as_shown(failure: Failure | None) -> dict[str, Any] | None:
    """Return a failure as plain data, from which `Story.failure` makes it again."""
    if failure is None:
        return None
    kept = ("kind", "message", "expected", "actual", "file", "line", "code", "advice", "output")
    return {name: vars(failure)[name] for name in kept} | {"call": failure.short_call or None}


def _with_questions_put(terms: Terms, stored: Sequence[MockEvent]) -> list[MockEvent]:
    """Records before version 3 do not say when a question was put, so work that out."""
    events: list[MockEvent] = []
    for event in [MockEvent(0), *stored]:
        put = {each.question for each in events if isinstance(each, Put)}
        if isinstance(event, Answered) and event.question not in put:
            events.append(Put(event.at, event.question))
        if not (isinstance(event, Put) and event.question in put):
            events.append(event)
        if question := Story(terms, events).question_to_put:
            events.append(Put(event.at, question.name))
    return events[1:]
