"""Read files as people really save them, and write files whole or not at all."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from bpekata.errors import InputError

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


def read_text(path: Path, limit: int | None = None) -> str:
    """Return a UTF-8 or marked UTF-16 file's text, newlines as they are; at most `limit` bytes."""
    with path.open("rb") as file:
        data = file.read(-1 if limit is None else limit)
    encoding = marked_encoding(data) or "utf-8"
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data, final=len(data) != limit)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not {encoding.upper()} at byte {error.start}. Save it as UTF-8."
        ) from None


def check_writable(path: Path) -> None:
    """Refuse, before a long job, a place where its result could not be written."""
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: its folder does not exist")
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`. A failure or a kill half-way leaves the old file whole."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
