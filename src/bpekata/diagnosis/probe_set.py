"""Probes for one part of an answer, such as its training, and ways to explain their outcomes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from bpekata.checks.outcomes import Raised, outcome
from bpekata.runner.calls import Call

Names = tuple[str, ...]

# Stands for a mistake that has no name, so that an answer's other mistakes can still be named.
UNNAMED = ""


@dataclass(frozen=True)
class Theory:
    """Some mistakes. `fits(args, outcome)` says if code with just these could give that outcome."""

    names: Names
    fits: Callable[[list[Any], Any], bool]


@dataclass(frozen=True)
class ProbeSet:
    """A theory with no names stands for right code."""

    probes: Sequence[Call]
    theories: Sequence[Theory]
    shortest_first: Iterable[Call] = ()  # where to look for a smaller example than the probes
    invalidates_later_sets: bool = False  # whether a fault here makes their outcomes meaningless

    def is_right(self, call: Call, result: object) -> bool:
        return any(each.fits(call.args, result) for each in self.theories if not each.names)

    def mistakes(self, evidence: Sequence[tuple[Call, Any]]) -> list[str]:
        """Return the mistakes on which all the simplest theories of the evidence agree."""
        observed = [(call.args, result) for call, result in evidence]
        for _, equally_simple in groupby(sorted(self.theories, key=_complexity), _complexity):
            matches = [
                each.names
                for each in equally_simple
                if all(each.fits(args, result) for args, result in observed)
            ]
            if matches:
                return [name for name in matches[0] if name and all(name in m for m in matches)]
        return []

    def is_shown_by(self, name: str, call: Call, result: object) -> bool:
        """Say whether this one mistake is enough to explain a result."""
        alone = (each for each in self.theories if each.names == (name,))
        return any(each.fits(call.args, result) for each in alone)


def _complexity(theory: Theory) -> tuple[bool, int]:
    return UNNAMED in theory.names, len(theory.names)


def behaves_like(function: Callable[..., object], *names: str) -> Theory:
    """Return the theory that the answer acts like `function` on a probe's arguments."""
    return Theory(names, lambda args, result: bool(outcome(function, *args) == result))


def always_raises(expected: Raised, *names: str) -> Theory:
    return Theory(names, lambda _, result: bool(result == expected))
