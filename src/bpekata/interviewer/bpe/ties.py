"""Claims about which of two named pairs wins a tie, checked by the oracle."""

import re

from bpekata.interviewer.subject import Claim
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.oracle.training import choose

_PAIR = r"\(([a-z]+), ?([a-z]+)\)"
_WINNER = re.compile(rf"{_PAIR} (?:would |should )?(?:wins?|beats?|goes first)")


def claims(text: str) -> list[Claim]:
    """Return the claim in a text such as "(a, b) beats (b, a)".

    It says nothing of which pair occurs first, so that rule can be neither confirmed nor denied.
    """
    pairs, winner = set(re.findall(_PAIR, text)), _WINNER.search(text)
    if len(pairs) != 2 or not winner:
        return []
    counts = dict.fromkeys(sorted(pairs), 1)
    ordered = [value for value in TOPICS["ties"] if value != "first-seen"]
    holds = [value for value in ordered if choose(counts, 1, Rules(ties=value)) == winner.groups()]
    return [Claim(_WINNER, frozenset(holds), unsure=frozenset(["first-seen"]))]
