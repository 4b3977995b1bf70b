"""What the interviewer knows and says, as data, and what it needs to work examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from bpekata.interviewer.knowledge import Knowledge

MAX_CALLS = 4  # in one utterance
MAX_CALL_SIZE = 200  # characters or ids


@dataclass(frozen=True)
class Example:
    call: str
    result: Any  # as JSON would hold it; the name of the exception, if the call raises one


@dataclass(frozen=True)
class Reply:
    answer: str  # Markdown, with code between backticks
    topics: list[str] = field(default_factory=list)  # all that were answered, or shown by example
    value: str | None = None  # the interviewer's value for the first topic, if that is a rule
    agrees: bool | None = None  # whether an assumption about one rule holds
    example: Example | None = None
    plan: bool = False  # whether the candidate stated a plan
    understood: bool = True
    worked: list[dict[str, Any]] = field(default_factory=list)  # the worker's notes, for later
    question: str = ""  # what the candidate said

    @property
    def topic(self) -> str | None:
        return self.topics[0] if self.topics else None


TOO_LONG = Reply(
    "That is more than I can work by hand."
    f" Keep to {MAX_CALLS} calls at a time, of {MAX_CALL_SIZE} characters each."
)


class Worker(Protocol):
    """The part of an interviewer that reads calls and works them out. A call is Python code."""

    def written_calls(self, text: str, earlier: Sequence[Reply]) -> list[str]:
        """Return the calls that a text writes out as code."""

    def spoken_calls(self, text: str, earlier: Sequence[Reply], function: str) -> list[str]:
        """Return the calls whose arguments a text gives. `function` is the one that it is about."""

    def work(self, calls: Sequence[str], earlier: Sequence[Reply], steps: bool, /) -> Reply | None:
        """Work some calls, or with none the example under discussion. None if there is none."""

    def another(self, earlier: Sequence[Reply]) -> Reply | None:
        """Work a new example that gives no rule away, if there is one."""


@dataclass(frozen=True)
class Conversation:
    """What both sides know. It holds no rule, so that understanding cannot give one away."""

    knowledge: Knowledge
    prompt: str
    earlier: Sequence[Reply]
    worker: Worker
    change: str = ""  # the requirement that has changed, if one has
    question_waits: bool = False  # whether the interviewer is waiting for an answer


@dataclass(frozen=True)
class Brief:
    """What the interviewer answers from."""

    conversation: Conversation
    values: Mapping[str, str]  # the value of each of the subject's rules
    facts: Mapping[str, str]
    in_play: Sequence[str]  # the rules of the parts that have been given
    in_the_round: Sequence[str]  # the rules of all its parts
    changed_topics: Sequence[str]  # those whose answers the changed requirement overrides
    seconds_left: float
