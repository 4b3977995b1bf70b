"""Find the calls that a candidate asks about, written as code or said in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bpekata.subjects.classes.arguments import (
    NUMBER,
    QUOTED,
    THRESHOLD_NAME,
    id_lists,
    number,
    samples,
    stated_threshold,
    text_of,
    with_straight_quotes,
)

Name = Literal["train", "encode", "decode"]

_NAMES: list[Name] = ["train", "encode", "decode"]

_IDS = r"-?\d{1,18}(?:(?:\s*,\s*|\s+)(?:and\s+)?(?:then\s+)?-?\d{1,18})*(?!\w)"
_NOUN = r"(?:(?:just|only)\s+)?(?:(?:the|a)\s+)?(?:(?:text|string|word|input|corpus)\s+)?"
_TEXT = rf"(?P<text>{QUOTED}|\b\w+)"
_CODE_TEXT = (
    rf"\s*\(\s*(?:text\s*=\s*)?(?P<code>)(?P<text>{QUOTED}|[^,()'\"]+?)"
    r"(?:\s*\*\s*(?P<times>\d{1,9}))?"
)
_THRESHOLD = (
    r"(?:\s*,?\s*(?:(?:with|at|and|using|for)\s+)?(?:(?:a|the)\s+)?"
    rf"(?:(?:{THRESHOLD_NAME}|t)\s*(?:of|=|is|set to)?\s*)?"
    rf"(?P<threshold>{NUMBER}))"
)

# In order: a stretch of the utterance belongs to the first form that matches it.
# After an empty group called `code`, any word is a text, even without quotes.
_FORMS: list[tuple[Name, str]] = [
    ("train", rf"\btrain{_CODE_TEXT}{_THRESHOLD}?\s*\)"),
    ("encode", rf"\bencode{_CODE_TEXT}\s*\)"),
    ("decode", rf"\bdecode\s*\(\s*(?:ids\s*=\s*)?[\[(]?\s*(?P<ids>{_IDS})?,?\s*[\])]?\s*\)"),
    (
        "train",
        rf"\b(?:train\w*\s+on|merges\s+for)\s+{_NOUN}(?P<code>)(?P<text>[a-z]+)"
        rf"(?=,?\s+(?:(?:with|at)\s+(?:a\s+)?)?{THRESHOLD_NAME}){_THRESHOLD}",
    ),
    (
        "train",
        rf"\btrain(?:ed|ing|s)?\s+(?:(?:it|this)\s+)?(?:(?:on|with|of|for)\s+)?{_NOUN}{_TEXT}"
        rf"{_THRESHOLD}?",
    ),
    ("train", rf"{_TEXT}(?=,?\s+(?:\w+\s+){{0,2}}{THRESHOLD_NAME}){_THRESHOLD}"),
    (
        "train",
        rf"{_TEXT}\s+(?:give|produce|learn|yield)s?(?=\s+(?:\w+\s+){{1,2}}thr){_THRESHOLD}",
    ),
    (
        "train",
        rf"\b(?:merges?|learn\w*)\s+(?:\w+\s+){{0,4}}?(?:for|from|on|of)\s+{_NOUN}{_TEXT}"
        rf"(?=\W*$|,\s*\d|\s+(?:be|with|at)\b){_THRESHOLD}?",
    ),
    ("encode", r"\b(?:encode|tokeni[sz]e)\s+(?P<code>)(?P<text>[a-z]+)\s+(?:in)?to\s+ids\W*$"),
    ("encode", rf"\b(?:encod(?:e|es|ed|e?ing)|tokeni[sz]e)\s+(?:(?:of|on|for)\s+)?{_NOUN}{_TEXT}"),
    ("encode", rf"{_TEXT}\s+(?:(?:be|get|gets)\s+)?encode[sd]?\s*(?:to\b|as\b|into\b|\?|$)"),
    ("encode", rf"\b(?:ids|embedding)\s+(?:\w+\s+){{0,3}}?(?:for|of)\s+{_NOUN}{_TEXT}"),
    (
        "decode",
        r"\bdecod(?:e|es|ed|ing)?\s+(?:(?:of|on|for)\s+)?(?:the\s+)?(?:(?:ids?|list)\s+)?"
        rf"(?:\[\s*\]|\[?\s*(?P<ids>{_IDS})\s*\]?)",
    ),
    ("decode", rf"\[\s*(?P<ids>{_IDS})\s*\]\s+decodes?\b"),
    ("decode", rf"\bids?\s+(?P<ids>{_IDS})\s+decodes?\b"),
]
_VARIABLES = {
    "text",
    "text1",
    "text2",
    "s",
    "x",
    "t",
    "string",
    "corpus",
    "self",
    "input",
    "data",
    "txt",
    "...",
}
_PRONOUNS = {"it", "this", "that", "something", "anything", "them", "english", "example", "word"}


@dataclass(frozen=True)
class Mention:
    """A call, and where in the utterance it stands."""

    start: int
    end: int
    name: Name
    text: str = ""
    times: int = 1  # as in train("ab" * 3, 2)
    threshold: int | None = None
    ids: tuple[int, ...] = ()
    is_code: bool = False  # whether it was written as Python

    def code(self, usual_threshold: int) -> str:
        if self.name == "decode":
            return f"decode({list(self.ids)})"
        text = repr(self.text) + (f" * {self.times}" if self.times != 1 else "")
        threshold = usual_threshold if self.threshold is None else self.threshold
        return f"train({text}, {threshold})" if self.name == "train" else f"encode({text})"


def mentions(utterance: str) -> list[Mention]:
    """Return the calls in an utterance, in order.

    >>> [(call.name, call.text) for call in mentions("train on abab, then encode('a b')?")]
    [('train', 'abab'), ('encode', 'a b')]
    """
    utterance = with_straight_quotes(utterance)
    found: list[Mention] = []
    for call in _written(utterance):
        if all(call.end <= other.start or other.end <= call.start for other in found):
            found.append(call)
    return sorted(found, key=lambda call: call.start)


def implied(utterance: str, function: str, last_text: str) -> list[Mention]:
    """Return the call of a function on the one text, list of ids or threshold in an utterance.

    >>> [call.code(2) for call in implied("Put abz through the encoder.", "encode", "")]
    ["encode('abz')"]
    >>> [call.code(2) for call in implied("And at 3?", "train", "abab")]
    ["train('abab', 3)"]
    """
    name = next(each for each in _NAMES if each == function)
    if call := _with_only_argument(name, utterance):
        return [call]
    if name == "decode" or any(len(each.text) > 2 for each in samples(utterance)):
        return []
    if name == "encode":
        return [Mention(0, 0, name, last_text)]
    numbers = re.findall(rf"(?i)\b{NUMBER}", utterance)
    threshold = stated_threshold(utterance)
    threshold = number(numbers[-1]) if threshold is None and numbers else threshold
    return [] if threshold is None else [Mention(0, 0, name, last_text, threshold=threshold)]


def _with_only_argument(name: Name, utterance: str) -> Mention | None:
    """Return a call of this function, if the utterance holds just one argument that fits it."""
    if name == "decode":
        lists = id_lists(utterance)
        return Mention(*lists[0][:2], name, ids=lists[0][2]) if len(lists) == 1 else None
    if len(texts := samples(utterance)) != 1:
        return None
    [(start, end, text)] = texts
    threshold = re.match(r"(?:,| with| and| at)? (\d{1,9})\b", utterance[end:])
    return Mention(start, end, name, text, threshold=int(threshold[1]) if threshold else None)


def _written(utterance: str) -> Iterator[Mention]:
    """Yield the calls in which the function stands next to its argument."""
    for name, form in _FORMS:
        for match in re.finditer(form, utterance, re.IGNORECASE):
            parts, is_code = match.groupdict(), bool(re.match(r"\w+\s*\(", match[0]))
            if name == "decode":
                ids = tuple(map(int, re.findall(r"-?\d+", parts["ids"] or "")))
                if ids or "[" in match[0]:
                    yield Mention(*match.span(), name, ids=ids, is_code=is_code)
                continue
            written = parts["text"].strip()
            text = text_of(written) if written else None
            if "code" in parts and text is None and written.lower() not in _VARIABLES | _PRONOUNS:
                text = written
            if text is not None:
                threshold = number(parts["threshold"]) if parts.get("threshold") else None
                times = int(parts.get("times") or 1)
                yield Mention(*match.span(), name, text, times, threshold, is_code=is_code)
