"""What the interviewer knows and says, as data, and what it needs to work examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from bpekata.interviewer.knowledge import Claim, Knowledge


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


class Request(NamedTuple):
    """What an utterance asks of a worker, besides any calls that it spells out."""

    steps: bool  # the working, round by round
    another: bool  # a new example
    is_vague: bool  # No topic was found, so any sample text in it is taken for a call.


class Worker(Protocol):
    """The part of an interviewer that computes. A subject that has none gives no examples."""

    def without_calls(self, utterance: str) -> str:
        """Return the utterance with each call that it asks about replaced by a placeholder."""

    def work(self, utterance: str, earlier: Sequence[Reply], request: Request) -> Reply | None:
        """Work out the calls in an utterance. Return None if it asks for no example."""

    def claims(self, rule: str, utterance: str) -> list[Claim]:
        """Return the claims about a rule that take computing, such as "aaaa holds three"."""

    def illustration(self, rule: str, text: str) -> str:
        """Return the rule applied to the candidate's own case, or nothing."""


@dataclass(frozen=True)
class Brief:
    """All that one interviewer knows."""

    subject: Knowledge
    values: Mapping[str, str]  # the value of each of the subject's rules
    facts: Mapping[str, str]
    prompt: str
    worker: Worker | None = None
    asides: Mapping[str, str] = field(default_factory=dict)  # by topic: added to its answer
