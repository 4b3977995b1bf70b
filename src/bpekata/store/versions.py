"""Every version of a file that the pad has seen, in its editor or on disk.

Each is a plain file, .bpekata/versions/FILE/NUMBER_TIME_ORIGIN_TAB_EDITS.py, which is written once.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import Literal, cast

from bpekata.files import write_atomically

# pad     The pad wrote it into the file.
# found   The pad found it in the file.
# draft   It was in the editor, and was replaced or refused before it reached the file.
#         A draft is UTF-8, whatever its coding line says. The others are as the file was.
Origin = Literal["pad", "found", "draft"]

_TIME = "%Y%m%d-%H%M%S"  # in UTC
_NAME = re.compile(r"(\d{6})_(\d{8}-\d{6})_(pad|found|draft)_([0-9a-f]*)_(\d+)\.py")


@dataclass(frozen=True)
class Stamp:
    """The tab that a text comes from, and how many edits had been made there. It may be unknown."""

    tab: str = ""  # hexadecimal digits
    edits: int = 0


NO_STAMP = Stamp()


@dataclass(frozen=True)
class Version:
    number: int
    at: datetime
    origin: Origin
    stamp: Stamp
    file: Path


@dataclass(frozen=True)
class Versions:
    folder: Path

    def newest_first(self) -> Iterator[Version]:
        for name in sorted((file.name for file in self.folder.glob("*.py")), reverse=True):
            if match := _NAME.fullmatch(name):
                number, time, origin, tab, edits = match.groups()
                at = datetime.strptime(time, _TIME).replace(tzinfo=timezone.utc)
                stamp = Stamp(tab, int(edits))
                yield Version(int(number), at, cast(Origin, origin), stamp, self.folder / name)

    def last_in_file(self) -> Version | None:
        return next((each for each in self.newest_first() if each.origin != "draft"), None)

    def edits_saved(self, tab: str) -> int:
        """Return how many of a tab's edits have reached the file."""
        saves = (each.stamp.edits for each in self.newest_first() if each.stamp.tab == tab)
        return next(saves, 0)

    def add(self, data: bytes, origin: Origin, stamp: Stamp = NO_STAMP) -> None:
        last = next(self.newest_first(), None)
        if last and origin == "draft" and last.file.read_bytes() == data:
            return  # A save that is refused is tried again every second.
        number, now = last.number + 1 if last else 1, datetime.now(timezone.utc)
        self.folder.mkdir(parents=True, exist_ok=True)
        name = f"{number:06}_{now:{_TIME}}_{origin}_{stamp.tab}_{stamp.edits}.py"
        write_atomically(self.folder / name, data)
