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


def with_code(text: str) -> str:
    r"""Return plain text as Markdown, in which only its `backticks` mean anything.

    >>> with_code("`__init__` or __init__")
    '`__init__` or \\_\\_init\\_\\_'
    """
    parts = re.split(r"(`[^`\n]+`)", text)
    if text.count("`") != len(parts) - 1:
        return escaped(text)
    return "".join(printable(part) if i % 2 else escaped(part) for i, part in enumerate(parts))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
