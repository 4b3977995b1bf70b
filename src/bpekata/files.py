"""Read files as people really save them, and write files whole or not at all."""

import codecs
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from bpekata.errors import InputError

_BLOCK = 1_000_000
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def marked_encoding(head: bytes) -> str | None:
    """Return the wide encoding that a file's byte order mark announces, if it has one."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)


def text_blocks(
    stream: IO[bytes], name: str, encoding: str | None = None, advice: str = ""
) -> Iterator[str]:
    """Yield a stream's text, a megabyte at a time, with newlines and a UTF-8 mark as they are."""
    data = stream.read(_BLOCK)
    encoding = encoding or marked_encoding(data) or "utf-8"
    try:
        "".encode(encoding)  # This also refuses the codecs that are not for text.
        decoder = codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise InputError(f"there is no text encoding named {encoding!r}") from None
    read = 0
    while True:
        read += len(data)
        try:
            text = decoder.decode(data, final=not data)
            if encoding != "utf-8":
                text.encode()  # A few encodings can spell a lone surrogate.
        except UnicodeError as error:
            offset = read - len(data)
            if isinstance(error, UnicodeDecodeError):
                offset = read - len(error.object) + error.start
            cause = f"{name} is not {encoding.upper()} at byte offset {offset}"
            raise InputError(f"{cause}. {advice or 'Save it as UTF-8'}") from None
        yield text
        if not data:
            return
        data = stream.read(_BLOCK)


def read_text(path: Path, limit: int) -> str:
    """Return a file's text, but at most `limit` characters."""
    text = ""
    with path.open("rb") as file:
        for block in text_blocks(file, str(path)):
            if len(text := text + block) >= limit:
                break
    return text[:limit]


def refuse_read_only(path: Path) -> None:
    """Refuse a read-only file. The system would let `write_atomically` replace it."""
    if path.is_file() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise InputError(f"cannot write {path}: it is read-only")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`. A failure or a kill half-way leaves the old file whole."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_char_device() or path.is_fifo():  # Nothing may take the place of /dev/null.
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        rename(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def rename(source: Path, target: Path) -> Path:
    """Move a file or a folder, in place of any file at `target`, and return `target`.

    Windows refuses while another program, such as a virus scanner, has either of them open. That
    is usually brief, so this keeps trying for about a second.
    """
    for seconds in _RETRY_SECONDS:
        try:
            return source.replace(target)
        except PermissionError:
            time.sleep(seconds)
    return source.replace(target)
