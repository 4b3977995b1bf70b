"""What happened in a mock, in order: as a list of moments, and as a conversation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bpekata.app.interview import model_words
from bpekata.app.interview.story import Story
from bpekata.markdown import escaped
from bpekata.store import mock_events as events
from bpekata.subjects.script import CHANGE
from bpekata.text import join_words, plural


class Moment(NamedTuple):
    at: float  # seconds into the interview
    what: str


class Line(NamedTuple):
    at: float
    speaker: Literal["candidate", "interviewer"]
    text: str  # The interviewer's is Markdown, and the candidate's is plain.


def conversation(story: Story) -> list[Line]:
    """Return all that has been said. It tells nothing that the candidate was not told."""
    questions = {each.question.name: each.question.text for each in story.exchanges}
    lines = [Line(0, "interviewer", story.first_interviewer.prompt)]
    for event in story.events:
        match event:
            case (
                events.Asked(question=said, answer=reply)
                | events.Answered(text=said, reply=reply)
                | events.ReadBack(text=said, reply=reply)
                | events.Replied(text=said, reply=reply)
            ):
                lines += [Line(event.at, "candidate", said), Line(event.at, "interviewer", reply)]
            case events.Put():
                lines.append(Line(event.at, "interviewer", questions[event.question]))
            case events.Hinted() | events.Revealed() | events.Changed():
                lines.append(Line(event.at, "interviewer", event.text))
            case events.Probed():
                lines.append(Line(event.at, "interviewer", model_words.as_question(event).text))
            case events.Connected():
                notice = escaped(model_words.notice(event.model, event.host))
                if event is story.events[0]:
                    lines[0] = Line(0, "interviewer", f"{notice}\n\n{lines[0].text}")
                else:
                    lines.append(Line(event.at, "interviewer", notice))
    return [line for line in lines if line.text]


def timeline(story: Story, ended: float) -> list[Moment]:
    """Return the moments that a debrief cites. In a blind mock they tell what passed."""
    moments = [Moment(e.at, what) for e in story.events for what in _in_words(e, story.before(e))]
    moments = [Moment(0, "Started"), *moments, Moment(ended, "Finished")]
    if ended > story.terms.seconds:
        moments.append(Moment(story.terms.seconds, "Time was up"))
    return sorted(moments, key=lambda moment: moment.at)


def _in_words(event: events.MockEvent, before: Story) -> Iterator[str]:
    match event:
        case events.Asked(example=dict(), topics=topics):
            shown = f", which showed {join_words(topics)}" if topics else ""
            yield f"Asked for a worked example{shown}"
        case events.Asked():
            yield from ["Stated a plan"] * event.plan
            yield from [f"Asked about {join_words(event.topics)}"] * bool(event.topics)
        case events.Ran():  # Of consecutive runs with the same result, only the first is listed.
            if [_run(event)] != [_run(each) for each in before.all(events.Ran)[-1:]]:
                yield _run(event)
        case events.Submitted():
            yield from _submission(event, before)
        case events.Hinted():
            yield f"Hint for {'the change' if event.part == CHANGE else event.part}"
        case events.Put():
            yield f"Was asked the {event.question} question"
        case events.Answered():
            yield f"{'Answered' if event.text else 'Skipped'} the {event.question} question"
        case events.Probed():
            yield f"Was asked the model's {event.name} question"
        case events.Revealed():
            yield f"Was given {event.part}"
        case events.Changed():
            yield "The requirement changed"
        case events.Resubmitted():
            yield "The change passed" if event.passed else "Submitted: the change failed"


def _submission(event: events.Submitted, before: Story) -> list[str]:
    earlier = [part for each in before.all(events.Submitted)[-1:] for part in each.passed]
    words = [f"{part.capitalize()} passed" for part in event.passed if part not in earlier]
    failed = [part for part in before.interviewer.parts if part not in event.passed]
    return words + [f"Submitted: {part} failed" for part in failed[:1]] or ["Submitted again"]


def _run(event: events.Ran) -> str:
    if event.own_input:
        return "Ran an input of your own"
    if event.example is None:
        return "Ran the example"
    example = f"Ran the example, which {'passed' if event.example else 'failed'}"
    tests = f", and {plural(event.tests, 'test')} of your own ({event.passing} passed)"
    return example + tests if event.tests else example
