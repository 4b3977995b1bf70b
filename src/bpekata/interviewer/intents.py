"""What a candidate can mean by an utterance. One utterance may have several intents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AsksAbout:
    topic: str  # a rule or a fact


@dataclass(frozen=True)
class Assumes:
    topic: str  # a rule
    reading: str  # the name of one of its readings


@dataclass(frozen=True)
class WantsExample:
    calls: tuple[str, ...] = ()  # as Python code; with none, it is the example under discussion
    steps: bool = False  # whether the working is wanted too


@dataclass(frozen=True)
class WantsAnotherExample:
    pass


@dataclass(frozen=True)
class StatesPlan:
    flaw: str | None = None  # the name of a common wrong plan


@dataclass(frozen=True)
class ReportsBug:
    pass


@dataclass(frozen=True)
class AsksWhy:
    """The candidate asks for the reason behind the last reply."""


@dataclass(frozen=True)
class ThinksAloud:
    pass


@dataclass(frozen=True)
class Pauses:
    """The candidate asks for a moment, or only says thank you."""


@dataclass(frozen=True)
class Unclear:
    part: str = ""  # the words that were not understood, if the rest were


Intent = (
    AsksAbout
    | Assumes
    | WantsExample
    | WantsAnotherExample
    | StatesPlan
    | ReportsBug
    | AsksWhy
    | ThinksAloud
    | Pauses
    | Unclear
)
