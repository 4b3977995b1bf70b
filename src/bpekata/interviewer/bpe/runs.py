"""Claims about a run of one letter, such as "aaaa holds three pairs", checked by the oracle."""

import re
from dataclasses import replace

from bpekata.interviewer.subject import Claim
from bpekata.oracle.rules import HOUSE, TOPICS, Rules
from bpekata.oracle.training import count, merge

_RUN = re.compile(r"\b([a-z])\1{2,19}\b")
_COUNTS = {
    0: "0|zero",
    1: "1|one|once|a single",
    2: "2|two|twice",
    3: "3|three|thrice",
    4: "4|four",
    5: "5|five",
    6: "6|six",
}


def claims(rule: str, text: str) -> list[Claim]:
    """Return a claim for each count, or each split, that could be stated of the text's one run."""
    runs = {match[0] for match in _RUN.finditer(text)}
    if len(runs) > 1 and rule in ("overlap", "direction"):
        return [Claim(_RUN, None)]  # Which number belongs to which run is not known.
    if len(runs) != 1:
        return []
    [run] = runs
    if re.search(rf"\w\({run}", text):
        return [Claim(_RUN, None)]  # The numbers are the arguments of some call.
    variants = {value: replace(HOUSE, **{rule: value}) for value in TOPICS[rule]}
    if rule == "overlap":
        counts = {value: _count(run, rules) for value, rules in variants.items()}
        return [
            Claim(
                re.compile(
                    rf"(?<!threshold )(?<!threshold of )(?<!by )(?<!the )(?<!that )(?<!this )"
                    rf"(?<!last )(?<!quick )(?<![\w-])(?:{words})(?![\w-])"
                    r"(?! (?:more|quick|question|thing|last|char|letter|token|sec))"
                ),
                frozenset(value for value in counts if counts[value] == number),
            )
            for number, words in _COUNTS.items()
        ]
    if rule == "direction" and len(run) % 2:
        return [
            Claim(
                re.compile(
                    r"(?<!\w)"
                    + r"[ ,+|()\[\]]+".join(_split(run, rules))
                    + r"(?!\w)(?! (?:count|pair|token))"
                ),
                frozenset([value]),
            )
            for value, rules in variants.items()
        ]
    return []


def illustration(rule: str, text: str, rules: Rules) -> str:
    """Return what a rule makes of the candidate's own run, unless the answer has that run."""
    match = _RUN.search(text)
    if not match or match[0] == "aaa":
        return ""
    run, letter = match[0], match[1]
    if rule == "overlap":
        return f"In `{run}`, the count of `({letter}, {letter})` is {_count(run, rules)}."
    if rule == "direction":
        return f"`{run}` becomes `{' '.join(_split(run, rules))}`."
    return ""


def _count(run: str, rules: Rules) -> int:
    return count([(list(run), 1)], rules)[run[0], run[0]]


def _split(run: str, rules: Rules) -> list[str]:
    return merge(list(run), (run[0], run[0]), rules)
