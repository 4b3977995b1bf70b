"""One call that an interviewer works out. Each question says how, under any of its rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bpekata.subjects.classes.calls import Name

RAISES = "ValueError"


@dataclass(frozen=True)
class ClassWork(ABC):
    """A call to `name`, on a tokenizer that was trained on `corpus`."""

    name: Name
    corpus: str
    threshold: int  # the second argument of train, which for bytes is the vocab size
    argument: str | tuple[int, ...] = ""  # of encode or decode
    steps: bool = False  # whether the working is shown
    offered: bool = False  # whether the interviewer chose it

    @classmethod
    def from_note(cls, note: Mapping[str, Any]) -> "ClassWork":
        argument = note["argument"]
        return cls(**{**note, "argument": argument if isinstance(argument, str) else (*argument,)})

    @property
    def training(self) -> str:
        return f"train({self.corpus!r}, {self.threshold})"

    @property
    def call(self) -> str:
        if self.name == "train":
            return self.training
        argument = self.argument if isinstance(self.argument, str) else list(self.argument)
        return f"{self.name}({argument!r})"

    @property
    def facts_shown(self) -> list[str]:
        """The facts that a candidate learns from this call."""
        return [] if (self.corpus if self.name == "train" else self.argument) else ["empty"]

    @abstractmethod
    def result(self, rules: Mapping[str, str], /) -> Any:
        """Return the merges, the ids, the text, or RAISES."""

    @abstractmethod
    def learning(self, rules: Mapping[str, str], /) -> list[str]:
        """Return what training learns, in words, and with `steps` a line for each round."""

    @abstractmethod
    def replaying(self, rules: Mapping[str, str], /) -> list[str]:
        """Return a line for each step of encoding."""

    def told(self, rules: Mapping[str, str]) -> str:
        """Return all that the interviewer says of this call."""
        result = self.result(rules)
        after = "" if self.name == "train" else f"After `{self.training}`, "
        if result == RAISES:
            return f"{after}`{self.call}` raises `ValueError`."
        if self.name != "train":
            working = self.replaying(rules) if self.steps and self.name == "encode" else []
            return "\n".join([*working, f"{after}`{self.call}` gives `{result!r}`."])
        outcome, *working = self.learning(rules)
        return "\n".join([f"`{self.call}` {outcome}.", *working])
