"""Turn a file of code into an editor's text, and that text back into the file."""

import io
import re
import tokenize
from contextlib import suppress
from pathlib import Path

from bpekata.errors import InputError
from bpekata.files import marked_encoding
from bpekata.grading.sources import MAX_BYTES, Reader
from bpekata.runner.failure import Failed


def text_of(path: Path, data: bytes) -> str:
    """Return a file's text. One with a bad `# coding:` line opens as UTF-8, so it can be mended."""
    if (text := _as_graded(path, data)) is not None:
        return text
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_BYTES:,} bytes.")
    if b"\0" not in data:
        with suppress(UnicodeError):
            return _with_plain_newlines(data.decode("utf-8-sig"))
    raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.")


def bytes_of(path: Path, text: str, like: bytes) -> bytes:
    r"""Return `text` with the byte order mark and the line endings of `like`.

    Raise InputError unless the grader would read that very text back.

    >>> bytes_of(Path("a.py"), "a\n", like=b"\xef\xbb\xbfb\r\n")
    b'\xef\xbb\xbfa\r\n'
    """
    text, wide = _with_plain_newlines(text), marked_encoding(like)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"line {line} has a NUL character, which Python cannot read: delete it")
    newline = "\r\n" if "\r\n" in like.decode(wide or "latin-1", errors="replace") else "\n"
    marked = "utf-8-sig" if like.startswith("\ufeff".encode()) else wide
    with suppress(SyntaxError, LookupError, UnicodeError):
        data = text.replace("\n", newline).encode(marked or _declared_encoding(text))
        if len(data) > MAX_BYTES:
            raise InputError(f"the code is over the limit of {MAX_BYTES:,} bytes: shorten it")
        # A file that has no wide mark must not gain one, as it would from `# coding: utf-16`.
        if _as_graded(path, data) == text and bool(marked_encoding(data)) == bool(wide):
            return data
    declared = re.search(r"coding[:=][ \t]*[-\w.]+", text)
    line_text = declared.group() if declared else "coding:"
    raise InputError(f"this code cannot be stored as `# {line_text}` asks: delete that line")


def _declared_encoding(text: str) -> str:
    return tokenize.detect_encoding(io.BytesIO(text.encode()).readline)[0]


def _as_graded(path: Path, data: bytes) -> str | None:
    try:
        text = Reader({path: data}).source(path).text
        text.encode()  # A few encodings can spell a lone surrogate, which no editor can hold.
    except (Failed, UnicodeError):
        return None
    return text


def _with_plain_newlines(text: str) -> str:
    return re.sub("\r\n?", "\n", text)
