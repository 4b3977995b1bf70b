"""Check that writing a command's output will lose nothing."""

import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bpekata.errors import InputError
from bpekata.files import refuse_read_only

STDIN, STDOUT = 0, 1  # file descriptors


class FileKind(NamedTuple):
    """What a command writes. The command replaces only an empty file, or another of this kind."""

    name: str
    matches: Callable[[Path], bool]


def check_output(path: Path, kind: FileKind, inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before a long job, a place where its result could not or must not be written."""
    if path.is_char_device() or path.is_fifo():
        return
    with suppress(FileNotFoundError):
        _check_replaceable(path, kind, inputs)
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: its folder does not exist")
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")


def check_stdout(inputs: Iterable[str | Path | int]) -> None:
    """Refuse to print into an input, as `encode a.txt >> a.txt` would."""
    for each in inputs:
        if is_same_file(each, STDOUT) and stat.S_ISREG(os.fstat(STDOUT).st_mode):
            name = "stdin" if each == STDIN else each
            raise InputError(f"{name} is both an input and stdout: choose another output")


def is_same_file(first: str | Path | int, second: str | Path | int) -> bool:
    """Say whether two paths or file descriptors lead to one file, through any links."""
    try:
        return os.path.samestat(os.stat(first), os.stat(second))  # noqa: PTH116
    except OSError:
        return False


def first_bytes(path: Path) -> bytes:
    """Return enough of a picture to tell which program drew it."""
    with path.open("rb") as file:
        return file.read(2000)


def _check_replaceable(path: Path, kind: FileKind, inputs: Iterable[str | Path | None]) -> None:
    existing = path.stat()
    if is_same_file(path, STDIN) or any(is_same_file(path, each) for each in inputs if each):
        raise InputError(f"{path} is an input too, and would be lost: choose another output")
    refuse_read_only(path)
    if not stat.S_ISREG(existing.st_mode) or (existing.st_size and not kind.matches(path)):
        raise InputError(
            f"{path} is not {kind.name}, and would be lost: choose another output, or delete it"
        )
