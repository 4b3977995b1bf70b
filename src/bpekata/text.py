"""Format words and numbers, and make anyone's text safe to show."""

import difflib
import os
import unicodedata
from collections.abc import Sequence

_SYMBOLS = {" ": "␣", "\n": "\\n", "\r": "\\r", "\t": "\\t"}

VALUE_WIDTH = 130  # how many characters of a value a failure shows


def printable(text: str) -> str:
    r"""Return `text` with its control characters spelled out. Newlines stay.

    >>> printable("\x1b[2J")
    '\\x1b[2J'
    """
    return "".join(
        char if char == "\n" or char.isprintable() else ascii(char)[1:-1]
        for char in text.expandtabs(4)
    )


def visible(token: str | bytes) -> str:
    r"""Return a token as one unbroken word, in which every character can be seen.

    >>> visible("a b\n")
    'a␣b\\n'
    """
    text = token if isinstance(token, str) else token.decode(errors="backslashreplace")
    return "".join(_SYMBOLS.get(char) or _escaped_if_invisible(char) for char in text)


def _escaped_if_invisible(char: str) -> str:
    hidden = not char.isprintable() or unicodedata.category(char) in ("Mn", "Me") or char == "␣"
    return ascii(char)[1:-1] if hidden else char


def clip(text: str, width: int) -> str:
    """Return `text`, without its middle if it is longer than `width`.

    >>> clip("abcdefghij", 7)
    'abc…hij'
    """
    if len(text) <= width:
        return text
    return f"{text[: width // 2]}…{text[len(text) - (width - 1) // 2 :]}"


def clip_lines(text: str, most: int, width: int = 150) -> str:
    r"""Return `text` without its middle lines if it has too many, and with long lines clipped.

    >>> clip_lines("a\nb\nc\nd\ne", 4)
    'a\n…\nd\ne'
    """
    lines = [clip(line, width) for line in text.splitlines() if line.strip()]
    if len(lines) > most:
        lines = [*lines[: (most - 1) // 2], "…", *lines[len(lines) - most // 2 :]]
    return "\n".join(lines)


def plural(count: int, noun: str) -> str:
    """Return a count with its noun.

    >>> plural(1, "merge"), plural(2000, "merge")
    ('1 merge', '2,000 merges')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Return a time in the unit that suits it.

    >>> duration(0.0042), duration(75), duration(9000)
    ('4.2 ms', '75.0 s', '2.5 hours')
    """
    for unit, length in [("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("min", 60)]:
        if seconds >= 2 * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def ordinal(number: int) -> str:
    """Return a number as a position in a list.

    >>> ordinal(2), ordinal(12), ordinal(23)
    ('2nd', '12th', '23rd')
    """
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def join_words(words: Sequence[str], last: str = "and") -> str:
    """Return words as a list in a sentence.

    >>> join_words(["a", "b", "c"], "or")
    'a, b or c'
    """
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def clock_time(seconds: float) -> str:
    """Return a time as minutes and seconds.

    >>> clock_time(605)
    '10:05'
    """
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def side_by_side(expected: str | None, actual: str | None) -> tuple[str, str]:
    r"""Return two values short enough to show, with their first difference in view.

    >>> side_by_side("'\xe9'", "'e\u0301'")
    ("'\\xe9'", "'e\\u0301'")
    """
    first, second = expected or "", actual or ""
    if "\n" in second:  # It is pytest's report.
        return printable(clip(first, VALUE_WIDTH)), printable(second)
    if unicodedata.normalize("NFKC", first) == unicodedata.normalize("NFKC", second):
        first, second = (
            each.encode("ascii", "backslashreplace").decode() for each in (first, second)
        )
    start = max(len(os.path.commonprefix([first, second])) - VALUE_WIDTH // 4, 0)  # noqa: RUF071
    if start and max(len(first), len(second)) > VALUE_WIDTH:
        first, second = f"…{first[start:]}", f"…{second[start:]}"
    return printable(clip(first, VALUE_WIDTH)), printable(clip(second, VALUE_WIDTH))


def diff(before: str, after: str) -> str:
    """Return the lines that are removed and added, each after a - or a +, and those beside them."""
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), n=1)
    return "\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:])
