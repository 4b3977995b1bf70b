"""One side of an answer, such as its training, and the mistakes that it is tried for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from bpekata.grading.calls import Call, Raised, outcome

Names = tuple[str, ...]
Evidence = Sequence[tuple[Call, Any]]

# A fault with no name of its own. It lets the mistakes beside it be recognised.
UNNAMED = ""


@dataclass(frozen=True)
class Suspect:
    """Some mistakes, and a test of whether code with just those gives an outcome for arguments."""

    names: Names
    explains: Callable[[list[Any], Any], bool]


@dataclass(frozen=True)
class Aspect:
    """Probes, and the suspects that might explain their outcomes. One without names is right.

    `search` lists inputs in order of size, where a smaller witness than the probes may be found.
    """

    probes: Sequence[Call]
    suspects: Sequence[Suspect]
    search: Iterable[Call] = ()
    spoils_the_rest: bool = False

    def is_right(self, call: Call, result: object) -> bool:
        return any(each.explains(call.args, result) for each in self.suspects if not each.names)

    def names(self, evidence: Evidence) -> list[str]:
        """Return the mistakes that all the simplest explanations of the evidence agree on."""
        observed = [(call.args, result) for call, result in evidence]
        for _, equally_simple in groupby(sorted(self.suspects, key=_complexity), _complexity):
            matches = [
                suspect.names
                for suspect in equally_simple
                if all(suspect.explains(args, result) for args, result in observed)
            ]
            if matches:
                return [name for name in matches[0] if name and all(name in m for m in matches)]
        return []

    def shown_by(self, name: str, call: Call, result: object) -> bool:
        """Say whether one mistake is enough to explain a result."""
        alone = (suspect for suspect in self.suspects if suspect.names == (name,))
        return any(suspect.explains(call.args, result) for suspect in alone)


def _complexity(suspect: Suspect) -> tuple[bool, int]:
    return UNNAMED in suspect.names, len(suspect.names)


def like(function: Callable[..., object], *names: str) -> Suspect:
    """Return the suspect that behaves like `function`, which takes a probe's arguments."""
    return Suspect(names, lambda args, result: bool(outcome(function, *args) == result))


def always(expected: Raised, *names: str) -> Suspect:
    """Return the suspect that fails in the same way on every probe."""
    return Suspect(names, lambda _, result: bool(result == expected))


def spread(probes: Sequence[Call], count: int = 40) -> Sequence[Call]:
    """Return about `count` probes, of all sizes."""
    return probes[:: len(probes) // count + 1]
