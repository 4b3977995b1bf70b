"""The five things that the question leaves open."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

# The house value, which the katas use, comes first.
TOPICS = {
    "overlap": ("overlapping", "non-overlapping"),
    "ties": ("smallest-pair", "smallest-joined", "largest-pair", "first-seen"),
    "direction": ("left-to-right", "right-to-left"),
    "ids": ("sorted-chars", "first-seen-chars"),
    "unknown": ("raise", "replace", "skip"),
}


@dataclass(frozen=True)
class Rules:
    """One value for each topic."""

    overlap: str = "overlapping"
    ties: str = "smallest-pair"
    direction: str = "left-to-right"
    ids: str = "sorted-chars"
    unknown: str = "raise"

    def __post_init__(self) -> None:
        for topic, values in TOPICS.items():
            if (value := getattr(self, topic)) not in values:
                raise ValueError(f"{topic} is one of {', '.join(values)}, not {value!r}")


HOUSE = Rules()


def all_rules() -> Iterator[Rules]:
    """Yield the rules of all 96 interviewers, the house's first."""
    return (Rules(*values) for values in product(*TOPICS.values()))
