"""Verdicts and located bugs, kept for as long as nothing that they depend on changes."""

import hashlib
import pickle
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import bpekata
from bpekata.files import write_atomically
from bpekata.runner.dependencies import Dependency, installed_packages
from bpekata.runner.snapshot import Snapshot
from bpekata.store.workspace import Workspace

Result = TypeVar("Result")


class CachedResult(Generic[Result]):
    """One file in the cache.

    It holds a key, a checksum, and then a pickle of the result and of the files that the answer
    read. The key stands for the snapshot, the grader and the installed packages.
    """

    def __init__(self, workspace: Workspace, name: str, snapshot: Snapshot | None) -> None:
        self._file = workspace.state / "verdicts" / name
        self._key = _digest(ascii([_grader_version(), installed_packages(), snapshot]).encode())

    def read(self) -> Result:
        """Return the stored result, or raise KeyError."""
        with suppress(OSError, ValueError):
            key, checksum, data = self._file.read_bytes().split(b"\n", 2)
            if (key, checksum) == (self._key, _digest(data)):
                result: Result
                result, files_read = pickle.loads(data)
                if all(file.is_unchanged for file in files_read):
                    return result
        raise KeyError(self._key)

    def write(self, result: Result, files_read: Collection[Dependency]) -> None:
        """Store the result, if the folder can be written to."""
        data = pickle.dumps((result, files_read))
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, b"\n".join([self._key, _digest(data), data]))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


@cache
def _grader_version() -> list[object]:
    """Return something that changes whenever Python, the tool, a reference or a test does."""
    files = [
        *Path(bpekata.__file__).parent.rglob("*.py"),
        *Path(bpekata.__file__).parent.rglob("*.toml"),
        *bpekata.MATERIAL.glob("solutions/*.py"),
        *bpekata.MATERIAL.glob("tests/*.py"),
    ]
    return [sys.version, *sorted((str(file), file.stat().st_mtime_ns) for file in files)]
