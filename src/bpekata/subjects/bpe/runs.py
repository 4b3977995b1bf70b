"""Claims about a run of one letter, such as "aaaa holds three pairs", checked by the oracle."""

import re
from dataclasses import replace

from bpekata.interviewer.knowledge import Claim
from bpekata.oracle.rules import HOUSE, TOPICS, Rules
from bpekata.oracle.training import Pair, count, merge

# A word with a run in it. A drawn-out "hmmm", or an opening "sooo", is not one.
_RUN = re.compile(r"\b(?![hu]m+\b|[aou]h+\b|^so+\b)[a-z]{0,9}?([a-z])\1{2,19}[a-z]{0,9}\b")
_BETWEEN = r"(?:[ ,+|/()\[\]]+|,? (?:then|followed by) )"
_SPLIT_OF_THREE = re.compile(r"\[([a-z])\1, ?\1\]|\[([a-z]), ?\2\2\]")
_COUNTS = {
    0: "0|zero",
    1: "1|one|once|a single",
    2: "2|two|twice",
    3: "3|three|thrice",
    4: "4|four",
    5: "5|five",
    6: "6|six",
    7: "7|seven",
    8: "8|eight",
    9: "9|nine",
}


def claims(rule: str, text: str) -> list[Claim]:
    """Return a claim for each count, or each split, that could be stated of the text's one run."""
    runs = {match[0] for match in _RUN.finditer(text)}
    if not runs and rule == "direction":  # "[aa, a]" can only have come from aaa.
        runs = {(left or right) * 3 for left, right in _SPLIT_OF_THREE.findall(text)}
    if len(runs) > 1 and rule in ("overlap", "direction"):
        return [Claim(_RUN, None)]  # Which number belongs to which run is not known.
    if len(runs) != 1:
        return []
    [run] = runs
    if re.search(rf"(?:train|code)\({run}", text):
        return [Claim(_RUN, None)]  # The numbers are the arguments of some call.
    variants = {value: replace(HOUSE, **{rule: value}) for value in TOPICS[rule]}
    if rule == "overlap":
        if re.search(r"train|thresh|join|merg", text) and not re.search(r"count|pair|tall", text):
            return []  # Its numbers are not counts.
        if re.search(r"\b(?:each|every) (?:\w+ ){1,3}once", text):
            return [Claim(_RUN, None)]  # That "once" is not the run's count.
        counts = {value: _count(run, rules) for value, rules in variants.items()}
        return [
            Claim(
                re.compile(
                    rf"(?<!threshold )(?<!threshold of )(?<!by )(?<!the )(?<!that )(?<!this )"
                    rf"(?<!last )(?<!quick )(?<![\w\[-])(?:{words})(?![\w-])"
                    r"(?! (?:more|quick|question|thing|last|char|letter|token|sec))"
                ),
                frozenset(value for value in counts if counts[value] == number),
            )
            for number, words in _COUNTS.items()
        ]
    if rule == "direction":
        splits = {value: _split(run, rules) for value, rules in variants.items()}
        return [
            Claim(
                re.compile(rf"(?<!\w){_BETWEEN.join(split)}(?!\w)(?! (?:count|pair|token))"),
                frozenset(value for value in splits if splits[value] == split),
            )
            for split in [*splits.values(), *_stated_splits(run, text)]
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


def _stated_splits(run: str, text: str) -> list[list[str]]:
    """Return the ways in which a text cuts a run into tokens of one or two letters."""
    token = rf"(?:{'|'.join(f'{letter}{{1,2}}' for letter in sorted(set(run)))})\b"
    stated = (re.findall(r"\w+", each) for each in re.findall(rf"\b{token}(?:,? {token})+", text))
    return [split for split in stated if "".join(split) == run]


def _count(run: str, rules: Rules) -> int:
    return count([(list(run), 1)], rules)[_pair(run)]


def _split(run: str, rules: Rules) -> list[str]:
    return merge(list(run), _pair(run), rules)


def _pair(word: str) -> Pair:
    """Return the pair that a word's first run is made of."""
    letter = re.findall(r"(.)\1\1", word)[0]
    return letter, letter
