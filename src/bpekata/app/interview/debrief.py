"""What a finished mock shows. Every statement rests on a recorded event, or on the code."""

from dataclasses import dataclass

from bpekata.app.interview.mock import Mock
from bpekata.app.interview.steps import judge_changed_code, judge_code
from bpekata.app.interview.timeline import timeline
from bpekata.app.interview.type_check import mypy_notes
from bpekata.course.handouts import planted_bugs
from bpekata.course.questions import Question
from bpekata.course.rounds import START, TESTED_IN
from bpekata.diagnosis.locate.location import Location
from bpekata.grading.mock import Judgement, locate_bug, review_own_tests
from bpekata.grading.own_tests import TestReview
from bpekata.grading.sources import Reader
from bpekata.interviewer import marking
from bpekata.runner.failure import Failed
from bpekata.store.mocks import Event, topics_of
from bpekata.text import clock_time, plural


@dataclass(frozen=True)
class RuleReview:
    topic: str
    value: str
    asked_at: float | None
    asked: str  # when the candidate asked about it, in words
    assumed: str | None  # None if the code fits no value
    guessed: bool  # whether code was handed in before the rule was known
    was_wrong: bool  # whether any code that was handed in followed another value
    cost: str


@dataclass(frozen=True)
class AnswerReview:
    question: Question
    was_asked: bool
    at: float | None = None  # when it was answered or skipped
    text: str = ""
    right: bool | None = None  # None for an answer with key points, and for no answer
    ticked: tuple[int, ...] | None = None  # the numbers of the key points; None if never ticked

    @property
    def is_good(self) -> bool:
        return bool(self.right) or len(self.ticked or ()) >= self.question.enough_points


class Debrief:
    """Grades the file as it stood at the deadline, or as it stands now if there is time left."""

    def __init__(self, mock: Mock) -> None:
        self.record = record = mock.record
        self.interviewer = interviewer = mock.interviewer
        self.ended = record.elapsed
        self.timeline = timeline(mock, self.ended)
        self.submissions = record.events("submitted")
        self.hints = record.events("hint")
        code = record.code_at_deadline
        deadline = record.terms.started + record.seconds if record.seconds_left < 0 else None
        reader = tested = Reader(record.files_at_deadline, deadline)
        self.changed_since = not record.file.is_file() or record.file.read_bytes() != code
        self.change, self.change_failure = mock.change, None
        if self.change:  # The parts had passed in time, and the tests were written for those.
            self.judgement = Judgement(interviewer.round.parts, None, interviewer.values)
            self.change_failure = judge_changed_code(mock, reader)
            before = record.events("changed")[0].data["code"].encode("latin-1")
            tested = Reader({**record.files_at_deadline, record.file: before}, deadline)
        else:
            self.judgement = judge_code(mock, reader)
        self.passed = self.judgement.failure is None
        self.location = self._locate(mock, reader)
        self.own_tests = _review_tests(mock, tested)
        self.type_notes = mypy_notes(reader, record.file)
        self.asked = [topic for topic in interviewer.values if topic in mock.asked_topics]
        known = [*self.asked, *interviewer.settled]
        # A rule of a part that was never revealed could not have been asked about.
        topics = [topic for topic in interviewer.values if TESTED_IN[topic] in interviewer.parts]
        self.missed = [topic for topic in topics if topic not in known]
        self.rules = [self._review(topic, interviewer.values[topic]) for topic in topics]
        self.answers = [_review_answer(mock, question) for question in mock.questions]

    @property
    def failed_parts(self) -> list[str]:
        return [part for part in self.interviewer.round.parts if part not in self.judgement.passed]

    @property
    def source_of_rules(self) -> str:
        """Where a candidate can work out some rules without asking, in words."""
        return "the given code" if self.interviewer.round.in_the_handout else "the example"

    @property
    def is_unwritten(self) -> bool:
        """Whether the graded code fails the first part because something in it is not written."""
        failure = self.judgement.failure
        return bool(failure and failure.kind == "missing" and not self.judgement.passed)

    @property
    def mistakes(self) -> list[str]:
        earlier = (name for event in self.submissions for name in event.data["mistakes"])
        return list(dict.fromkeys([*earlier, *self.judgement.mistakes]))

    @property
    def own_mistakes(self) -> list[str]:
        """The mistakes, leaving out those that were planted in the handout."""
        given = planted_bugs(self.interviewer.round, self.record.terms.seed)
        return [name for name in self.mistakes if name not in given]

    def in_time(self, events: list[Event]) -> list[Event]:
        return [event for event in events if event.at <= self.record.seconds]

    def _locate(self, mock: Mock, reader: Reader) -> Location | None:
        """Return where the code that counts still fails, if that can be found."""
        failure = self.judgement.failure
        if failure is None or self.failed_parts[0] not in self.interviewer.parts:
            return None
        if failure.kind in ("syntax", "missing") or not failure.call:
            return Location(failure.message, line=failure.line) if failure.line else None
        found = locate_bug(
            mock.session.runner, mock.snapshot(reader), self.interviewer, self.judgement
        )
        return found if found.function or found.line else None

    def _review(self, topic: str, value: str) -> RuleReview:
        times = [event.at for event in self.record.events("asked") if topic in topics_of(event)]
        when = "no" if topic in self.missed else f"no, but {self.source_of_rules} settles it"
        parts = self.interviewer.round.parts
        earlier_parts = set(parts[: parts.index(TESTED_IN[topic])])
        relying = [
            event
            for event in self.in_time(self.submissions)
            if topic in event.data["assumed"] and earlier_parts <= set(event.data["passed"])
        ]
        wrong = [event for event in relying if event.data["assumed"][topic] != value]
        last = self.judgement.assumed.get(topic)
        was_wrong = bool(wrong) or last not in (None, value)

        known_at = times[0] if times else float("inf")
        if topic in [*self.interviewer.settled, *self.interviewer.round.avoidable]:
            # These rules need no question, so only code that got one wrong counts as a guess.
            guessed = wrong[0].at < known_at if wrong else was_wrong and not times
        else:
            guessed = known_at > min([self.record.seconds, *(event.at for event in relying)])
        guessed = guessed and not self.interviewer.round.house

        costs = [plural(len(wrong), "failed submission")] if wrong else []
        if last not in (None, value):
            is_reached = earlier_parts <= set(self.judgement.passed)
            costs.append("the result" if is_reached else f"it would have failed {TESTED_IN[topic]}")
        elif last and not costs:
            costs.append("nothing: a lucky guess" if guessed else "nothing")
        first = wrong[0].data["assumed"][topic] if wrong else last
        return RuleReview(
            topic,
            value,
            asked_at=times[0] if times else None,
            asked=f"at {clock_time(times[0])}" if times else when,
            assumed=first if last in (None, first) else f"{first}, then {last}",
            guessed=guessed,
            was_wrong=was_wrong,
            cost=" and ".join(costs) or "unknown",
        )


def _review_tests(mock: Mock, reader: Reader) -> TestReview:
    mock.session.on_progress("Trying your tests on wrong code…")
    try:
        return review_own_tests(mock.session.runner, mock.snapshot(reader), mock.interviewer)
    except Failed:  # The file does not compile, so it has no tests.
        return review_own_tests(mock.session.runner, None, mock.interviewer)


def _review_answer(mock: Mock, question: Question) -> AnswerReview:
    def about_it(events: list[Event]) -> list[Event]:
        return [event for event in events if event.data["question"] == question.name]

    answers, ticks = (
        about_it(mock.record.events("answered")),
        about_it(mock.record.events("ticked")),
    )
    if not answers:
        return AnswerReview(question, was_asked=question.after in {START, *mock.reached_parts})
    data = answers[0].data
    right = data.get("right")
    if data.get("choice"):  # A record of version 1 has the letter that was chosen.
        right = marking.mark(question, mock.record.terms.seed, data["choice"])
    ticked = tuple(ticks[-1].data["points"]) if ticks else None
    return AnswerReview(question, True, answers[0].at, data["text"], right, ticked)
