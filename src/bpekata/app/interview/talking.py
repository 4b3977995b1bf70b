"""The spoken side of a mock: the candidate's questions, and their answers to the interviewer's."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from bpekata.app.interview.mock import Mock
from bpekata.course.questions import Question
from bpekata.errors import InputError, check_length
from bpekata.interviewer import marking
from bpekata.interviewer.replies import Example, Reply
from bpekata.store.mocks import Event, topics_of

MAX_UTTERANCE_CHARS = 5_000  # characters in a question or an answer


@dataclass(frozen=True)
class Marked:
    reply: str  # Markdown
    right: bool | None = None  # None if it was skipped, or has key points to tick


def ask(mock: Mock, utterance: str) -> Reply:
    """Reply to anything that the candidate says, other than an answer."""
    earlier = [_reply_from_event(event) for event in mock.record.events("asked")]
    reply = mock.interviewer.reply(validate_text(utterance, "question"), earlier, mock.seconds_left)
    change = mock.change
    if change and (reply.example or not reply.understood or {*reply.topics} & {*change.affects}):
        # The interviewer's usual answers are for the question as it was first put.
        lead = "That was before this change" if reply.understood else "The requirement changed"
        reply = replace(reply, answer=f"{reply.answer}\n\n{lead}: {change.text}")
    mock.record.add("asked", topic=reply.topic, **asdict(reply))
    return reply


def answer(mock: Mock, text: str) -> Marked:
    """Record an answer to the open question. One that is unclear raises InputError to ask back."""
    with mock.record.transaction():
        question = _open_question(mock)
        right = marking.mark(question, mock.record.terms.seed, validate_text(text, "answer"))
        if right is None:
            reply = "Thank you."
        else:
            reply = f"{'Right.' if right else 'Not quite.'} {question.model}"
        mock.record.add("answered", question=question.name, text=text, right=right, reply=reply)
        mock.move_on()
    return Marked(reply, right)


def skip(mock: Mock) -> Marked:
    """Pass over the open question. It counts as not shown."""
    with mock.record.transaction():
        reply = "Let us move on. The debrief has a model answer."
        mock.record.add("answered", question=_open_question(mock).name, text="", reply=reply)
        mock.move_on()
    return Marked(reply)


def tick(mock: Mock, words: Sequence[str]) -> Marked:
    """Record which key points the latest answer made: their numbers, "all" or "none"."""
    with mock.record.transaction():
        if (question := mock.last_key_point_question) is None:
            raise InputError("nothing to tick yet: first answer a question that has key points")
        points = marking.ticked(question, words)
        mock.record.add("ticked", question=question.name, points=points)
    return Marked(f"Noted: {len(points)} of {len(question.points)} key points.")


def validate_text(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(f"the {what} is empty")
    check_length(MAX_UTTERANCE_CHARS, text, what)
    return text


def _open_question(mock: Mock) -> Question:
    if (question := mock.open_question) is None:
        raise InputError("no question is open. They are asked as the parts pass")
    return question


def _reply_from_event(event: Event) -> Reply:
    example = event.data.get("example")
    return Reply(
        event.data.get("answer", ""),
        topics_of(event),
        agrees=event.data.get("agrees"),
        example=example and Example(**example),
        plan=event.data.get("plan", False),
        worked=event.data.get("worked", []),
        question=event.data["question"],
    )
