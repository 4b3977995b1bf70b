"""Open and save a learner's files for an editor. Nothing that anyone has typed is lost."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bpekata.app.code_files import bytes_of, text_of
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.errors import InputError
from bpekata.files import refuse_read_only
from bpekata.grading.sources import MAX_BYTES
from bpekata.store.documents import DocumentStore, version_of
from bpekata.store.mocks import FILENAME
from bpekata.store.versions import NO_STAMP, Stamp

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
class SaveResult:
    version: str
    kept: str | None = None  # after a conflict, the copy of the text that is not in the file
    other: str | None = None  # the text that the file had, if that was replaced and can be read


def read(session: Session, kind: str, name: str) -> Document:
    """Return the file of a "kata" or of a "mock". One that is missing is empty."""
    store = store_of(session, kind, name)
    with store.locked():
        data = store.read()
        kept = store.note(data)
    text = text_of(store.path, data or b"")
    return Document(text, version_of(data), kept.name if kept and kept.is_new else None)


def save(
    session: Session,
    kind: str,
    name: str,
    text: str,
    base: str,
    mode: Mode = "edit",
    stamp: Stamp = NO_STAMP,
) -> SaveResult:
    """Save a text that began as version `base`, in the file's own encoding and line endings."""
    store = store_of(session, kind, name)
    with store.locked():
        try:
            return _save(store, text, base, mode, stamp)
        except (InputError, OSError):
            _add_draft(store, text)
            raise


def keep_draft(session: Session, kind: str, name: str, text: str) -> None:
    """Add to a file's versions a text that was replaced in the editor before it could be saved."""
    store = store_of(session, kind, name)
    with store.locked():
        store.note(store.read())
        _add_draft(store, text)


def _save(store: DocumentStore, text: str, base: str, mode: Mode, stamp: Stamp) -> SaveResult:
    current = store.read()
    store.note(current)
    data = bytes_of(store.path, text, like=current or b"")
    if data == current or _is_overtaken(store, stamp, mode):
        return SaveResult(version_of(current))
    # A tab that missed the reply to its last save has an old base, but no conflict.
    has_changed = version_of(current) != base and not store.holds_save_of(stamp.tab)
    if current is not None and has_changed and mode == "recover":
        _add_draft(store, text)
        return SaveResult(version_of(current), store.keep(data).name)
    refuse_read_only(store.path)
    kept = other = None
    if current is not None and (has_changed or mode == "replace"):
        kept = store.keep(current).name
        with suppress(InputError):
            other = text_of(store.path, current)
    elif current is not None and store.holds_outside_change():
        store.keep(current)
    if store.read() != current:  # Another editor saved while the copies were being written.
        return _save(store, text, base, mode, stamp)
    store.write(data, stamp)
    return SaveResult(version_of(data), kept, other)


def _is_overtaken(store: DocumentStore, stamp: Stamp, mode: Mode) -> bool:
    """Say whether the tab has saved a later text, or, for an old draft, this very one."""
    if not stamp.tab:
        return False
    saved = store.versions.edits_saved(stamp.tab)
    return saved >= stamp.edits if mode == "recover" else saved > stamp.edits


def _add_draft(store: DocumentStore, text: str) -> None:
    if len(data := text.encode()) <= MAX_BYTES:
        store.add_version(data, "draft")


def within_workspace(session: Session, path: str | Path) -> Path:
    """Return a path from the workspace's root, unless it or a link in it leads outside."""
    root = session.workspace.root
    with suppress(ValueError, OSError, RuntimeError):  # It holds a NUL, or its links form a loop.
        if (root / path).resolve().is_relative_to(root.resolve()):
            return root / path
    raise InputError(f"{path} is not inside the workspace, and the pad opens nothing outside it")


def store_of(session: Session, kind: str, name: str) -> DocumentStore:
    workspace, warn = session.workspace, session.on_warning
    if kind == "kata":
        kata = find(name)
        return DocumentStore(workspace, within_workspace(session, workspace.file(kata)), warn, kata)
    if kind != "mock" or not re.fullmatch(r"\w[\w-]*", name):
        raise InputError(f"there is no {kind} named {name!r}")
    return DocumentStore(workspace, within_workspace(session, Path("mocks", name, FILENAME)), warn)
