"""What happened in a mock, in order: as a list of moments, and as a conversation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bpekata.app.interview.mock import Mock
from bpekata.course.rounds import CHANGE
from bpekata.store.mocks import Event, topics_of
from bpekata.text import join_words, plural

# For each event in which the interviewer speaks, the key that holds the words.
_KEY_OF_SPEECH = {
    "asked": "answer",
    "answered": "reply",
    "hint": "text",
    "changed": "text",
    "revealed": "text",
}


class Moment(NamedTuple):
    at: float  # seconds into the interview
    what: str


class Line(NamedTuple):
    at: float
    speaker: Literal["candidate", "interviewer"]
    text: str  # The interviewer's is Markdown, and the candidate's is plain.


def conversation(mock: Mock) -> list[Line]:
    """Return all that has been said. It tells nothing that the candidate was not told."""
    asked = {question.name: question.text for question in mock.questions}
    lines = [Line(0, "interviewer", mock.first_interviewer.prompt)]
    for at, what, data in ((each.at, each.what, each.data) for each in mock.record.events()):
        if what == "asked":
            lines += [Line(at, "candidate", data["question"])]
        elif what == "answered":
            lines += [Line(at, "interviewer", asked[data["question"]])]
            lines += [Line(at, "candidate", data["text"])]
        if what in _KEY_OF_SPEECH:
            lines += [Line(at, "interviewer", data.get(_KEY_OF_SPEECH[what], ""))]
    return [line for line in lines if line.text]


def timeline(mock: Mock, ended: float) -> list[Moment]:
    """Return the moments that a debrief cites. In a blind mock they tell what passed."""
    moments = [Moment(0, "Started"), *_moments(mock), Moment(ended, "Finished")]
    if ended > mock.record.seconds:
        moments.append(Moment(mock.record.seconds, "Time was up"))
    return sorted(moments, key=lambda moment: moment.at)


def _moments(mock: Mock) -> Iterator[Moment]:
    passed: set[str] = set()
    last_run, given = "", list(mock.first_interviewer.parts)
    for event in mock.record.events():
        data, words = event.data, []
        match event.what:
            case "asked" if data.get("example"):
                shown = f", which showed {join_words(topics_of(event))}" if data["topics"] else ""
                words = [f"Asked for a worked example{shown}"]
            case "asked":
                words += ["Stated a plan"] if data.get("plan") else []
                words += [f"Asked about {join_words(topics_of(event))}"] if topics_of(event) else []
            case "ran":  # Of consecutive runs with the same result, only the first is listed.
                words = [] if _run(event) == last_run else [_run(event)]
                last_run = _run(event)
            case "submitted":
                failed = [p for p in given if p not in data["passed"]]
                words += [f"{p.capitalize()} passed" for p in data["passed"] if p not in passed]
                words += [f"Submitted: {failed[0]} failed"] if failed else []
                words = words or ["Submitted again"]
                passed |= {*data["passed"]}
            case "hint":
                words = [f"Hint for {'the change' if data['part'] == CHANGE else data['part']}"]
            case "answered":
                words = [
                    f"{'Answered' if data['text'] else 'Skipped'} the {data['question']} question"
                ]
            case "revealed":
                given.append(data["part"])
                words = [f"Was given {data['part']}"]
            case "changed":
                words = ["The requirement changed"]
            case "resubmitted":
                words = ["The change passed" if data["passed"] else "Submitted: the change failed"]
        yield from (Moment(event.at, each) for each in words)


def _run(event: Event) -> str:
    data = event.data
    if data.get("own_input"):
        return "Ran an input of your own"
    if "example" not in data:
        return "Ran the example"
    example = f"Ran the example, which {'passed' if data['example'] else 'failed'}"
    tests = f", and {plural(data['tests'], 'test')} of your own ({data['passing']} passed)"
    return example + tests if data["tests"] else example
