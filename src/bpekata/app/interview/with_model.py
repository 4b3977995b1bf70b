"""The turns that the candidate's own language model takes in a mock, if there is one.

After a submission or an answer, they call `Mock.move_on`, with a model or without one.
Call them without the record's lock, since a model may take many seconds.
"""

from collections.abc import Callable
from typing import TypeVar

from bpekata.app.interview.for_chat import transcript
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.model_words import notice
from bpekata.app.interview.story import Exchange
from bpekata.errors import InputError
from bpekata.interviewer import understanding
from bpekata.interviewer.intents import Intent
from bpekata.interviewer.model.client import ModelError, ModelRequest, chosen_model
from bpekata.interviewer.model.remarks import feedback_on, question_about
from bpekata.interviewer.model.ticking import ticks_for
from bpekata.interviewer.model.understanding import intents_of
from bpekata.interviewer.replies import Conversation
from bpekata.store import mock_events as events
from bpekata.text import clip

Result = TypeVar("Result")

_MAX_REMARK = 500  # characters in one question, or one line of feedback


def understand(mock: Mock, text: str, conversation: Conversation) -> list[Intent]:
    intents = _consult(mock, lambda: intents_of(text, conversation))
    return intents or understanding.understand(text, conversation)


def after_answer(mock: Mock) -> None:
    """Propose ticks for the answer that was just given, perhaps follow it up, and move on."""
    try:
        if spoken := mock.story.latest_spoken_answer:
            follow_up = _propose_ticks(mock, spoken, spoken.text)
            _probe(mock, f"{spoken.question.name} follow-up", follow_up, spoken.question.name)
    finally:
        _move_on(mock)


def after_submission(mock: Mock) -> None:
    """Ask about the code if a part has just passed for the first time, and move on."""
    try:
        story = mock.story
        latest = story.all(events.Submitted)[-1]
        known = story.before(latest).reached_parts
        passed = [p for p in story.interviewer.parts if p in latest.passed and p not in known]
        is_busy = story.waiting_question or story.waiting_probe or story.interviewer.change
        if passed and not (story.terms.blind or is_busy):
            code, task = mock.record.code_at(latest.at), story.interviewer.prompt
            question = _consult(mock, lambda: question_about(code.decode(), task, passed))
            _probe(mock, f"{passed[-1]} code", question or "")
    finally:
        _move_on(mock)


def answer_probe(mock: Mock, text: str, meant_for: str | None) -> str:
    """Record the answer to the model's own question, or "" for a skip. Return the reply."""
    with (record := mock.record).transaction():
        story = mock.story
        if (probe := story.waiting_probe) is None or meant_for not in (None, "", probe.name):
            raise InputError("that was for another question")
        reply = "Thank you." if text else "Let us move on."
        record.add(events.Replied(record.elapsed, probe.name, text, reply))
    try:
        if text and probe.follows and (spoken := story.latest_spoken_answer):
            _propose_ticks(mock, spoken, f"{spoken.text}\n{text}")
    finally:
        _move_on(mock)
    return reply


def add_feedback(mock: Mock) -> None:
    record = mock.record
    code = record.code_at_deadline.decode(errors="replace")
    if lines := _consult(mock, lambda: feedback_on(code, transcript(mock.story))):
        record.add(events.Reviewed(record.elapsed, [clip(line, _MAX_REMARK) for line in lines]))


def _propose_ticks(mock: Mock, spoken: Exchange, answer: str) -> str:
    """Return the model's follow-up, or "" if it has none."""
    if (proposal := _consult(mock, lambda: ticks_for(spoken.question, answer))) is None:
        return ""
    quotes = sorted(((spoken.quotes or {}) | proposal.quotes).items())
    mock.record.add(events.Proposed(mock.record.elapsed, spoken.question.name, quotes))
    return proposal.follow_up


def _probe(mock: Mock, name: str, text: str, follows: str = "") -> None:
    with (record := mock.record).transaction():
        story = mock.story  # Another terminal may have moved on while the model was thinking.
        if text and not (story.waiting_question or story.waiting_probe):
            record.add(events.Probed(record.elapsed, name, clip(text, _MAX_REMARK), follows))


def _move_on(mock: Mock) -> None:
    with mock.record.transaction():
        mock.move_on()


def _consult(mock: Mock, request: Callable[[], ModelRequest[Result]]) -> Result | None:
    """Return what the model says, or None if there is no model or it fails. The clock stops."""
    record, session = mock.record, mock.session
    try:
        if (model := chosen_model()) is None:
            return None
        if mock.note_model(model):
            session.on_warning(notice(model.name, model.host))
        session.on_progress("Waiting for the model…")
        with record.paused(at_most=model.timeout):
            return model.ask(request())
    except (ModelError, InputError) as fault:
        if str(fault) not in (each.cause for each in mock.story.all(events.Faulted)):
            record.add(events.Faulted(record.elapsed, str(fault)))
            session.on_warning(
                f"The model was not used: {fault}. I go on without it whenever that happens,"
                " and the wait costs you no time."
            )
        return None
