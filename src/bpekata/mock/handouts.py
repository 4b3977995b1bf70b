"""The one file that a candidate is given. It depends on the round, and never on the rules."""

from random import Random

from bpekata.course.catalogue import find
from bpekata.mock.script import Round

_BLANK = '''\
"""Mock interview. Write your answer here."""


class Tokenizer:
    def __init__(self) -> None:
        self.merges: list[tuple[str, str]] = []

    def train(self, text: str, threshold: int) -> None:
        raise NotImplementedError

    def encode(self, text: str) -> list[int]:
        raise NotImplementedError

    def decode(self, ids: list[int]) -> str:
        raise NotImplementedError
'''

_CHOICE = "min(counts, key=lambda pair: (-counts[pair], pair))"
_UNKNOWN_IDS = """\
        if unknown := set(ids) - self._tokens.keys():
            raise ValueError(f"no token has the id {min(unknown)}")
"""

# Edits that each plant one mistake in kata 7's solution. Those of one group would hide each other.
BUGS: list[dict[str, tuple[str, str]]] = [
    {
        "tie-joined": (_CHOICE, 'min(counts, key=lambda pair: (-counts[pair], "".join(pair)))'),
        "tie-first-seen": (_CHOICE, "max(counts, key=lambda pair: counts[pair])"),
        "tie-largest": (_CHOICE, "max(counts, key=lambda pair: (counts[pair], pair))"),
    },
    {
        "threshold-strict": ("counts[pair] < threshold", "counts[pair] <= threshold"),
        "threshold-not-checked": ("if threshold < 1", "if threshold < 0"),
    },
    {"retrain-keeps-state": ("self.merges = []\n        tokens", "tokens")},
    {"ids-first-seen": ("sorted(set(text))", "list(Counter(text))")},
    {"encode-latest-first": ("for pair in self.merges:", "for pair in reversed(self.merges):")},
    {"leaks-lookup-error": (_UNKNOWN_IDS, "")},
]


def planted(seed: int) -> dict[str, tuple[str, str]]:
    """Return the two or three bugs of a review round."""
    random = Random(f"bugs {seed}")
    groups = sorted(BUGS, key=lambda _: random.random())[: 2 + (random.random() < 0.5)]
    return dict(random.choices(list(group.items()))[0] for group in groups)


def handout(round: Round, seed: int) -> str:
    """Return the file that a round starts from."""
    if round.name not in ("scale", "review"):
        return _BLANK
    _, _, code = find(7).solution.read_text(encoding="utf-8").split('"""', 2)
    for old, new in planted(seed).values() if round.name == "review" else []:
        code = code.replace(old, new)
    return f'"""Mock interview. This is your colleague\'s tokenizer."""{code}'
