"""Find the calls that a candidate asks about, written as code or said in words."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'(?!\w)|`[^`(]*`)"""
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMBER = rf"(?:-?\d{{1,9}}(?!\d|\.\d)|(?:{'|'.join(_NUMBER_WORDS)})\b)"
_IDS = r"-?\d{1,18}(?:(?:\s*,\s*|\s+)-?\d{1,18})*(?!\w)"
_NOUN = r"(?:(?:just|only)\s+)?(?:(?:the|a)\s+)?(?:(?:text|string|word|input|corpus)\s+)?"
_TEXT = rf"(?P<text>{_QUOTED}|\b\w+)"
_THRESHOLD_NAME = r"(?:thr\w*|min\w* (?:count|freq\w*)|cutoff)"
_THRESHOLD = (
    r"(?:,?\s*(?:(?:with|at|and|using|for)\s+)?(?:(?:a|the)\s+)?"
    rf"(?:(?:{_THRESHOLD_NAME}|t)\s*(?:of|=|is|set to)?\s*)?"
    rf"(?P<threshold>{_NUMBER}))"
)

# In order: a stretch of the utterance belongs to the first form that matches it.
_FORMS = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in [
        (
            "train",
            rf"\btrain\s*\(\s*(?:text\s*=\s*)?(?P<code>)(?P<text>{_QUOTED}|[^,()'\"]+?)"
            rf"(?:\s*\*\s*(?P<times>\d{{1,9}}))?{_THRESHOLD}?\s*\)",
        ),
        (
            "encode",
            rf"\bencode\s*\(\s*(?P<code>)(?P<text>{_QUOTED}|[^,()'\"]+?)"
            r"(?:\s*\*\s*(?P<times>\d{1,9}))?\s*\)",
        ),
        ("decode", rf"\bdecode\s*\(\s*[\[(]?\s*(?P<ids>{_IDS})?,?\s*[\])]?\s*\)"),
        (
            "train",
            rf"\btrain(?:ed|ing|s)?\s+(?:(?:it|this)\s+)?(?:(?:on|with|of|for)\s+)?{_NOUN}{_TEXT}"
            rf"{_THRESHOLD}?",
        ),
        ("train", rf"{_TEXT}(?=,?\s+(?:\w+\s+){{0,2}}{_THRESHOLD_NAME}){_THRESHOLD}"),
        (
            "train",
            rf"{_TEXT}\s+(?:give|produce|learn|yield)s?(?=\s+(?:\w+\s+){{1,2}}thr){_THRESHOLD}",
        ),
        (
            "train",
            rf"\b(?:merges?|learn\w*)\s+(?:\w+\s+){{0,4}}?(?:for|from|on|of)\s+{_NOUN}{_TEXT}"
            rf"(?=\W*$|\s+(?:be|with|at)\b){_THRESHOLD}?",
        ),
        (
            "encode",
            rf"\b(?:encod(?:e|es|ed|ing)|tokeni[sz]e)\s+(?:(?:of|on|for)\s+)?{_NOUN}{_TEXT}",
        ),
        ("encode", rf"{_TEXT}\s+(?:(?:be|get|gets)\s+)?encode[sd]?\s*(?:to\b|as\b|into\b|\?|$)"),
        ("encode", rf"\b(?:turn|convert|map)\s+{_NOUN}{_TEXT}\s+(?:in)?to\s+(?:token\s+)?ids\b"),
        ("encode", rf"\b(?:ids|embedding)\s+(?:\w+\s+){{0,3}}?(?:for|of)\s+{_NOUN}{_TEXT}"),
        (
            "decode",
            r"\bdecod(?:e|es|ed|ing)\s+(?:(?:of|on|for)\s+)?(?:the\s+)?(?:(?:ids?|list)\s+)?"
            rf"(?:\[\s*\]|\[?\s*(?P<ids>{_IDS})\s*\]?)",
        ),
        ("decode", rf"\[\s*(?P<ids>{_IDS})\s*\]\s+decodes?\b"),
        ("decode", rf"\bids?\s+(?P<ids>{_IDS})\s+decodes?\b"),
    ]
]
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_MAX_WORD_CHARS = 30  # Anything with more letters is not an English word.
_VARIABLES = {"text", "s", "x", "t", "string", "corpus", "self", "input", "data", "txt", "..."}
_FAVOURITES = {"banana", "bandana", "hello", "mississippi", "abracadabra", "lower", "lowest", "cab"}
_WORDS = {"a", "add", "bad", "dad", "be", "bed", "added", "dead", "did", "see", "too", "all"}


@dataclass(frozen=True)
class Mention:
    """A call, and where in the utterance it stands."""

    start: int
    end: int
    name: Literal["train", "encode", "decode"]
    text: str = ""
    times: int = 1  # as in train("ab" * 3, 2)
    threshold: int | None = None
    ids: tuple[int, ...] = ()


def mentions(utterance: str) -> list[Mention]:
    """Return the calls in an utterance, in order.

    >>> [(call.name, call.text) for call in mentions("train on abab, then encode('a b')?")]
    [('train', 'abab'), ('encode', 'a b')]
    """
    utterance = utterance.translate(_STRAIGHT_QUOTES)
    found: list[Mention] = []
    for call in _candidates(utterance):
        if all(call.end <= other.start or other.end <= call.start for other in found):
            found.append(call)
    return sorted(found, key=lambda call: call.start)


def loose_mentions(utterance: str) -> list[Mention]:
    """Return the call that is implied by one sample text, or by one list of ids.

    >>> [(call.name, call.text) for call in loose_mentions("what do you get for abab?")]
    [('train', 'abab')]
    """
    if ids := re.search(rf"\[\s*({_IDS})\s*\]", utterance):
        return [Mention(*ids.span(), "decode", ids=tuple(map(int, re.findall(r"-?\d+", ids[1]))))]
    written = re.finditer(rf"(?<!\w)(?:{_QUOTED}|\w+)", utterance.translate(_STRAIGHT_QUOTES))
    samples = [(m, text) for m in written if len(text := _text(m[0], is_code=False) or "") >= 3]
    if len(samples) != 1:
        return []
    [(match, text)] = samples
    if re.search(r"(?i)\b(encod|tokeni[sz]|ids\b)", utterance):
        return [Mention(*match.span(), "encode", text)]
    number = re.match(r"(?:,| with| and| at)? (\d{1,9})\b", utterance[match.end() :])
    return [Mention(*match.span(), "train", text, threshold=int(number[1]) if number else None)]


def _candidates(utterance: str) -> Iterator[Mention]:
    for name, form in _FORMS:
        for match in form.finditer(utterance):
            parts = match.groupdict()
            if name == "decode":
                ids = tuple(map(int, re.findall(r"-?\d+", parts["ids"] or "")))
                if ids or "[" in match[0]:
                    yield Mention(*match.span(), "decode", ids=ids)
                continue
            threshold = _number(parts["threshold"]) if parts.get("threshold") else None
            text = _text(parts["text"], is_code="code" in parts)
            if text is not None:
                times = int(parts.get("times") or 1)
                kind: Literal["train", "encode"] = "train" if name == "train" else "encode"
                yield Mention(*match.span(), kind, text, times, threshold)


def _text(written: str, is_code: bool) -> str | None:
    """Return the text that was meant, or None for an ordinary word, as in "encode returns"."""
    if written[0] in "'\"":
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # Python warns of an escape such as \d.
                return str(ast.literal_eval(written))
        except (SyntaxError, ValueError):
            return written[1:-1]
    if written[0] == "`":
        return written[1:-1]
    if is_code:
        return None if written.strip() in _VARIABLES else written.strip()
    return written if _looks_made_up(written.lower()) else None


def _looks_made_up(word: str) -> bool:
    """Return whether a word without quotes is a sample text, such as abab, and not English."""
    # Numbers and fillers, such as 1000 and hmmm, are not sample texts.
    if word in _WORDS or re.fullmatch(r"\d+|h*[aeu]*[hmr]+|[sn]?o+h*|(ha)+", word):
        return False
    if len(word) > _MAX_WORD_CHARS:
        return True
    return word in _FAVOURITES or bool(
        re.fullmatch(r"[a-dx-z]{2,}(?<!by)(?<!day)|(\w+)\1+\w?|\w*(\w)\2\2\w*|abc\w*", word)
    )


def _number(written: str) -> int:
    word = written.lower()
    return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else int(word)
