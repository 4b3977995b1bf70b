"""What a finished mock shows. Every statement rests on a recorded event, or on the code."""

from dataclasses import dataclass

from bpekata.app.interview.judging import Judgement, judge_file, locate_bug
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.own_tests import review_own_tests
from bpekata.app.interview.remarks import remarks
from bpekata.app.interview.timeline import timeline
from bpekata.diagnosis.locate.location import Location
from bpekata.grading.sources import Reader
from bpekata.store.mock_events import Asked, Hinted, Submitted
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


class Debrief:
    """Grades the file as it stood at the deadline, or as it stands now if there is time left."""

    def __init__(self, mock: Mock) -> None:
        self.record, self.story = record, story = mock.record, mock.story
        self.interviewer = interviewer = story.interviewer
        self.ended = record.elapsed
        self.timeline = timeline(story, self.ended)
        self.submissions, self.hints = story.all(Submitted), story.all(Hinted)
        self.answers = story.exchanges

        code = record.code_at_deadline
        deadline = record.deadline if record.seconds_left < 0 else None
        reader = Reader(record.files_at_deadline, deadline)
        self.changed_since = not record.file.is_file() or record.file.read_bytes() != code
        self.judgement = judge_file(mock, reader)
        self.change, self.change_failure = interviewer.change, None
        if self.change:  # Every part had passed in time, and only the change has just been tested.
            self.change_failure = self.judgement.failure
            self.judgement = Judgement(list(interviewer.round.parts), None, interviewer.values)
        self.passed = self.judgement.failure is None
        self.location = self._locate(mock, reader)
        self.own_tests = review_own_tests(mock, story)
        handout = interviewer.round.subject.handout(interviewer.round, record.terms.seed)
        self.remarks = remarks(code or b"", handout, self.judgement.mistakes)

        self.asked = [topic for topic in interviewer.values if topic in story.asked_topics]
        known = [*self.asked, *interviewer.settled]
        # A rule of a part that was never revealed could not have been asked about.
        topics = [
            t for t in interviewer.values if interviewer.part_that_tests(t) in interviewer.parts
        ]
        self.missed = [topic for topic in topics if topic not in known]
        self.rules = [self._review(topic, interviewer.values[topic]) for topic in topics]

    @property
    def questions_not_reached(self) -> list[str]:
        put = {each.question.name for each in self.answers}
        return [each.name for each in self.interviewer.round.questions if each.name not in put]

    @property
    def questions_to_redo(self) -> list[str]:
        """Those that were missed, and that the quiz can ask."""
        missed = (each.question for each in self.answers if not each.is_good)
        return [question.name for question in missed if not question.about_the_handout]

    @property
    def costly_guesses(self) -> list[str]:
        """The rules that were guessed, and that the final code still has wrong."""
        final = self.judgement.assumed
        return [r.topic for r in self.rules if r.guessed and final.get(r.topic, r.value) != r.value]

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
        earlier = (name for event in self.submissions for name in event.mistakes)
        return list(dict.fromkeys([*earlier, *self.judgement.mistakes]))

    @property
    def given_mistakes(self) -> list[str]:
        """The mistakes that were in the handout."""
        round = self.interviewer.round
        return round.subject.given_mistakes(round, self.record.terms.seed)

    @property
    def own_mistakes(self) -> list[str]:
        return [name for name in self.mistakes if name not in self.given_mistakes]

    def _locate(self, mock: Mock, reader: Reader) -> Location | None:
        """Return where the code that counts still fails, if that can be found."""
        failure = self.judgement.failure
        if failure is None or self.failed_parts[0] not in self.interviewer.parts:
            return None
        if failure.kind in ("syntax", "missing") or not failure.call:
            return Location(failure.message, line=failure.line) if failure.line else None
        runner, part = mock.session.runner, self.failed_parts[0]
        found = locate_bug(runner, mock.snapshot(reader), self.interviewer, part, failure)
        return found if found.function or found.line else None

    def _review(self, topic: str, value: str) -> RuleReview:
        times = [event.at for event in self.story.all(Asked) if topic in event.topics]
        when = "no" if topic in self.missed else f"no, but {self.source_of_rules} settles it"
        parts, part = list(self.interviewer.round.parts), self.interviewer.part_that_tests(topic)
        earlier_parts = set(parts[: parts.index(part)])
        relying = [
            event
            for event in self.story.in_time(Submitted)
            if topic in event.assumed and earlier_parts <= set(event.passed)
        ]
        wrong = [event for event in relying if event.assumed[topic] != value]
        last = self.judgement.assumed.get(topic)
        was_wrong = bool(wrong) or last not in (None, value)

        known_at = times[0] if times else float("inf")
        if topic in [*self.interviewer.settled, *self.interviewer.round.avoidable]:
            # These rules need no question, so only code that got one wrong counts as a guess.
            guessed = wrong[0].at < known_at if wrong else was_wrong and not times
        else:
            guessed = known_at > min([self.record.terms.seconds, *(event.at for event in relying)])
        guessed = guessed and not self.interviewer.round.house

        costs = [plural(len(wrong), "failed submission")] if wrong else []
        if last not in (None, value):
            is_reached = earlier_parts <= set(self.judgement.passed)
            costs.append("the result" if is_reached else f"it would have failed {part}")
        elif last and not costs:
            costs.append("nothing: a lucky guess" if guessed else "nothing")
        first = wrong[0].assumed[topic] if wrong else last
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
