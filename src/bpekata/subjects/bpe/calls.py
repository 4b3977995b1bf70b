"""Find the calls that a candidate asks about, written as code or said in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bpekata.subjects.bpe.arguments import (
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

# Words that name a function, when its argument is somewhere else in the utterance.
_SPEAKS_OF: dict[Name, str] = {
    "decode": r"\bdecod|\bspell\b|\bback into\b|\b(?:in)?to (?:a )?(?:text|string)\b"
    r"|\b(?:what|which)(?:'s| is)?(?: the)? (?:text|string)\b",
    "encode": r"\bencod|\btokeni[sz]|\b(?:id|token) (?:sequence|list)\b"
    r"|\b(?:what|which|into|to) (?:token |list of )?(?:ids|integers|numbers)\b",
    "train": r"\btrain|\blearn|\bmerges\b",
}
_ASKS_FOR_A_RESULT = re.compile(
    r"(?i)\bhow (?:would|does) .*come out|\bwhich (?:text|string|pairs|merges|ids)\b"
    r"|\bwhich list\b|\bexpected (?:value|output|result)\b"
    r"|\bwhat'?s? (?!if\b|about\b|should|do (?:i|you) (?:do|want))"
    r"|\b(?:show|tell|give) me\b|\b(?:can|could|would) you\b|\bmerges\?|\bwhat\W*$"
    r"|(?:^|[,.] )(?:turn|convert|map|put|push|run|feed|try|do|work)\b"
)
# With one of these, a text only illustrates a question about a rule, or about a fact.
_ABOUT_A_RULE = re.compile(
    r"(?i)\b(?:how many|counts?(?<!minimum count)(?<!min count)|which (?:end|side|one|of)|ties?"
    r"|should(?! come out| i be seeing)|never|unseen|only have|overlap\w*|order|both"
    r"|twice|occurrences?|direction|from the (?:left|right))\b"
)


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


def mentions(utterance: str) -> list[Mention]:
    """Return the calls in an utterance, in order.

    >>> [(call.name, call.text) for call in mentions("train on abab, then encode('a b')?")]
    [('train', 'abab'), ('encode', 'a b')]
    >>> [(call.name, call.text) for call in mentions("Put abz through the encoder for me.")]
    [('encode', 'abz')]
    """
    utterance = with_straight_quotes(utterance)
    found: list[Mention] = []
    for call in _written(utterance):
        if all(call.end <= other.start or other.end <= call.start for other in found):
            found.append(call)
    if not found and _ASKS_FOR_A_RESULT.search(utterance) and not _ABOUT_A_RULE.search(utterance):
        names = [name for name, words in _SPEAKS_OF.items() if re.search(words, utterance, re.I)]
        if stated_threshold(utterance) is not None:
            names = ["train"]
        return [*filter(None, (_with_only_argument(name, utterance) for name in names))][:1]
    return sorted(found, key=lambda call: call.start)


def loose_mentions(utterance: str, usual: Name) -> list[Mention]:
    """Return the call that one text, or one list of ids, implies. A text is passed to `usual`.

    >>> [(call.name, call.text) for call in loose_mentions("what do you get for abab?", "train")]
    [('train', 'abab')]
    """
    is_short = len(utterance.split()) <= 7
    if not (is_short or re.search(r"(?i)\b(what|which|how|example|you|me)", utterance)):
        return []
    has_ids = re.search(rf"\[\s*{_IDS}\s*\]", utterance) or (usual == "decode" and is_short)
    if has_ids and (call := _with_only_argument("decode", utterance)):
        return [call]
    if re.search(r"(?i)\b(encod|tokeni[sz]|ids\b)", utterance):
        usual = "encode"
    elif usual == "decode" or re.search(rf"(?i){_SPEAKS_OF['train']}|{THRESHOLD_NAME}", utterance):
        usual = "train"
    call = _with_only_argument(usual, utterance)
    return [call] if call and (len(call.text) >= 3 or usual == "encode") else []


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
            parts = match.groupdict()
            if name == "decode":
                ids = tuple(map(int, re.findall(r"-?\d+", parts["ids"] or "")))
                if ids or "[" in match[0]:
                    yield Mention(*match.span(), name, ids=ids)
                continue
            written = parts["text"].strip()
            text = text_of(written) if written else None
            if "code" in parts and text is None and written.lower() not in _VARIABLES | _PRONOUNS:
                text = written
            if text is not None:
                threshold = number(parts["threshold"]) if parts.get("threshold") else None
                yield Mention(*match.span(), name, text, int(parts.get("times") or 1), threshold)
