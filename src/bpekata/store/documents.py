"""Save a learner's file on behalf of an editor, while other editors may be changing it too.

An editor says which version its text is based on. If the file has moved on since then, that is a
conflict: one text goes into the file, and the other into a kept copy.

Another editor may also overwrite what was saved here without ever having seen it. So the latest
save is remembered in .bpekata/last-saved/, and becomes a kept copy once the file differs from it.
"""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock

from bpekata.course.catalogue import Kata
from bpekata.errors import InputError
from bpekata.files import refuse_read_only, write_atomically
from bpekata.store import attempts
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
    kata: Kata | None = None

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

    def write(self, data: bytes) -> None:
        refuse_read_only(self.path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, data)
        with suppress(OSError):
            self._last_saved.parent.mkdir(exist_ok=True)
            write_atomically(self._last_saved, data)

    def keep_overwritten(self, current: bytes | None) -> Copy | None:
        """Keep a copy of the latest `write`, if the file's content, `current`, now differs."""
        try:
            last = self._last_saved.read_bytes()
        except OSError:
            return None
        if last == current:
            return None
        copy = self.keep(last)
        self._last_saved.unlink()
        return copy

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

    @property
    def _last_saved(self) -> Path:
        return self.workspace.state / "last-saved" / f"{self.path.parent.name}-{self.path.name}"
