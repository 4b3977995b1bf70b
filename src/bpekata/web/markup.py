"""The templates, and their filters. Every value is escaped, unless a filter here has made it."""

import zlib
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bpekata import notation, text
from bpekata.app import reports
from bpekata.app.bench.results import rough_duration, two_digits
from bpekata.app.report_tables import timings_table
from bpekata.app.results import spelled

_FUNCTIONS = "train", "encode", "decode"
_COLOURS = 6  # as many as pad.css has for tokens

# Without HTML, links and images, Markdown can neither run nor fetch anything.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.disable(["link", "image", "autolink", "reference"])


def markdown(source: str, keep_lines: bool = False) -> Markup:
    return Markup(_MARKDOWN.render(source.replace("\n", "  \n") if keep_lines else source))


def inline_markdown(source: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(source))


def with_code(sentence: str) -> Markup:
    """Return plain text in which only `backticks` mean anything.

    >>> with_code("`<b>` *x*")
    Markup('<code>&lt;b&gt;</code> *x*')
    """
    parts = text.printable(sentence).split("`")
    if len(parts) % 2 == 0:
        return Markup.escape("`".join(parts))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part
        for index, part in enumerate(parts)
    )


def python(source: str, marked_lines: Sequence[int] = ()) -> Markup:
    formatter = HtmlFormatter(nowrap=True)
    shown = text.printable(source.replace("\r\n", "\n"))
    lines = highlight(shown, PythonLexer(stripnl=False), formatter).rstrip("\n").split("\n")
    return Markup().join(
        Markup('<span class="line{}">{}\n</span>').format(
            " changed" if number in marked_lines else "", Markup(line)
        )
        for number, line in enumerate(lines, 1)
    )


def sentence(words: str) -> str:
    """Return `words` with a capital, unless they begin with code or with the name of a file."""
    first = words.partition(" ")[0]
    return words[0].upper() + words[1:] if first.isalpha() and first not in _FUNCTIONS else words


def token(value: str | bytes) -> str:
    return text.clip(text.visible(value), 40)


def colour(value: str | bytes) -> str:
    """Return the class of a token, which is the same wherever that token is shown."""
    return f"tint-{zlib.crc32(ascii(value).encode()) % _COLOURS}" if len(value) > 1 else ""


templates = Environment(
    loader=PackageLoader("bpekata.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {"reports": reports, "timings_table": timings_table}
templates.filters |= {
    "sentence": sentence,
    "markdown": markdown,
    "inline_markdown": inline_markdown,
    "with_code": with_code,
    "python": python,
    "token": token,
    "colour": colour,
    "spelled": spelled,
    "printable": text.printable,
    "clip": text.clip,
    "plural": text.plural,
    "clock": text.clock_time,
    "duration": rough_duration,
    "two_digits": two_digits,
    "thousands": "{:,}".format,
    "pair": notation.show_pair,
}
