"""Start a mock, or find the open one, and say where it stands."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from bpekata.app.interview import model_words, timekeeper
from bpekata.app.interview.story import PartState, Story
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.errors import InputError
from bpekata.grading.sources import Reader
from bpekata.interviewer.model.client import LanguageModel, chosen_model
from bpekata.interviewer.questions import Question
from bpekata.invocation import command, program
from bpekata.runner.failure import Failure
from bpekata.runner.snapshot import Snapshot
from bpekata.store.mock_events import Changed, Connected, Put, Revealed
from bpekata.store.mocks import Record
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import Change, Round, rounds
from bpekata.subjects.subject import Setting

ROUND_NAMES = list(rounds())
_MAX_MINUTES = 24 * 60
# Seconds that must be left for a requirement to change. A short mock needs a quarter of its time.
_TIME_FOR_A_CHANGE = 300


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
    failure: Failure | None  # of the latest submission
    question: Question | None  # the one that waits for an answer
    to_tick: Question | None  # the one whose key points wait to be ticked
    change: Change | None
    is_done: bool  # whether nothing is left but to finish
    task: str  # Markdown: the part to work on now, in a round that gives one at a time
    quotes: dict[int, str] | None  # the ticks that a model proposes for `to_tick`
    model_notice: str  # where the code and words go; "" with no model
    setting: Setting | None  # the number that goes with an input of the candidate's own


class Mock:
    """An open mock. Pass it to the functions in `steps`, `talking`, `hints` and `finishing`."""

    def __init__(self, session: Session, record: Record) -> None:
        self.session, self.record = session, record

    @property
    def story(self) -> Story:
        """All that has happened so far. Each use reads the record again."""
        return Story.read(self.record.terms, self.record.events())

    def move_on(self) -> None:
        """Do what is due: put a question, reveal a part, or change a requirement."""
        record, story = self.record, self.story
        interviewer = story.interviewer
        if story.waiting_probe and story.waiting_probe.follows:
            return  # The next part might give the answer to a follow-up away.
        if question := story.question_to_put:
            record.add(Put(record.elapsed, question.name))
        if interviewer.revealed or story.exchanges:  # An opening question comes before part 1.
            due = list(interviewer.round.parts)[interviewer.revealed : len(story.reached_parts) + 1]
            answered = {None, *(each.question.name for each in story.exchanges if each.answer)}
            for part in due:
                is_held = interviewer.round.waits_for.get(part) not in answered
                if is_held and part not in story.reached_parts:
                    break
                record.add(Revealed(record.elapsed, part, interviewer.task(part)))
        # A blind mock never passes, as far as the candidate knows, so it has no change.
        is_idle = story.passes_every_part and not (question or story.waiting_question)
        is_idle = is_idle and not story.waiting_probe
        has_time = record.seconds_left >= min(_TIME_FOR_A_CHANGE, record.terms.seconds / 4)
        change = interviewer.pick_change(record.terms.seed)
        if is_idle and has_time and change and not interviewer.change:
            record.add(Changed(record.elapsed, change.text))

    def note_model(self, model: LanguageModel) -> bool:
        """Record which model is in use, and say whether that is news."""
        known = [(each.model, each.host) for each in self.story.all(Connected)[-1:]]
        if is_news := (model.name, model.host) not in known:
            self.record.add(Connected(self.record.elapsed, model.name, model.host))
        return is_news

    def status(self) -> Status:
        story, terms = self.story, self.record.terms
        interviewer, spoken = story.interviewer, story.latest_spoken_answer
        latest = interviewer.parts[-1]
        has_task = interviewer.revealed and latest not in story.reached_parts
        is_all_handed_in = set(story.parts.values()) <= {"passed", "submitted"}
        probe, is_paused = story.waiting_probe, self.record.is_paused
        question = model_words.as_question(probe) if probe else story.waiting_question
        if spoken and (spoken.is_self_ticked or is_paused or (probe and probe.follows)):
            spoken = None  # Its key points would give the answer to a follow-up away.
        return Status(
            terms.round,
            terms.minutes,
            terms.seed,
            interviewer.prompt,
            self.record.file,
            self.record.seconds_left,
            terms.blind,
            story.parts,
            story.failure,
            question,
            to_tick=spoken.question if spoken else None,
            change=interviewer.change,
            is_done=is_all_handed_in and not (question or is_paused),
            task=interviewer.task(latest) if has_task else "",
            quotes=spoken.quotes if spoken else None,
            model_notice=model_words.current_notice(),
            setting=interviewer.round.subject.setting,
        )

    def snapshot(self, reader: Reader) -> Snapshot:
        round = rounds()[self.record.terms.round]
        kata = replace(find(round.kata), blank_page=True)
        snapshot, _ = reader.snapshot(kata, self.record.file)
        references = {**snapshot.references, kata.stem: round.answer_module or kata.reference_name}
        return replace(snapshot, references=references)


def all_rounds() -> list[Round]:
    return list(rounds().values())


def pick_interviewer(round: str | None, seed: int | None, house: bool) -> tuple[Interviewer, int]:
    """Return an interviewer, and the seed that gives the same one again."""
    seed = secrets.randbelow(100_000) if seed is None else seed
    return Interviewer.draw(rounds()[round or ROUND_NAMES[0]], seed, house), seed


def start_options(
    round: str, seed: int, house: bool, blind: bool = False, minutes: float = 0
) -> str:
    """Return the options that start the same mock again."""
    own_time = f" --minutes {minutes:g}" if minutes not in (0, rounds()[round].minutes) else ""
    return f"--round {round} --seed {seed}{' --house' * house}{' --blind' * blind}{own_time}"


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
        raise InputError(f"the minutes must be above 0 and at most {_MAX_MINUTES}, not {minutes:g}")
    minutes = int(minutes) if minutes == int(minutes) else minutes
    code, rules = chosen.subject.handout(chosen, seed), dict(interviewer.rules)
    store, model = session.mocks, chosen_model()
    with store.locked():
        mock = Mock(session, store.start(chosen.name, minutes, seed, rules, code, blind, house))
        if model:
            mock.note_model(model)
        mock.move_on()
    timekeeper.start(session.workspace)
    return mock


def find_open(session: Session) -> Mock | None:
    """Return the open mock, if any. This also notes a save of its file, so poll it in a mock."""
    record = session.mocks.current()
    return Mock(session, record) if record else None


def require_open(session: Session) -> Mock:
    if mock := find_open(session):
        return mock
    advice = f"Begin one with `{command('mock')}`, or `{program()} mock start`"
    raise InputError(f"no mock is open. {advice}")
