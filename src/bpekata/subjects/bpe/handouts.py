"""The blanks in colleague.txt. A review round fills two or three of them with a bug."""

from random import Random

RIGHT_CODE = {
    "choice": "min(counts, key=lambda pair: (-counts[pair], pair))",
    "below": "<",
    "lowest": "1",
    "reset": "        self.merges = []\n",
    "characters": "sorted(set(text))",
    "merges": "self.merges",
    "check_ids": (
        "        if unknown := set(ids) - self._tokens.keys():\n"
        '            raise ValueError(f"no token has the id {min(unknown)}")\n'
    ),
}
# At most one bug of a group is planted, because one would hide the other. A seed picks from these
# lists by position, so changing them would change what old seeds give.
_GROUPS = [
    ["tie-joined", "tie-first-seen", "tie-largest"],
    ["threshold-strict", "threshold-not-checked"],
    ["retrain-keeps-state"],
    ["ids-first-seen"],
    ["encode-latest-first"],
    ["leaks-lookup-error"],
]


def planted_bugs(seed: int) -> list[str]:
    random = Random(f"bugs {seed}")
    shuffled = sorted(_GROUPS, key=lambda _: random.random())
    how_many = 3 if random.random() < 0.5 else 2
    return [random.choices(group)[0] for group in shuffled[:how_many]]
