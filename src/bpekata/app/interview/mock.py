"""Start a mock, or find the open one, and say where it stands."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from bpekata.app.interview import timekeeper
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.course.handouts import handout
from bpekata.course.questions import Question
from bpekata.course.rounds import CHANGE, START, Change, Round, rounds
from bpekata.errors import InputError
from bpekata.grading.sources import Reader
from bpekata.interviewer import marking
from bpekata.interviewer.interviewer import Interviewer
from bpekata.invocation import command, program
from bpekata.oracle.rules import Rules
from bpekata.runner.snapshot import Snapshot
from bpekata.store.mocks import Record, topics_of

ROUND_NAMES = list(rounds())
_MAX_MINUTES = 24 * 60
# Seconds that must be left for a requirement to change. A short mock needs a quarter of its time.
_TIME_FOR_A_CHANGE = 300

# "submitted" is only for a blind mock.
PartState = Literal["todo", "failing", "passed", "submitted"]


@dataclass(frozen=True)
class Status:
    round: str
    minutes: float
    seed: int
    prompt: str  # Markdown
    file: Path
    seconds_left: float  # negative in overtime
    blind: bool
    parts: dict[str, PartState]
    question: Question | None  # the one that waits for an answer
    to_tick: Question | None  # the one whose key points wait to be ticked
    change: Change | None
    is_done: bool  # whether nothing is left but to finish
    task: str = ""  # Markdown: the part to work on now, in a round that gives one at a time


class Mock:
    """An open mock. Pass it to the functions in `steps`, `talking`, `hints` and `finishing`."""

    def __init__(self, session: Session, record: Record) -> None:
        self.session, self.record = session, record
        self.first_interviewer = _at_the_start(rounds()[record.terms.round], record.terms.rules)

    @property
    def interviewer(self) -> Interviewer:
        """The interviewer as things stand, who knows which parts have been revealed."""
        first = self.first_interviewer
        if first.revealed is None:
            return first
        return replace(first, revealed=first.revealed + len(self.record.events("revealed")))

    @property
    def seconds_left(self) -> float:
        return self.record.seconds_left

    @cached_property
    def questions(self) -> list[Question]:
        seed = self.record.terms.seed
        return [marking.worded(question, seed) for question in self.interviewer.round.questions]

    @property
    def asked_topics(self) -> set[str]:
        return {topic for event in self.record.events("asked") for topic in topics_of(event)}

    @property
    def reached_parts(self) -> set[str]:
        """The parts that have passed at any time. In a blind mock, all that have been submitted."""
        submissions = self.record.events("submitted")
        if self.record.terms.blind and submissions:
            round = self.interviewer.round
            return set(round.parts[: len(submissions)] if round.stages else round.parts)
        return {part for event in submissions for part in event.data["passed"]}

    @property
    def open_question(self) -> Question | None:
        answered = {event.data["question"] for event in self.record.events("answered")}
        reached = {START, *self.reached_parts}
        due = (each for each in self.interviewer.round.questions if each.after in reached)
        question = next((each for each in due if each.name not in answered), None)
        return question and marking.worded(question, self.record.terms.seed)

    @property
    def last_key_point_question(self) -> Question | None:
        """The question that was answered last, if it has key points."""
        for event in self.record.events("answered")[-1:]:
            for question in self.interviewer.round.questions:
                if (
                    question.name == event.data["question"]
                    and question.points
                    and event.data["text"]
                ):
                    return question
        return None

    @property
    def change(self) -> Change | None:
        """The changed requirement, once it has been given."""
        is_given = self.record.events("changed")
        return self.interviewer.change(self.record.terms.seed) if is_given else None

    @property
    def is_done(self) -> bool:
        """Whether the candidate has been told that every part has passed."""
        return set(self._parts().values()) == {"passed"}

    def move_on(self) -> None:
        """After a submission or an answer, reveal the next part, or change a requirement."""
        interviewer = self.interviewer
        if interviewer.revealed is not None:
            due = interviewer.round.parts[interviewer.revealed : len(self.reached_parts) + 1]
            for part in due:
                self.record.add("revealed", part=part, text=interviewer.task(part))
        self.offer_change()

    def offer_change(self) -> None:
        """Change a requirement, if all else is done and there is time.

        A blind mock has no change, since it would tell the candidate that they had passed.
        """
        record, change = self.record, self.interviewer.change(self.record.terms.seed)
        if not change or self.change or not self.is_done or self.open_question:
            return
        still_passes = record.events("submitted")[-1].data["passed"] == self.interviewer.round.parts
        if still_passes and self.seconds_left >= min(_TIME_FOR_A_CHANGE, record.seconds / 4):
            # Latin-1 stores any bytes as text. The debrief judges the tests in this version.
            record.add("changed", text=change.text, code=record.code_at_deadline.decode("latin-1"))

    def status(self) -> Status:
        record, terms, spoken = self.record, self.record.terms, self.last_key_point_question
        ticked = {event.data["question"] for event in record.events("ticked")}
        parts, question, interviewer = self._parts(), self.open_question, self.interviewer
        latest = interviewer.parts[-1]
        has_task = interviewer.revealed and latest not in self.reached_parts
        return Status(
            terms.round,
            terms.minutes,
            terms.seed,
            self.interviewer.prompt,
            record.file,
            record.seconds_left,
            terms.blind,
            parts,
            question,
            to_tick=spoken if spoken and spoken.name not in ticked else None,
            change=self.change,
            is_done=not question and set(parts.values()) <= {"passed", "submitted"},
            task=interviewer.task(latest) if has_task else "",
        )

    def _parts(self) -> dict[str, PartState]:
        reached: PartState = "submitted" if self.record.terms.blind else "passed"
        turns = [e.what for e in self.record.events() if e.what in ("submitted", "revealed")]
        other: PartState = "failing" if turns[-1:] == ["submitted"] else "todo"
        done = self.reached_parts
        parts = {part: reached if part in done else other for part in self.interviewer.parts}
        if self.change:
            results = [event.data["passed"] for event in self.record.events("resubmitted")]
            parts[CHANGE] = "passed" if any(results) else "failing" if results else "todo"
        return parts

    def snapshot(self, reader: Reader) -> Snapshot:
        round = self.first_interviewer.round
        kata = replace(find(round.kata), blank_page=True)
        snapshot, _ = reader.snapshot(kata, self.record.file)
        references = {**snapshot.references, kata.stem: round.answer_module or kata.reference_name}
        return replace(snapshot, references=references)


def _at_the_start(round: Round, rules: Rules) -> Interviewer:
    if not round.stages:
        return Interviewer(round, rules)
    return Interviewer(round, rules, revealed=0 if round.opens_with_a_question else 1)


def all_rounds() -> list[Round]:
    return list(rounds().values())


def pick_interviewer(round: str | None, seed: int | None, house: bool) -> tuple[Interviewer, int]:
    """Return an interviewer, and the seed that gives the same one again."""
    seed = secrets.randbelow(100_000) if seed is None else seed
    return Interviewer.draw(rounds()[round or ROUND_NAMES[0]], seed, house), seed


def start(
    session: Session,
    round: str | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    house: bool = False,
    blind: bool = False,
) -> Mock:
    interviewer, seed = pick_interviewer(round, seed, house)
    chosen = interviewer.round
    minutes = chosen.minutes if minutes is None else minutes
    if not 0 < minutes <= _MAX_MINUTES:
        raise InputError(f"--minutes must be above 0 and at most {_MAX_MINUTES}, not {minutes:g}")
    minutes = int(minutes) if minutes == int(minutes) else minutes
    code = handout(chosen, seed)
    store, rules = session.mocks, interviewer.rules
    record = store.start(chosen.name, minutes, seed, rules, code, blind, house)
    timekeeper.start(session.workspace)
    return Mock(session, record)


def find_open(session: Session) -> Mock | None:
    """Return the open mock, if any. This also notes a save of its file, so poll it in a mock."""
    record = session.mocks.current()
    return Mock(session, record) if record else None


def require_open(session: Session) -> Mock:
    if mock := find_open(session):
        return mock
    advice = f"Begin one with `{command('mock')}`, or `{program()} mock start`"
    raise InputError(f"no mock is open. {advice}")
