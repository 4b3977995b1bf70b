"""What `encode --show` prints."""

from collections.abc import Sequence
from itertools import cycle

from rich.text import Text

from bpekata.text import visible

_BACKGROUNDS = ["bright_cyan", "bright_yellow", "bright_green", "bright_magenta"]


def coloured(tokens: Sequence[bytes], in_colour: bool) -> Text:
    r"""Return tokens on backgrounds that alternate, or else with a space after each.

    >>> str(coloured([b" a", b"\xc3", b"\n"], in_colour=False))
    '␣a \\xc3 \\n\n'
    """
    text = Text()
    for token, colour in zip(tokens, cycle(_BACKGROUNDS)):
        shown = visible(token.decode(errors="backslashreplace"))
        text.append(shown.replace("␣", " ") if in_colour else shown, f"black on {colour}")
        text.append("\n" if token.endswith(b"\n") else "" if in_colour else " ")
    return text
