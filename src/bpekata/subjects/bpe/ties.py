"""Claims about a tie that take working out: a winner among named pairs, or a line of Python."""

import re

from bpekata.interviewer.knowledge import Claim
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.oracle.training import Pair, choose

_PAIR = r"\(([a-z0-9]+), ?([a-z0-9]+)\)"
_SHORT_PAIR = r"\b([a-z])([a-z])\b"  # "th", for (t, h)
_TWO_SHORT_PAIRS = re.compile(rf"{_SHORT_PAIR}(?: (?:\w+ )?\d+)?,? (?:and|vs) {_SHORT_PAIR}")
_CHOOSES = (
    r"\b(?:go(?:es|ing)? (?:with|for|to)|pick\w*|tak(?:e|es|ing)|choos\w+|winner is"
    r"|(?:so|then) \w+ merge|(?:ill|i would) merge|(?<=, )i merge|(?:tied?|level), its)"
)
_WINS = (
    r"(?:would |should |will |still )?(?:wins?|beats?|(?:go|goes) (?:first|before|ahead)"
    r"|is the (?:winner|one (?:selected|chosen|picked))"
    r"|(?:has|takes|gets) (?:priority|precedence|the nod)|to (?:go first|win)"
    r"|(?:is|gets?|be) (?:picked|chosen|selected|taken|preferred|merged first))\b"
)
_BY_POSITION = re.compile(
    r"^(?!.*\b(?:even if|even though)).*"
    r"\b(?:appear\w*|occur\w*|seen?|saw|came|show\w* up) (?:it )?(?:first|earl\w+)"
)

_CALL = re.compile(r"\b(?:(?:min|max|sorted)\(|most common\()+")
_THE_PAIR = r" ?[a-z]+(?:\[0\])?\)"
_THE_COUNT = r"[a-z]+(?:\[\w+\])?,"
# Lines that pick a pair, and the rule that each follows. The first to match counts.
_CODE = [
    (rf"\b(?:min|sorted)\(.*: ?\(-{_THE_COUNT}{_THE_PAIR}(?!.*(?:reverse|\[-1))", "smallest-pair"),
    (rf"\bmax\(.*: ?\({_THE_COUNT}{_THE_PAIR}", "largest-pair"),
    (r"\bmin\(tie\w*, ?key=(?:lambda \w+: ?\w+\[0\] ?\+ ?\w+\[1\]|\.join)\)", "smallest-joined"),
    (r"\bsorted\(tie[\w ]*\)\[0\]|\bmin\(tie[\w ]*\)", "smallest-pair"),
    (r"\bsorted\(tie[\w ]*\)\[-1\]|\bmax\(tie[\w ]*\)", "largest-pair"),
    (r"\bmax\(sorted\(\w+\), ?key=\w+\.get\)", "smallest-pair"),
    (r"^(?!.*(?:sort|min\b|then)).*(?:\bmax\(\w+, ?key=\w+\.get\)|most common\(1\))", "first-seen"),
]


def claims(text: str) -> list[Claim]:
    """Return the claim in a text such as "(a, b) beats (b, a)", or in a line of code."""
    for code, value in _CODE:
        if re.search(code, text):
            return [Claim(_CALL, frozenset([value]))]
    if pairs := set(re.findall(_PAIR, text)) - {("left", "right")}:
        return _winner(text, pairs, _PAIR)
    if short := _TWO_SHORT_PAIRS.search(text):
        return _winner(text, {(short[1], short[2]), (short[3], short[4])}, _SHORT_PAIR)
    return []


def _winner(text: str, pairs: set[Pair], written: str) -> list[Claim]:
    """Named pairs do not show which occurs first, so that rule is neither confirmed nor denied."""
    says = re.compile(rf"{written} {_WINS}|{_CHOOSES} {written}")
    winners = {(match[1] or match[3], match[2] or match[4]) for match in says.finditer(text)}
    if not winners and len(pairs) == 2:
        says = re.compile(rf"{written} (?:would )?loses?\b")
        winners = pairs - set(says.findall(text))
    counts_differ = len(set(re.findall(r"\d+", re.sub(written, "", text)))) > 1
    if len(pairs) < 2:
        return []
    if len(winners) != 1 or not winners <= pairs or counts_differ:
        return [Claim(re.compile(written), None)]  # Nothing else in the text can be trusted.
    counts = dict.fromkeys(sorted(pairs), 1)
    ordered = [value for value in TOPICS["ties"] if value != "first-seen"]
    holds = [value for value in ordered if choose(counts, 1, Rules(ties=value)) in winners]
    # The right pair for the wrong reason gets no "yes".
    unsure = ["first-seen", *holds] if _BY_POSITION.search(text) else ["first-seen"]
    return [Claim(says, frozenset([*holds, "first-seen"]), frozenset(unsure))]
