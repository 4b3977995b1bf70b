"""The five things that the question leaves open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

# The house value, which the katas use, comes first. A new value goes at the end.
TOPICS = {
    "overlap": ("overlapping", "non-overlapping"),
    "ties": ("smallest-pair", "smallest-joined", "largest-pair", "first-seen"),
    "direction": ("left-to-right", "right-to-left"),
    "ids": ("sorted-chars", "first-seen-chars"),
    "unknown": ("raise", "replace", "skip"),
}


@dataclass(frozen=True)
class Rules(Mapping[str, str]):
    """One value for each topic, as an attribute or by key."""

    overlap: str = "overlapping"
    ties: str = "smallest-pair"
    direction: str = "left-to-right"
    ids: str = "sorted-chars"
    unknown: str = "raise"

    def __post_init__(self) -> None:
        for topic, values in TOPICS.items():
            if (value := getattr(self, topic)) not in values:
                raise ValueError(f"{topic} is one of {', '.join(values)}, not {value!r}")

    def __getitem__(self, topic: str) -> str:
        return str(vars(self)[topic])

    def __iter__(self) -> Iterator[str]:
        return iter(TOPICS)

    def __len__(self) -> int:
        return len(TOPICS)


HOUSE = Rules()


def all_rules() -> Iterator[Rules]:
    """Yield every combination of rules, the house's first."""
    return (Rules(*values) for values in product(*TOPICS.values()))


def seeded_rules() -> list[Rules]:
    """Return the 96 rule sets that seeds, and mock records of version 1, pick by position.

    This list must never change, so it leaves out any value that is added to `TOPICS`.
    """
    original = (values[:n] for values, n in zip(TOPICS.values(), (2, 4, 2, 2, 3), strict=False))
    return [Rules(*values) for values in product(*original)]
