"""Start a mock, or find the open one, and say where it stands."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.course.handouts import handout
from bpekata.course.rounds import Question, rounds
from bpekata.errors import InputError
from bpekata.grading.sources import Reader
from bpekata.grading.verdict import State
from bpekata.interviewer.interviewer import Interviewer
from bpekata.invocation import command, program
from bpekata.runner.snapshot import Snapshot
from bpekata.store.mocks import MockStore, Record

ROUND_NAMES = list(rounds())
_MOST_MINUTES = 24 * 60


@dataclass(frozen=True)
class Status:
    round: str
    minutes: float
    seed: int
    prompt: str  # Markdown
    file: Path
    seconds_left: float  # negative in overtime
    parts: dict[str, State]
    question: Question | None  # the one that waits for an answer


class Mock:
    """An open mock. Pass it to the functions in `steps`."""

    def __init__(self, session: Session, record: Record) -> None:
        self.session, self.record = session, record
        self.interviewer = Interviewer(rounds()[record.terms.round], record.terms.rules)

    @property
    def seconds_left(self) -> float:
        return self.record.seconds_left

    @property
    def passed_parts(self) -> set[str]:
        """The parts that have passed at any time."""
        return {part for event in self.record.events("submitted") for part in event.data["passed"]}

    @property
    def open_question(self) -> Question | None:
        answered = {event.data["question"] for event in self.record.events("answered")}
        due = (each for each in self.interviewer.round.questions if each.after in self.passed_parts)
        return next((question for question in due if question.name not in answered), None)

    def status(self) -> Status:
        record, terms, passed = self.record, self.record.terms, self.passed_parts
        unpassed: State = "failing" if record.events("submitted") else "todo"
        return Status(
            terms.round,
            terms.minutes,
            terms.seed,
            self.interviewer.prompt,
            record.file,
            record.seconds_left,
            {p: "passed" if p in passed else unpassed for p in self.interviewer.round.parts},
            self.open_question,
        )

    def snapshot(self, reader: Reader) -> Snapshot:
        return reader.snapshot(find(self.interviewer.round.kata), self.record.file)[0]


def draw(round: str | None, seed: int | None, house: bool) -> tuple[Interviewer, int]:
    """Return an interviewer, and the seed that gives the same one again."""
    seed = secrets.randbelow(100_000) if seed is None else seed
    return Interviewer.draw(rounds()[round or ROUND_NAMES[0]], seed, house), seed


def start(
    session: Session,
    round: str | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    house: bool = False,
) -> Mock:
    interviewer, seed = draw(round, seed, house)
    chosen = interviewer.round
    minutes = chosen.minutes if minutes is None else minutes
    if not 0 < minutes <= _MOST_MINUTES:
        raise InputError(f"--minutes must be above 0 and at most {_MOST_MINUTES}, not {minutes:g}")
    minutes = int(minutes) if minutes == int(minutes) else minutes
    code = handout(chosen, seed)
    return Mock(session, _store(session).start(chosen.name, minutes, seed, interviewer.rules, code))


def find_open(session: Session) -> Mock | None:
    """Return the open mock, if any. This also notes a save of its file, so poll it in a mock."""
    record = _store(session).current()
    return Mock(session, record) if record else None


def require_open(session: Session) -> Mock:
    if mock := find_open(session):
        return mock
    advice = f"Begin one with `{command('mock')}`, or `{program()} mock start`"
    raise InputError(f"no mock is open. {advice}")


def _store(session: Session) -> MockStore:
    return MockStore(session.workspace, session.on_warning, session.clock)
