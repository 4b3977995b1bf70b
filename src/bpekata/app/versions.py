"""Look through the earlier versions of a kata's or a mock's file, and bring one back."""

from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher

from bpekata.app.code_files import bytes_of, text_of
from bpekata.app.editing import store_of
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.files import refuse_read_only
from bpekata.store.documents import DocumentStore
from bpekata.store.versions import Version

_MAX_COMPARED = 2_000  # lines


@dataclass(frozen=True)
class Shown:
    code: str
    changed_lines: list[int]  # since the version before, numbered from 1


def newest_first(session: Session, kind: str, name: str) -> list[Version]:
    store = store_of(session, kind, name)
    with store.locked():
        store.note(store.read())
    return list(store.versions.newest_first())


def show(session: Session, kind: str, name: str, number: int) -> Shown:
    store = store_of(session, kind, name)
    code = _readable(_find(store, number))
    before = next((each for each in store.versions.newest_first() if each.number < number), None)
    return Shown(code, changed_lines(_readable(before), code) if before else [])


def bring_back(session: Session, kind: str, name: str, number: int) -> None:
    """Write a version into the file. A copy of what it replaces is kept."""
    store = store_of(session, kind, name)
    with store.locked():
        version, current = _find(store, number), store.read()
        data = version.file.read_bytes()
        if version.origin == "draft":
            data = bytes_of(store.path, _readable(version), like=current or b"")
        store.note(current)
        if data != current:
            refuse_read_only(store.path)
            if current is not None:
                store.keep(current)
            store.write(data)


def changed_lines(old: str, new: str) -> list[int]:
    r"""Return the numbers of the lines of `new` that are not as in `old`.

    >>> changed_lines("a\nb", "a\nc\nb")
    [2]
    """
    before, after = (code.split("\n")[:_MAX_COMPARED] for code in (old, new))
    matcher = SequenceMatcher(None, before, after)
    changes = [(start, end) for tag, _, _, start, end in matcher.get_opcodes() if tag != "equal"]
    return [index + 1 for start, end in changes for index in range(start, end)]


def _find(store: DocumentStore, number: int) -> Version:
    for version in store.versions.newest_first():
        if version.number == number:
            return version
    raise InputError(f"{store.path.name} has no version {number}")


def _readable(version: Version) -> str:
    data = version.file.read_bytes()
    if version.origin != "draft":
        with suppress(InputError):
            return text_of(version.file, data)
    return data.decode(errors="replace")
