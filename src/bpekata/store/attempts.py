"""Reset a kata, or restore earlier code. A copy of whatever is replaced is written first.

Each attempt is a plain file, .bpekata/attempts/KATA/TIME.py, which is never changed or removed.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path

from bpekata.course.catalogue import Kata
from bpekata.course.stubs import stub
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.store.workspace import Workspace

_TIME = "%Y%m%d-%H%M%S.%f"  # in UTC, so that names sort in order of age


@dataclass(frozen=True)
class KeptAttempt:
    number: int
    file: Path

    @property
    def lines(self) -> int:
        return len(self.file.read_bytes().splitlines())

    @property
    def kept_at(self) -> datetime:
        return datetime.strptime(self.file.stem, _TIME).replace(tzinfo=timezone.utc)


def attempts(workspace: Workspace, kata: Kata) -> list[KeptAttempt]:
    """Return the kept attempts, oldest first."""
    files = _folder(workspace, kata).glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}.{'[0-9]' * 6}.py")
    return [KeptAttempt(number, file) for number, file in enumerate(sorted(files), 1)]


def reset(workspace: Workspace, kata: Kata) -> KeptAttempt | None:
    """Write a fresh stub. Return the copy that was kept, or None if the file was the stub."""
    kept = _keep(workspace, kata, unless_among=attempts(workspace, kata)[-1:])
    write_atomically(workspace.file(kata), stub(kata))
    return kept


def restore(
    workspace: Workspace, kata: Kata, number: int | None
) -> tuple[KeptAttempt, KeptAttempt | None]:
    """Restore an attempt, by default the latest that differs from the file.

    Return that attempt, and the copy of the code that it replaced.
    """
    earlier, current = attempts(workspace, kata), _current(workspace, kata)
    if not earlier:
        raise InputError(f"kata {kata.number} has no kept attempt: one is kept at each reset")
    if number is None:
        chosen = next((e for e in earlier[::-1] if e.file.read_bytes() != current), earlier[-1])
    elif 1 <= number <= len(earlier):
        chosen = earlier[number - 1]
    else:
        raise InputError(f"kata {kata.number} has attempts 1 to {len(earlier)}, not {number}")
    kept = _keep(workspace, kata, unless_among=earlier)
    write_atomically(workspace.file(kata), chosen.file.read_bytes())
    return chosen, kept


def _folder(workspace: Workspace, kata: Kata) -> Path:
    return workspace.state / "attempts" / kata.id


def _current(workspace: Workspace, kata: Kata) -> bytes | None:
    try:
        return workspace.file(kata).read_bytes()
    except FileNotFoundError:
        return None


def _keep(workspace: Workspace, kata: Kata, unless_among: list[KeptAttempt]) -> KeptAttempt | None:
    """Keep the learner's file, even if it differs from the stub only by a comment."""
    current = _current(workspace, kata)
    if current is None or current.replace(b"\r\n", b"\n") == stub(kata).encode():
        return None
    return keep_code(workspace, kata, current, unless_among)


def keep_code(
    workspace: Workspace, kata: Kata, code: bytes, unless_among: list[KeptAttempt]
) -> KeptAttempt:
    """Return an attempt that holds `code`: one of `unless_among`, or else a new one."""
    if same := [each for each in unless_among if each.file.read_bytes() == code]:
        return same[-1]
    earlier = attempts(workspace, kata)
    # The new name must sort last, even if the clock has been set back.
    tick = timedelta(microseconds=1)
    when = max([datetime.now(timezone.utc), *(each.kept_at + tick for each in earlier)])
    file = _folder(workspace, kata) / f"{when:{_TIME}}.py"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, code)
    except OSError as error:
        cause = f"no copy could be kept in .bpekata ({error.strerror})"
        raise InputError(f"{kata.filename} is left as it is: {cause}") from None
    return KeptAttempt(len(earlier) + 1, file)
