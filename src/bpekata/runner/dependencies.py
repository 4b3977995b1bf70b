"""What a verdict depends on besides the snapshot: the files that were read, and the packages."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple


class Dependency(NamedTuple):
    """A file or a folder, with a stamp that changes whenever it does. A missing one has none."""

    path: str
    stamp: tuple[int, int, int] | None

    @classmethod
    def on(cls, path: Path | str) -> "Dependency":
        try:
            status = Path(path).stat()
        except (OSError, ValueError):
            return cls(str(path), None)
        return cls(str(path), (status.st_size, status.st_mtime_ns, status.st_ctime_ns))

    @property
    def is_unchanged(self) -> bool:
        return self == self.on(self.path)


def installed_packages() -> list[Dependency]:
    """Return the folders that hold packages. Each changes when one is added or removed."""
    return [Dependency.on(folder) for folder in sys.path[1:]]  # The first is the script's folder.


def report_reads(
    report: Callable[[Dependency], object], when: Callable[[], bool], scratch: Path
) -> None:
    """From now on, report each file outside `scratch` that is opened for reading, or imported."""
    seen = set()

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event != "open" or not when() or isinstance(args[0], int) or args[2] & os.O_WRONLY:
            return
        file = Path(os.fsdecode(args[0])).absolute()
        if file.parent.name == "__pycache__":
            file = file.parent.with_name(f"{file.name.partition('.')[0]}.py")
        if file not in seen and not file.is_relative_to(scratch):
            seen.add(file)
            report(Dependency.on(file))

    sys.addaudithook(audit)
