"""What is wrong with an answer, as plain data. Front ends decide how to clip and colour it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bpekata.runner.calls import Call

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
STUCK_IN_C = "It was inside one call of a built-in or a library. How much work is that call given?"
Pair = tuple[Any, Any]  # of strings, or of bytes


@dataclass(frozen=True)
class TrainingRow:
    """One round of training. A choice of None means that training stops."""

    number: int
    chunks: Sequence[tuple[Sequence[Any], int]]  # tokens with their weights; a text is one chunk
    counts: Mapping[Pair, int]
    expected: Pair | None
    yours: Pair | None
    is_known: bool = True  # False if the answer crashed or hung before it gave this choice
    your_tokens: Sequence[Any] | None = None  # the answer's own, if they can be read and differ
    your_counts: Mapping[Pair, int] | None = None


@dataclass(frozen=True)
class EncodingRow:
    """The tokens at the "start", after a numbered merge, or as the answer gave them ("yours")."""

    label: str
    pair: Pair | None
    tokens: Sequence[str]


@dataclass(frozen=True)
class LoopVariable:
    name: str
    trend: Literal["stays", "grows", "changes"]
    values: Sequence[str]  # its one value if it "stays"; otherwise its values in the first passes


@dataclass(frozen=True)
class Loop:
    """The loop in which a call was stopped."""

    line: int
    variables: Sequence[LoopVariable]
    is_endless: bool = True  # False if the input may just have been too large


@dataclass(frozen=True)
class Failure:
    """The one thing to fix next."""

    kind: Kind
    message: str
    mistakes: list[str] = field(default_factory=list)
    call: Call | str | None = None  # A string describes what no list of steps can replay.
    expected: str | None = None
    actual: str | None = None
    file: str | None = None
    line: int | None = None
    code: str = ""  # the text of that line, as it was graded
    table: Sequence[TrainingRow] | Sequence[EncodingRow] = ()
    loop: Loop | None = None
    advice: str = ""
    output: str = ""  # the end of what the call printed
    test: str | None = None  # set when `call` alone cannot replay the failure, but this test can
    missed: Sequence[str] = ()  # the mistakes that get past an answer which is a file of tests
    main_mistake: str | None = None  # the one of `mistakes` that `message` states

    @property
    def short_call(self) -> str:
        """The call as a screen shows it."""
        return self.call.in_short() if isinstance(self.call, Call) else self.call or ""

    @property
    def depends_on_load(self) -> bool:
        """Say whether a less busy machine might have given another verdict."""
        return self.kind == "too-slow" or self.is_unfinished

    @property
    def is_unfinished(self) -> bool:
        """Say whether the clock stopped a call that was not shown to be in an endless loop."""
        return self.kind == "timeout" and self.loop is None


def name_in_words(test: str) -> str:
    """Return the rule that a test is named for.

    >>> name_in_words("test_a_run_is_fast[ab]")
    'a run is fast'
    """
    return test.partition("[")[0].removeprefix("test_").replace("_", " ")


class Failed(Exception):
    """Carries a failure whose cause is already known."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure
