"""Write Markdown in which anyone's text stays text."""

import re
from collections.abc import Iterable, Sequence

from bpekata.text import printable


def escaped(text: str) -> str:
    r"""Return `text` on one line, with nothing in it that Markdown would act on.

    >>> escaped("<b>*x*</b>\n# y")
    '&lt;b&gt;\\*x\\*&lt;/b&gt; \\# y'
    """
    line = printable(" ".join(text.splitlines()))
    line = re.sub(r"[\\`*_\[\]#|~$!@&]|:(?=//)|(?<=www)\.", r"\\\g<0>", line)
    return line.replace("<", "&lt;").replace(">", "&gt;")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
