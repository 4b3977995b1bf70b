"""Read a running time from a candidate's own words."""

import re
from collections import Counter
from collections.abc import Mapping

from bpekata.interviewer.questions import Heard

_FORMULA = r"\b(?:o|theta|θ)\s*\((?:[^()]|\([^()]*\))*\)|\([nm] ?\+ ?[nm]\)[ *·]*log\W*[nm]"
_LOG = r"(?:log|lg)[ (]*[nm]\b\)?"
_SYMBOLS = (  # such as "m n log n", or "n squared"
    rf"\b{_LOG}|\b[nmk]\b(?:\s*(?:[*·×x+]|times|plus|by)?\s*(?:{_LOG}|\b[nmk]\b)"
    r"|\s*(?:\^|\*\*)\s*[23]| squared)+|\b[nmk][²³]"
)
_SIZE = r"(?:length|size|characters|tokens|text|\bn\b)"
_ROUNDS = r"(?:merges|rounds|iterations|passes|\bm\b)"
_TIMES = r"[\w ]{0,20}(?:times|multiplied by)[\w ]{0,25}"
_WORDS = {
    rf"{_SIZE}{_TIMES}{_ROUNDS}|{_ROUNDS}{_TIMES}{_SIZE}|\b(?:nm|mn)\b": "mn",
    r"\b(?:linearithmic|log.?linear|quasi.?linear|nlogn)\b": "Ln",
    r"\bquadratic\w*": "nn",
    r"\bcubic\b": "nnn",
    r"\blinear\w*": "n",
    r"\blogarithmic\b": "L",
    r"\bconstant time\b": "1",
    r"\bexponential\w*": "exponential",
}
_MENTION = re.compile("|".join(f"({each})" for each in [_FORMULA, _SYMBOLS, *_WORDS]))
_CLAUSE_END = re.compile(r"[,;.:]\s|\s(?=(?:but|so|and|which|because|since)\b)")
_DENIED = re.compile(r"(?:\bnot|n['’]?t|\bnever|\bthan|instead of)\b[\w ]{0,20}$")
_ONE_STEP = re.compile(
    r"\b(?:per|each|every|a single|one) (?:\w+ )?(?:round|merge|pass|it|st|op|up)"
)
_IN_ALL = re.compile(r"\b(?:overall|total|in all|altogether|so)\b")
_CONCLUDES = re.compile(r"\b(?:so|no wait|no sorry|down to)\b(?! (?:space|memory))")
_ASIDE = re.compile(r"\b(?:space|memory|could|would be|with a heap|best case)\b")


def read(text: str, accepted: list[str], choices: Mapping[str, str]) -> Heard | None:
    """Return the running time that an answer names, or None if that is not clear.

    >>> read("not O(n log n), it is quadratic", ["O(n·m)", "O(n²)"], {})
    Heard(plain_form='O(n·n)', is_right=True, is_plain=False)
    """
    text = text.strip().lower()
    letter = _letter(text, choices)
    named = _named(choices.get(letter, text).lower())
    verdicts = {each in map(_canonical, accepted) for each in named}
    if len(verdicts) != 1:
        return None
    is_plain = bool(letter or re.fullmatch(rf"(?:\w\) )?(?:{_MENTION.pattern})[.?]?", text))
    return Heard(" or ".join(map(_written, sorted(named))), verdicts.pop(), is_plain)


def _written(formula: str) -> str:
    if formula == "exponential":
        return formula
    terms = ("·".join(reversed(term)).replace("L", "log n") for term in formula.split("+"))
    return f"O({' + '.join(terms)})"


def _letter(text: str, choices: Mapping[str, str]) -> str:
    """Return the choice that is named by its letter or its number, or else nothing."""
    labels = {label: letter for n, letter in enumerate(choices, 1) for label in (letter, str(n))}
    lead = r"(?:(?:i think |it'?s |it is |option |answer |choice )*)"
    label = re.match(rf"\W*{lead}\(?(\w)(?:\W*$|[).:,]\s)", text)
    return labels.get(label[1], "") if label and not _MENTION.search(text) else ""


def _named(text: str) -> set[str]:
    """Return the running times that a text gives for the whole, leaving out any that it denies."""
    whole: set[str] = set()
    of_one_step: set[str] = set()
    *_, conclusion = _CONCLUDES.split(text)
    if conclusion != text and not _ONE_STEP.search(conclusion) and (found := _named(conclusion)):
        return found
    for clause in _CLAUSE_END.split(text):
        for match in _MENTION.finditer(clause):
            if _DENIED.search(clause[: match.start()]):
                continue
            kind = (match.lastindex or 1) - 3
            formula = _canonical(match[0]) if kind < 0 else list(_WORDS.values())[kind]
            if _ASIDE.search(clause) and whole:
                continue
            is_one_step = _ONE_STEP.search(clause) and formula in ("n", "L", "1")
            (of_one_step if is_one_step and not _IN_ALL.search(clause) else whole).add(formula)
    if whole | of_one_step == {"n"} and re.search(rf"\b[mk] (?:{_ROUNDS}|times)", text):
        return {"mn"}  # "Counting is linear, and we do it m times."
    if whole | of_one_step in ({"L"}, {"L", "n"}) and re.search(r"\bn (?!log)\w+", text):
        return {"Ln"}  # "There are n updates, and each is logarithmic."
    return whole


def _canonical(formula: str) -> str:
    """Return one spelling for all the ways to write a formula. L stands for a logarithm.

    >>> _canonical("O(k * N)"), _canonical("n squared"), _canonical("O(n log(n))")
    ('mn', 'nn', 'Ln')
    """
    text = re.sub(r"^(?:o|theta|θ)\s*\(", "(", formula.lower())
    text = re.sub(r"(?:num\w*?|#)?merges|rounds|\b[kv]\b|k(?=n)|(?<=n)[kv]", "m", text)
    text = re.sub(r"len\(\w+\)|length|chars|characters", "n", text).replace("plus", "+")
    text = re.sub(r"\s+|times|by", "", text)
    text = re.sub(r"(\w)(?:²|\^2|\*\*2|squared|2)", r"\1\1", text)
    text = re.sub(r"(\w)(?:³|\^3|\*\*3)", r"\1\1\1", text)
    text = re.sub(r"[*·×x.]", "", re.sub(r"(?:log|lg)\(?[nm]\)?", "L", text))
    text = re.sub(r"\((\w)\+(\w)\)(\w+)", r"\1\3+\2\3", text)
    terms = {"".join(sorted(term)) for term in re.sub(r"[()]", "", text).split("+")}
    return "+".join(sorted(t for t in terms if not any(_is_within(t, o) for o in terms - {t})))


def _is_within(term: str, other: str) -> bool:
    """Say whether a term adds nothing to another. There are fewer merges than characters."""
    return Counter(term) <= Counter(other) or Counter(term.replace("m", "n")) <= Counter(other)
