"""Save a learner's file on behalf of an editor, while other editors may be changing it too.

An editor says which version its text is based on. If the file has moved on since then, that is a
conflict: one text goes into the file, and the other into a kept copy.

Whatever is read or written here is also added to the file's versions, so any of it can be found
again. Copies are the few that a learner is likely to want back: those where two editors met.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock

from bpekata.course.catalogue import Kata
from bpekata.course.stubs import stub
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.store import attempts
from bpekata.store.versions import NO_STAMP, Origin, Stamp, Versions
from bpekata.store.workspace import Workspace


def version_of(data: bytes | None) -> str:
    return "missing" if data is None else hashlib.sha256(data).hexdigest()[:24]


@dataclass(frozen=True)
class Copy:
    name: str  # as the learner is told: "attempt 3", or a path
    is_new: bool


@dataclass(frozen=True)
class DocumentStore:
    """One file. A kata's copies are attempts, and those of any other file lie beside it."""

    workspace: Workspace
    path: Path
    warn: Callable[[str], object]
    kata: Kata | None = None

    @property
    def versions(self) -> Versions:
        return Versions(self.workspace.state / "versions" / self._name.removesuffix(".py"))

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as held:
            with suppress(OSError):  # Editing goes on where .bpekata cannot be written.
                held.enter_context(FileLock(self.workspace.state / "documents.lock"))
            yield

    def read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def write(self, data: bytes, stamp: Stamp = NO_STAMP) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, data)
        self.add_version(data, "pad", stamp)

    def add_version(self, data: bytes, origin: Origin, stamp: Stamp = NO_STAMP) -> None:
        try:
            self.versions.add(data, origin, stamp)
        except OSError as error:
            self.warn(
                f".bpekata cannot be written ({error.strerror}), so earlier versions are not kept."
            )

    def note(self, current: bytes | None) -> Copy | None:
        """Add the file's content to its versions, if it is new.

        If it has replaced a save of the pad's, keep a copy of that save, and return the copy.
        """
        with suppress(OSError):  # The file opens even so. A save warns that versions are not kept.
            self._adopt_last_saved()
            last = self.versions.last_in_file()
            before = last.file.read_bytes() if last else None
            if current == before:
                return None
            if current is not None:
                self.versions.add(current, "found")
            if last and last.origin == "pad" and before is not None and not self._is_stub(before):
                return self.keep(before)
        return None

    def holds_save_of(self, tab: str) -> bool:
        """Say whether the file is as that tab last saved it."""
        last = self.versions.last_in_file()
        return bool(
            tab and last and last.stamp.tab == tab and last.file.read_bytes() == self.read()
        )

    def holds_outside_change(self) -> bool:
        """Say whether another editor had changed the file, when it was last noted."""
        last = self.versions.last_in_file()
        if last is None or last.origin != "found" or last.number == 1:
            return False
        return not self._is_stub(last.file.read_bytes())  # a reset

    def keep(self, data: bytes) -> Copy:
        """Write a copy of `data`, unless there is one. Raise InputError if that cannot be done."""
        if self.kata:
            earlier = attempts.attempts(self.workspace, self.kata)
            kept = attempts.keep_code(self.workspace, self.kata, data, unless_among=earlier)
            return Copy(f"attempt {kept.number}", kept not in earlier)
        files = (self.path.with_name(f"kept-{number}.py") for number in count(1))
        file = next(each for each in files if not each.exists() or each.read_bytes() == data)
        copy = Copy(file.relative_to(self.workspace.root).as_posix(), not file.exists())
        try:
            write_atomically(file, data)
        except OSError as error:
            cause = f"no copy could be kept beside it ({error.strerror})"
            raise InputError(f"{self.path.name} is left as it is: {cause}") from None
        return copy

    def _is_stub(self, data: bytes) -> bool:
        return self.kata is not None and data == stub(self.kata).encode()

    @property
    def _name(self) -> str:
        return f"{self.path.parent.name}-{self.path.name}"

    def _adopt_last_saved(self) -> None:
        """Earlier releases stored only the pad's latest save. Make it a version."""
        if (file := self.workspace.state / "last-saved" / self._name).is_file():
            self.versions.add(file.read_bytes(), "pad")
            file.unlink()
