"""A call to an answer, as a value that can be shown, shrunk, and run on any module."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from bpekata.grading.verdict import Failed


class Step(NamedTuple):
    """One function call. The first step with a `subject` makes that object; later ones use it."""

    name: str
    args: tuple[Any, ...] | None = ()  # None reads an attribute
    subject: str = ""


class Call(tuple[Step, ...]):
    """Steps that run in order. The last one gives the result.

    >>> print(Call([Step("Tokenizer", (), "t"), Step("encode", ("ab",), "t")]))
    t = Tokenizer(); t.encode('ab')
    """

    @classmethod
    def of(cls, name: str, *args: object) -> "Call":
        """Return the call of one function."""
        return cls([Step(name, args)])

    @property
    def args(self) -> list[Any]:
        """The arguments of all the steps."""
        return [arg for step in self for arg in step.args or ()]

    def __str__(self) -> str:
        made = {""}
        statements = []
        for name, args, subject in self:
            joint = " = " if subject not in made else "." if subject else ""
            brackets = "" if args is None else f"({', '.join(map(repr, args))})"
            statements.append(f"{subject}{joint}{name}{brackets}")
            made.add(subject)
        return "; ".join(statements)

    def run(self, module: object) -> Any:
        """Return the result on `module`."""
        subjects = {"": module}
        for step in self:
            result = getattr(subjects.get(step.subject, module), step.name)
            if step.args is not None:
                result = result(*step.args)
            subjects.setdefault(step.subject, result)
        return result

    def named_args(self, reference: ModuleType) -> Iterator[dict[str, Any]]:
        """Yield each step's arguments, under the names that the reference gives them."""
        owners: dict[str, object] = {"": reference}
        for step in self:
            if step.args is None:
                yield {}
                continue
            function = getattr(owners.get(step.subject, reference), step.name)
            owners.setdefault(step.subject, function)
            yield dict(zip(parameters(function), step.args, strict=False))


def is_literal(value: object) -> bool:
    """Say whether a value is plain data: its text is all there is to it."""
    if isinstance(value, dict):
        return is_literal(list(value.items()))
    if type(value) in (list, tuple, set):
        return all(map(is_literal, value))  # type: ignore[call-overload]
    return isinstance(value, str | bytes | int | None)


@cache
def parameters(function: Callable[..., object]) -> dict[str, object]:
    """Return a function's parameters with their defaults, leaving out `self`."""
    declared = inspect.signature(function).parameters
    return {name: each.default for name, each in declared.items() if name != "self"}


@dataclass(frozen=True)
class Raised:
    """The outcome of a call that did not return. Two are equal if they are of the same sort."""

    sort: str
    error: Exception | None = field(default=None, compare=False)


REFUSED = Raised("ValueError")
LOOKUP_FAILED = Raised("LookupError")
# This is a ValueError too, but nobody raised it on purpose.
NOTHING_TO_CHOOSE = Raised("min or max of nothing")


def outcome(function: Callable[..., object], *args: object) -> Any:
    """Return what a function returns, or how it failed."""
    try:
        return function(*args)
    except Failed as error:
        return Raised(error.failure.kind, error)
    except ValueError as error:
        accident = re.match(r"(min|max)\(\).* empty", str(error))
        return Raised((NOTHING_TO_CHOOSE if accident else REFUSED).sort, error)
    except LookupError as error:
        return Raised(LOOKUP_FAILED.sort, error)
    except Exception as error:
        return Raised(type(error).__name__, error)
