"""Every version of a mock's code that was seen, so that the mock can be played back.

Each is a file in the mock's record, playback/NUMBER.json, which is written once.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from bpekata.files import marked_encoding, write_atomically

VERSION = 1
_MAX_BYTES = 1_000_000  # bytes


class CodeSnapshot(msgspec.Struct, frozen=True):
    version: int
    at: float  # seconds into the interview
    code: str


def add(record: Path, at: float, data: bytes) -> None:
    """Add a snapshot, unless the code is as in the last one. A mock goes on if this fails."""
    code = data[:_MAX_BYTES].decode(marked_encoding(data) or "utf-8-sig", errors="replace")
    earlier = files(record)
    if earlier and (last := read(earlier[-1])):
        if last.code == code:
            return
        at = max(at, last.at)
    number = int(earlier[-1].stem) + 1 if earlier else 1
    with suppress(OSError):
        (record / "playback").mkdir(exist_ok=True)
        snapshot = msgspec.json.encode(CodeSnapshot(VERSION, at, code))
        write_atomically(record / "playback" / f"{number:06}.json", snapshot)


def versions(record: Path) -> list[CodeSnapshot]:
    """Return the snapshots that can be read, oldest first."""
    return [each for each in map(read, files(record)) if each]


def files(record: Path) -> list[Path]:
    """Return the snapshots' files, oldest first."""
    return sorted(record.glob(f"playback/{'[0-9]' * 6}.json"))


def read(file: Path) -> CodeSnapshot | None:
    """Return a snapshot, or None if it is damaged or comes from a newer bpekata."""
    try:
        snapshot = msgspec.json.decode(file.read_bytes(), type=CodeSnapshot)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None
    return snapshot if snapshot.version <= VERSION else None
