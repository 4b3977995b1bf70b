"""What grading returns: plain data, which crosses processes and is cached as JSON."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes

State = Literal["todo", "failing", "passed"]
Kind = Literal[
    "wrong-answer",
    "bad-return",
    "exception",
    "syntax",
    "missing",
    "timeout",
    "memory",
    "exited",
    "too-slow",
]


@dataclass(frozen=True)
class Failure:
    """The one thing to fix next."""

    kind: Kind
    message: str
    mistakes: list[str] = field(default_factory=list)
    call: str | None = None
    expected: str | None = None
    actual: str | None = None
    file: str | None = None
    line: int | None = None
    table: list[list[str]] = field(default_factory=list)  # headings, then a row for each round
    advice: str = ""
    output: str = ""  # the end of what the call printed
    test: str | None = None  # set when only this test, and not `call` alone, replays the failure

    def named(self, shown: str, *others: str) -> "Failure":
        """Return this failure under the name of the mistake that its call shows."""
        return replace(self, message=f"{mistakes()[shown].headline}.").also(shown, *others)

    def also(self, *names: str) -> "Failure":
        """Return this failure with mistakes that other calls have shown."""
        return replace(self, mistakes=list(dict.fromkeys([*self.mistakes, *names])))

    @property
    def depends_on_load(self) -> bool:
        """Say whether a less busy machine might have given another verdict."""
        return self.kind in ("timeout", "too-slow")


@dataclass(frozen=True)
class Verdict:
    """Where one kata stands."""

    kata: Kata
    state: State
    failure: Failure | None = None
    stand_ins: tuple[int, ...] = ()  # earlier katas for which the reference was used

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.kata.id,
            "name": self.kata.name,
            "state": self.state,
            "failure": self.failure and vars(self.failure),
            "stand_ins": [f"k{number:02}" for number in self.stand_ins],
        }


class Failed(Exception):
    """Carries a failure whose cause is already known."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure
