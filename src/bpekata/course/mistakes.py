"""The mistakes that have names: what to tell a learner about each, and code that makes it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from bpekata.course.catalogue import read_toml

SUBJECTS = Path(__file__).parents[1] / "subjects"


@dataclass(frozen=True)
class WrongCode:
    """Code that makes a mistake. A subject lists one for a mistake that is worded elsewhere."""

    name: str
    # By the function or the step that they replace. The first is the usual form of the mistake.
    wrong: Mapping[str, Sequence[Callable[..., Any]]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Mistake(WrongCode):
    headline: str  # what the code does
    rule: str  # the rule that this breaks
    hint: str  # how to fix it
    kata: int  # the one that teaches it
    telltale: str = ""  # a regular expression for the line on which this is usually done
    right_under: tuple[str, str] | None = None  # a topic, and a value under which it is no mistake
    planted: Mapping[str, str] = field(default_factory=dict)  # what it puts in a handout's blanks


@cache
def mistakes() -> dict[str, Mistake]:
    """Return every mistake, by name: those of each subject, and those of the other katas."""
    folders = sorted(file.parent.name for file in SUBJECTS.glob("*/mistakes.py"))
    modules = (import_module(f"bpekata.subjects.{folder}.mistakes") for folder in folders)
    listed = [each for module in modules for each in module.MISTAKES if isinstance(each, Mistake)]
    others = read_toml(Path(__file__).with_suffix(".toml"))
    listed += [Mistake(name, **entry) for name, entry in others.items()]
    return {each.name: each for each in listed}


def wrong_versions(
    function: str, among: Iterable[WrongCode] | None = None
) -> Iterator[tuple[str, Callable[..., Any]]]:
    """Yield each wrong version of a function or a step, after the name of its mistake."""
    for mistake in mistakes().values() if among is None else among:
        yield from ((mistake.name, version) for version in mistake.wrong.get(function, ()))
