r"""Translate split patterns between Python's `regex` and Oniguruma, which `tokenizers` uses.

The two read some syntax differently: `a{1,3}+` is possessive in one, and repeats the repeat in the
other. So only syntax that is known to agree is let through, and `\w` is spelled out.
"""

from dataclasses import dataclass

import regex

from bpekata.errors import ModelError

_PROPERTY = (
    r"[LMNPSZC][a-z]?|Alphabetic|Han|Hiragana|Katakana|Hangul|Latin|Cyrillic|Greek|Arabic|Hebrew"
    r"|Devanagari|Thai"
)
_ESCAPE = (
    rf"\\(?:[sSdDrntfv]|[pP]\{{(?:{_PROPERTY})\}}|u[0-9a-fA-F]{{4}}|x[0-7][0-9a-fA-F]|(?![<>])\W)"
)
_CLASS = rf"\[\^?+(?:{_ESCAPE}|\\w|(?!&&|--|~~)[^\[\]\\])+\]"
_CHARACTER = rf"{_ESCAPE}|\\[wW]|{_CLASS}|[^\\\[\](){{|?*+^$]"
# With case ignored, the engines disagree about "i", and about pairs such as "ss" (they may be "ß").
_IGNORING_CASE = r"\(\?i:(?=(?:(?!s[st]|f[fl])[a-hj-z'’|\[\]])*\))"
_SYNTAX = regex.compile(
    rf"(?P<character>{_CHARACTER})"
    rf"|(?P<lookbehind>\(\?<[=!](?:{_CHARACTER})\))"
    rf"|(?P<open>\(\?[:=!>]|{_IGNORING_CASE}|\((?![?*]))|(?P<close>\))|(?P<bar>\|)"
    r"|(?P<repeat>(?:[?*+][?+]?+|\{\d+\}|\{\d+,\d*\}\??+)(?![?*+{]))"
)

_WORD = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}"
_JOINERS = r"\u200c\u200d"  # `regex` counts these as word characters too.
_LATIN_NUMBERS = "²³¹¼½¾"  # Oniguruma counts these too, but not inside brackets.


def from_oniguruma(pattern: str) -> str:
    """Return a pattern that splits in `regex` as `pattern` does in Oniguruma."""
    return _translate(pattern, _WORD + _LATIN_NUMBERS, _WORD)


def to_oniguruma(pattern: str) -> str:
    """Return a pattern that splits in Oniguruma as `pattern` does in `regex`."""
    return _translate(pattern, _WORD + _JOINERS, _WORD + _JOINERS)


def from_fancy_regex(pattern: str) -> str:
    r"""The same for the Rust engine that `tokenizers` 1.0 also has. Its `\w` is that of `regex`."""
    return to_oniguruma(pattern)  # That spells out the same `\w`.


def _translate(pattern: str, word: str, word_in_brackets: str) -> str:
    parts, position = [], 0
    while position < len(pattern):
        if not (part := _SYNTAX.match(pattern, position)):
            raise ModelError(
                f"the split pattern has {pattern[position : position + 8]!r} at offset {position},"
                " which Python and Hugging Face's tokenizers may read differently"
            )
        parts.append(part)
        position = part.end()
    if _can_match_nothing(parts):
        raise ModelError(
            "the split pattern can match an empty string, where Hugging Face's tokenizers cuts"
            " the text and bpekata does not"
        )

    def spell_out(match: regex.Match[str]) -> str:
        if match[0].startswith("["):
            return regex.sub(
                r"\\.", lambda e: word_in_brackets if e[0] == r"\w" else e[0], match[0]
            )
        return {r"\w": f"[{word}]", r"\W": f"[^{word}]"}.get(match[0], match[0])

    return regex.sub(rf"\\.|{_CLASS}", spell_out, pattern)


@dataclass
class _Group:
    """A group that is being read. Each item of an alternative says whether it can be empty."""

    is_lookahead: bool
    alternatives: list[list[bool]]

    def can_be_empty(self) -> bool:
        return self.is_lookahead or any(all(items) for items in self.alternatives)


def _can_match_nothing(parts: list[regex.Match[str]]) -> bool:
    groups = [_Group(False, [[]])]
    for part in parts:
        items = groups[-1].alternatives[-1]
        match part.lastgroup:
            case "open":
                groups.append(_Group(part[0] in ("(?=", "(?!"), [[]]))
            case "close":
                closed = groups.pop()
                groups[-1].alternatives[-1].append(closed.can_be_empty())
            case "bar":
                groups[-1].alternatives.append([])
            case "repeat":
                items[-1] |= part[0].startswith(("?", "*", "{0"))
            case kind:
                items.append(kind == "lookbehind")
    return groups[0].can_be_empty()
