"""What to tell a learner about each mistake that has a name."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bpekata.course.catalogue import read_toml


@dataclass(frozen=True)
class Mistake:
    """What the code does, the rule that this breaks, how to fix it, and which kata teaches it."""

    headline: str
    rule: str
    hint: str
    kata: int


@cache
def mistakes() -> dict[str, Mistake]:
    """Return every mistake, by name."""
    entries = read_toml(Path(__file__).with_suffix(".toml"))
    return {name: Mistake(**entry) for name, entry in entries.items()}
