"""Remember each kata's last verdict, for as long as nothing that it rests on has changed."""

import hashlib
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import bpekata
from bpekata.files import write_atomically
from bpekata.grading.verdict import Failure


def fingerprint(parts: Iterable[object]) -> str:
    """Return a digest of some inputs, and of the grader that judges them."""
    return hashlib.sha256(ascii([_grader(), *parts]).encode()).hexdigest()


@cache
def _grader() -> list[object]:
    folders = [Path(bpekata.__file__).parent, bpekata.MATERIAL / "solutions"]
    files = [file for folder in folders for file in folder.rglob("*.[pt][yo]*")]
    files += (bpekata.MATERIAL / "tests").glob("*.py")
    stamps = ((str(file), file.stat().st_mtime_ns) for file in files if file.suffix != ".pyc")
    return [sys.version, *sorted(stamps)]


def recall(file: Path, key: str) -> Failure | None:
    """Return the failure stored under `key`, None for a pass. Raise KeyError for neither."""
    try:
        stored = json.loads(file.read_bytes())[key]
        return None if stored is None else Failure(**stored)
    except (OSError, ValueError, TypeError):
        raise KeyError(key) from None


def remember(file: Path, key: str, failure: Failure | None) -> None:
    """Store a verdict, if the folder allows it."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, json.dumps({key: failure}, default=vars))
