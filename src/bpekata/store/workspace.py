"""The folder that holds kata/."""

import os
from dataclasses import dataclass
from pathlib import Path

from bpekata.course.catalogue import Kata


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def nearest(cls) -> "Workspace | None":
        """Return the workspace at or above the current folder, if there is one."""
        here = Path.cwd()
        return next((cls(each) for each in [here, *here.parents] if (each / "kata").is_dir()), None)

    @property
    def answers(self) -> Path:
        return self.root / "kata"

    @property
    def state(self) -> Path:
        """The folder for everything that bpekata stores. Grading works without it."""
        return self.root / ".bpekata"

    def file(self, kata: Kata) -> Path:
        return self.answers / kata.filename


def python_files(folder: Path) -> list[Path]:
    """Return the Python files in a folder and below it, but none of a virtual environment's."""
    files = []
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [name for name in folders if not (is_environment or name.startswith("."))]
        files += [Path(parent, n) for n in names if n.endswith(".py") and not n.startswith(".")]
    return files
