"""The questions that are asked aloud, in a mock or in the quiz."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Heard:
    """The answer that was read in a candidate's words."""

    plain_form: str  # Markdown
    is_right: bool
    is_plain: bool  # whether the words were nothing but the answer, so that it cannot be misread


@dataclass(frozen=True)
class Exercise:
    """A small problem to work by hand."""

    text: str  # Markdown
    model: str  # the answer, with its working
    how: str  # how to write an answer
    read: Callable[[str], Heard | None]  # gives None for words that hold no answer


@dataclass(frozen=True)
class Question:
    """An entry in a subject's questions.toml. It has `points`, `accepts` or an `exercise`."""

    name: str
    text: str = ""  # Markdown
    model: str = ""  # a model answer
    points: list[str] = field(default_factory=list)  # The candidate ticks those that they made.
    accepts: list[str] = field(default_factory=list)  # the running times that are right
    choices: dict[str, str] | None = None  # for a candidate who cannot name a running time
    exercise: Callable[[int], Exercise] | None = None  # makes the question from a seed
    about_the_handout: bool = False  # If so, only a mock can ask it.
    after: str = ""  # in a round, the part that must have passed before it is asked

    @property
    def enough_points(self) -> int:
        """How many key points make a good answer: all but one."""
        return max(len(self.points) - 1, 1)

    def worded(self, seed: int) -> "Question":
        """Return it with its text and model answer, which for an exercise depend on a seed."""
        if self.exercise is None:
            return self
        made = self.exercise(seed)
        return replace(self, text=made.text, model=made.model)
