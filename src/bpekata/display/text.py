"""Make anyone's text safe and plain to read: it never moves the cursor or hides a character."""

import os
import unicodedata
from collections.abc import Sequence

_STAND_INS = {" ": "␣", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def printable(text: str) -> str:
    r"""Return `text` with its control characters spelled out. Newlines stay.

    >>> printable("\x1b[2J")
    '\\x1b[2J'
    """
    return "".join(
        char if char == "\n" or char.isprintable() else ascii(char)[1:-1]
        for char in text.expandtabs(4)
    )


def visible(token: str) -> str:
    r"""Return a token as one unbroken word, in which every character can be seen.

    >>> visible("a b\n")
    'a␣b\\n'
    """
    return "".join(_STAND_INS.get(char) or _seen_alone(char) for char in token)


def _seen_alone(char: str) -> str:
    hidden = not char.isprintable() or unicodedata.combining(char) or char == "␣"
    return ascii(char)[1:-1] if hidden else char


def clip(text: str, width: int) -> str:
    """Return `text`, without its middle if it is longer than `width`.

    >>> clip("abcdefghij", 7)
    'abc…hij'
    """
    if len(text) <= width:
        return text
    return f"{text[: width // 2]}…{text[len(text) - (width - 1) // 2 :]}"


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


def command(name: str, kata: int | None = None) -> str:
    """Return how to type a command, in the way that this one was typed: by make, or directly."""
    if "BPEKATA_VIA_MAKE" in os.environ:
        return f"make {'test' if name == 'check' else name}" + (f" KATA={kata}" if kata else "")
    return f"bpekata {name}" + (f" {kata}" if kata else "")


def spaced(words: Sequence[str], last: str = "and") -> str:
    """Return words as a list in a sentence.

    >>> spaced(["a", "b", "c"], "or")
    'a, b or c'
    """
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def clock_time(seconds: float) -> str:
    """Return a time as minutes and seconds.

    >>> clock_time(605)
    '10:05'
    """
    return "{}:{:02}".format(*divmod(round(seconds), 60))
