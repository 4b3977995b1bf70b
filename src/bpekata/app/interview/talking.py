"""The spoken side of a mock: the candidate's questions, and their answers to the interviewer's."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from bpekata.app.interview import with_model
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.story import Story
from bpekata.errors import InputError, check_length
from bpekata.interviewer import marking
from bpekata.interviewer.intents import Pauses
from bpekata.interviewer.questions import Question
from bpekata.interviewer.replies import Example, Reply
from bpekata.interviewer.understanding import understand
from bpekata.store.mock_events import Answered, Asked, Put, ReadBack, Ticked

_SAY_WHAT_YOU_ASSUME = (
    "My question is still open. If it leaves something unsaid, tell me what you assume."
)
MAX_UTTERANCE_CHARS = 5_000  # characters in a question or an answer


@dataclass(frozen=True)
class Marked:
    reply: str  # Markdown
    right: bool | None = None  # None if it was skipped, has key points to tick, or is not over


def ask(mock: Mock, utterance: str) -> Reply:
    """Reply to anything that the candidate says, other than an answer."""
    record, story = mock.record, mock.story
    earlier = _thread(story)
    utterance = validate_text(utterance, "question")
    interviewer = replace(story.interviewer, is_waiting=bool(story.waiting_question))
    listen = partial(with_model.understand, mock)
    reply = interviewer.reply(utterance, earlier, record.seconds_left, listen)
    if story.waiting_question and (set(reply.topics) - {"time"} or not reply.understood):
        # The interviewer's facts are about the code to be written, and not about this question.
        about = f"In the coding task: {reply.answer}" if reply.understood else reply.answer
        reply = replace(reply, answer=f"{about}\n\n{_SAY_WHAT_YOU_ASSUME}")
    example = asdict(reply.example) if reply.example else None
    said = (reply.answer, reply.topics, reply.agrees, example, reply.plan, reply.worked)
    record.add(Asked(record.elapsed, utterance, *said))
    return reply


def answer(mock: Mock, text: str, meant_for: str | None = None) -> Marked:
    """Take an answer to the open question. One that is unclear raises InputError to ask back."""
    if mock.story.waiting_probe:
        return _answer_the_model(mock, validate_text(text, "answer"), meant_for)
    with (record := mock.record).transaction():
        question, story = _waiting_question(mock, meant_for), mock.story
        [pending] = [each.read_back for each in story.exchanges if each.question == question]
        text = validate_text(text, "answer").strip()
        heard = pending.heard if pending else None
        is_a_pause = _pauses(story, text)
        taken = marking.take(question, record.terms.seed, text, heard, is_a_pause)
        if taken.kind == "skip":
            return skip(mock, meant_for)
        if taken.kind == "read back":
            record.add(ReadBack(record.elapsed, question.name, text, taken.heard, taken.read_back))
            return Marked(taken.read_back)
        if is_an_answer := taken.kind != "question":
            right = {"right": True, "wrong": False}.get(taken.kind)
            verdict = "Right." if right else "Not quite."
            reply = "Thank you." if right is None else f"{verdict} {question.model}"
            record.add(
                Answered(record.elapsed, question.name, text, reply, right, bool(taken.heard))
            )
    if not is_an_answer:
        return Marked(ask(mock, text).answer)  # It was a question, or a request for a moment.
    with_model.after_answer(mock)
    return Marked(reply, right)


def _pauses(story: Story, text: str) -> bool:
    is_brief = len(text.split()) <= 10
    return is_brief and understand(text, story.interviewer.conversation([])) == [Pauses()]


def skip(mock: Mock, meant_for: str | None = None) -> Marked:
    """Pass over the open question. It counts as not shown."""
    if mock.story.waiting_probe:
        return _answer_the_model(mock, "skip", meant_for)
    with (record := mock.record).transaction():
        reply = "Let us move on. The debrief has a model answer."
        record.add(Answered(record.elapsed, _waiting_question(mock, meant_for).name, "", reply))
        mock.move_on()
    return Marked(reply)


def tick(mock: Mock, words: Sequence[str], meant_for: str | None = None) -> Marked:
    """Record which key points the latest answer made: their numbers, "all" or "none"."""
    with (record := mock.record).transaction():
        if (spoken := mock.story.latest_spoken_answer) is None:
            raise InputError("nothing to tick yet: first answer a question that has key points")
        question = _check_meant(spoken.question, meant_for)
        points = marking.ticked(question, words)
        record.add(Ticked(record.elapsed, question.name, points))
    return Marked(f"Noted: {len(points)} of {len(question.points)} key points.")


def validate_text(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(f"the {what} is empty")
    check_length(MAX_UTTERANCE_CHARS, text, what)
    return text


def _answer_the_model(mock: Mock, text: str, meant_for: str | None) -> Marked:
    is_a_skip = text.strip().lower() == "skip"
    if not is_a_skip and (text.rstrip().endswith("?") or _pauses(mock.story, text)):
        return Marked(ask(mock, text).answer)
    return Marked(with_model.answer_probe(mock, "" if is_a_skip else text, meant_for))


def _waiting_question(mock: Mock, meant_for: str | None) -> Question:
    if (question := mock.story.waiting_question) is None:
        raise InputError("no question is open. They are asked as the parts pass")
    return _check_meant(question, meant_for)


def _check_meant(question: Question, meant_for: str | None) -> Question:
    """Refuse a step that was sent twice, or from a screen that showed an earlier question."""
    if meant_for and meant_for != question.name:
        raise InputError(
            f"that was for another question. We are now at the {question.name} question"
        )
    return question


def _thread(story: Story) -> list[Reply]:
    """Return what the interviewer has said, for words such as "that" to refer to."""
    replies = [_reply_from_event(event) for event in story.all(Asked)]
    turns = [event for event in story.events if isinstance(event, Asked | Put)]
    if story.waiting_question and isinstance(turns[-1], Put):
        replies.append(Reply(story.waiting_question.text))
    return replies


def _reply_from_event(event: Asked) -> Reply:
    return Reply(
        event.answer,
        event.topics,
        agrees=event.agrees,
        example=Example(**event.example) if event.example else None,
        plan=event.plan,
        worked=event.worked,
        question=event.question,
    )
