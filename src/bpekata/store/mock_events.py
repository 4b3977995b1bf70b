"""The things that happen in a mock. Each is written as one line when it happens, and never changed.

A field has a default if records of an earlier version lack it.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec


class MockEvent(msgspec.Struct, frozen=True):
    at: float  # seconds into the interview


class Saved(MockEvent, frozen=True):
    pass


class Asked(MockEvent, frozen=True):
    """The candidate said something other than an answer, and the interviewer replied."""

    question: str
    answer: str = ""
    topics: list[str] = []
    agrees: bool | None = None
    example: dict[str, Any] | None = None
    plan: bool = False
    worked: list[dict[str, Any]] = []


class Hinted(MockEvent, frozen=True):
    part: str
    text: str = ""


class Ran(MockEvent, frozen=True):
    own_input: bool = False
    example: bool | None = None  # whether it passed
    tests: int = 0
    passing: int = 0


class Submitted(MockEvent, frozen=True):
    passed: list[str]  # parts, including any that had not been given yet
    assumed: dict[str, str] = {}  # the code's own rules, by topic
    mistakes: list[str] = []
    failure: dict[str, Any] | None = None  # as the candidate was shown it


class Put(MockEvent, frozen=True):
    """The interviewer put a question."""

    question: str


class ReadBack(MockEvent, frozen=True):
    """An answer seemed wrong, and the interviewer asked whether it had been heard rightly."""

    question: str
    text: str
    heard: str
    reply: str


class Answered(MockEvent, frozen=True):
    question: str
    text: str  # "" for a skip
    reply: str = ""
    right: bool | None = None
    confirms: bool = False  # whether it is a yes to what was read back
    choice: str | None = None  # Version 1 has the letter that was chosen, and not `right`.


class Ticked(MockEvent, frozen=True):
    question: str
    points: list[int]


class Revealed(MockEvent, frozen=True):
    part: str
    text: str


class Changed(MockEvent, frozen=True):
    text: str


class Resubmitted(MockEvent, frozen=True):
    """A submission after a requirement has changed."""

    passed: bool
    failure: dict[str, Any] | None = None


class Warned(MockEvent, frozen=True):
    left: float  # the mark that was passed, in seconds


class Connected(MockEvent, frozen=True):
    """The candidate was told which language model reads their code and words."""

    model: str
    host: str


class Paused(MockEvent, frozen=True):
    """The clock stopped for the model. A later event with the same `since` corrects `seconds`."""

    since: float  # seconds since 1970
    seconds: float


class Faulted(MockEvent, frozen=True):
    """The model failed in this way for the first time."""

    cause: str


class Proposed(MockEvent, frozen=True):
    """The model proposed ticks: each is a point's number, and a quotation from the answer."""

    question: str
    quotes: list[tuple[int, str]]


class Probed(MockEvent, frozen=True):
    """The model put a question of its own."""

    name: str
    text: str
    follows: str = ""  # the question that it follows up; "" if it is about the code


class Replied(MockEvent, frozen=True):
    """The candidate answered the model's question."""

    name: str
    text: str  # "" for a skip
    reply: str


class Reviewed(MockEvent, frozen=True):
    """The model gave feedback for the debrief."""

    lines: list[str]


class Finished(MockEvent, frozen=True):
    rubric: dict[str, bool | None] = {}
    caught: int | None = None
    matters_most: str = ""
    katas: dict[str, str] = {}  # those to practise, by id, each with the reason
    questions: list[str] = []  # those to answer again


_NAMES = {kind: kind.__name__.lower() for kind in MockEvent.__subclasses__()} | {Hinted: "hint"}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def encode(event: MockEvent) -> bytes:
    data = msgspec.structs.asdict(event)
    return json.dumps({"at": data.pop("at"), "what": _NAMES[type(event)], "data": data}).encode()


def read(log: Path, only: type[MockEvent] | None = None) -> list[MockEvent]:
    """Return the events in a file, or those of one kind, without any line that is damaged."""
    events, mark = [], f'"what": "{_NAMES[only]}"'.encode() if only else b""
    lines = log.read_bytes().splitlines() if log.exists() else []
    for line in (each for each in lines if mark in each):
        with suppress(ValueError, LookupError, TypeError, msgspec.MsgspecError):
            # msgspec's own parser refuses a lone surrogate, which a question may hold.
            stored = json.loads(line)
            data = {**stored["data"], "at": stored["at"]}
            if data.get("topic"):  # Version 1 recorded at most one topic.
                data.setdefault("topics", [data["topic"]])
            events.append(msgspec.convert(data, _KINDS[stored["what"]]))
    return events
