"""Open and save a learner's files for an editor. Nothing that anyone has typed is lost."""

import io
import re
import tokenize
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.errors import InputError
from bpekata.files import marked_encoding
from bpekata.grading.sources import MAX_BYTES, Reader
from bpekata.runner.failure import Failed
from bpekata.store.documents import DocumentStore, version_of
from bpekata.store.mocks import FILENAME

# What `save` does if the file has changed since the editor read it:
#   edit      The text is saved, and the file's version is kept as a copy.
#   recover   The text is an old draft, so the file stays, and the draft is kept as a copy.
#   replace   As for "edit", but a copy is kept even if the file has not changed.
Mode = Literal["edit", "recover", "replace"]


@dataclass(frozen=True)
class Document:
    text: str
    version: str
    kept: str | None = None  # the copy of an earlier save, which another editor has overwritten


@dataclass(frozen=True)
class Saved:
    version: str
    kept: str | None = None  # after a conflict, the copy of the text that is not in the file
    other: str | None = None  # the text that the file had, if that was replaced and can be read


def read(session: Session, kind: str, name: str) -> Document:
    """Return the file of a "kata" or of a "mock". One that is missing is empty."""
    store = _store(session, kind, name)
    with store.locked():
        data = store.read()
        kept = store.keep_overwritten(data)
    return Document(
        _decoded(store.path, data), version_of(data), kept.name if kept and kept.is_new else None
    )


def save(
    session: Session, kind: str, name: str, text: str, base: str, mode: Mode = "edit"
) -> Saved:
    """Save a text that began as version `base`, in the file's own encoding and line endings."""
    store = _store(session, kind, name)
    with store.locked():
        current = store.read()
        data = _encoded(text, like=current or b"")
        if len(data) > MAX_BYTES:
            raise InputError(f"the code is over the limit of {MAX_BYTES:,} bytes: shorten it")
        store.keep_overwritten(current)
        if data == current:
            return Saved(version_of(data))
        kept = other = None
        if current is not None and (version_of(current) != base or mode == "replace"):
            if mode == "recover":
                return Saved(version_of(current), store.keep(data).name)
            kept = store.keep(current).name
            with suppress(InputError):
                other = _decoded(store.path, current)
        store.write(data)
    return Saved(version_of(data), kept, other)


def within_workspace(session: Session, path: str | Path) -> Path:
    """Return a path from the workspace's root, unless it or a link in it leads outside."""
    root = session.workspace.root
    with suppress(ValueError, OSError, RuntimeError):  # It holds a NUL, or its links form a loop.
        if (root / path).resolve().is_relative_to(root.resolve()):
            return root / path
    raise InputError(f"{path} is not inside the workspace, and the pad opens nothing outside it")


def _store(session: Session, kind: str, name: str) -> DocumentStore:
    workspace = session.workspace
    if kind == "kata":
        kata = find(name)
        return DocumentStore(workspace, within_workspace(session, workspace.file(kata)), kata)
    if kind != "mock" or not re.fullmatch(r"\w[\w-]*", name):
        raise InputError(f"there is no {kind} named {name!r}")
    return DocumentStore(workspace, within_workspace(session, Path("mocks", name, FILENAME)))


def _decoded(path: Path, data: bytes | None) -> str:
    try:
        return Reader({path: data or b""}).source(path).text
    except Failed as error:
        raise InputError(error.failure.message) from None


def _encoded(text: str, like: bytes) -> bytes:
    r"""Return `text` with the byte order mark and the line endings of `like`.

    >>> _encoded("a\n", like=b"\xef\xbb\xbfb\r\n")
    b'\xef\xbb\xbfa\r\n'
    """
    encoding = marked_encoding(like)
    if "\r\n" in like.decode(encoding or "latin-1", errors="replace"):
        text = re.sub("\r?\n", "\r\n", text)
    if encoding:
        return text.encode(encoding)
    if like.startswith("\ufeff".encode()):
        return text.encode("utf-8-sig")
    try:
        declared, _ = tokenize.detect_encoding(io.BytesIO(text.encode()).readline)
        return text.encode(declared)
    except (SyntaxError, LookupError):  # The coding comment may be half typed.
        return text.encode()
    except UnicodeError:
        raise InputError("the code has a character outside its `# coding:` encoding") from None
