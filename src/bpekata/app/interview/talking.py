"""The spoken side of a mock: the candidate's questions, and their answers to the interviewer's."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from bpekata.app.interview.mock import Mock
from bpekata.course.questions import Question
from bpekata.errors import InputError
from bpekata.interviewer import marking
from bpekata.interviewer.replies import Example, Reply
from bpekata.store.mocks import Event, topics_of

LONGEST = 5_000  # characters in a question or an answer


@dataclass(frozen=True)
class Marked:
    reply: str  # Markdown
    right: bool | None = None  # None if it was skipped, or has key points to tick


def ask(mock: Mock, utterance: str) -> Reply:
    """Reply to anything that the candidate says, other than an answer."""
    earlier = [_recalled(event) for event in mock.record.events("asked")]
    reply = mock.interviewer.reply(checked(utterance, "question"), earlier, mock.seconds_left)
    change = mock.change
    if change and (reply.example or not reply.understood or {*reply.topics} & {*change.affects}):
        # The interviewer's usual answers are for the question as it was first put.
        lead = "That is without the change" if reply.understood else "The change"
        reply = replace(reply, answer=f"{reply.answer}\n\n{lead}: {change.text}")
    mock.record.add("asked", question=utterance, topic=reply.topic, **asdict(reply))
    return reply


def answer(mock: Mock, text: str) -> Marked:
    """Record an answer to the open question. One that is unclear raises InputError to ask back."""
    with mock.record.changing():
        question = _open_question(mock)
        right = marking.mark(question, mock.record.terms.seed, checked(text, "answer"))
        if right is None:
            reply = "Thank you."
        else:
            reply = f"{'Right.' if right else 'Not quite.'} {question.model}"
        mock.record.add("answered", question=question.name, text=text, right=right, reply=reply)
        mock.move_on()
    return Marked(reply, right)


def skip(mock: Mock) -> Marked:
    """Pass over the open question. It counts as not shown."""
    with mock.record.changing():
        reply = "Let us move on. The debrief has a model answer."
        mock.record.add("answered", question=_open_question(mock).name, text="", reply=reply)
        mock.move_on()
    return Marked(reply)


def tick(mock: Mock, words: Sequence[str]) -> Marked:
    """Record which key points the latest answer made: their numbers, "all" or "none"."""
    with mock.record.changing():
        if (question := mock.last_spoken) is None:
            raise InputError("there is nothing to tick. Key points come after a follow-up's answer")
        points = marking.ticked(question, words)
        mock.record.add("ticked", question=question.name, points=points)
    return Marked(f"Noted: {len(points)} of {len(question.points)} key points.")


def checked(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(f"the {what} is empty")
    if len(text) > LONGEST:
        raise InputError(f"the {what} is over the limit of {LONGEST:,} characters")
    return text


def _open_question(mock: Mock) -> Question:
    if (question := mock.open_question) is None:
        raise InputError("no question is open. They are asked as the parts pass")
    return question


def _recalled(event: Event) -> Reply:
    example = event.data.get("example")
    return Reply(
        event.data.get("answer", ""),
        topics_of(event),
        example=example and Example(**example),
        worked=event.data.get("worked", []),
    )
