"""The questions that are asked aloud, in a mock or in the quiz. questions.toml explains them."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bpekata.course.catalogue import read_toml


@dataclass(frozen=True)
class Question:
    name: str
    text: str = ""  # Markdown
    model: str = ""  # a model answer
    points: list[str] = field(default_factory=list)
    accepts: list[str] = field(default_factory=list)
    choices: dict[str, str] | None = None
    exercise: str = ""
    about_the_handout: bool = False  # If so, only a mock can ask it.
    after: str = ""  # in a round, the part that must have passed before it is asked

    @property
    def enough_points(self) -> int:
        """How many key points make a good answer: all but one."""
        return max(len(self.points) - 1, 1)


@cache
def questions() -> dict[str, Question]:
    """Return every question, by name."""
    entries = read_toml(Path(__file__).with_suffix(".toml"))
    return {
        name: Question(name, **{"model": " ".join(entry.get("points", [])), **entry})
        for name, entry in entries.items()
    }


def quiz_questions() -> dict[str, Question]:
    """Return the questions that make sense away from a mock's file, by name."""
    return {name: each for name, each in questions().items() if not each.about_the_handout}
