"""The folder that holds kata/."""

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
