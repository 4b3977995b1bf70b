"""The katas, each read from its entry in katas/."""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bpekata import MATERIAL
from bpekata.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

INTERVIEW = "Interview"
_ENTRIES = Path(__file__).with_name("katas")
_KATAS_IN_FIRST_RELEASE = 22


@dataclass(frozen=True)
class Kata:
    """One exercise. Its solution, tests, course entry and stub all share its stem."""

    stem: str
    track: str
    summary: str
    minutes: int
    hints: list[str]
    note: str
    blank_page: bool = False  # whether its answer must not import other katas
    optional: bool = False  # on the interview track, but not needed before a mock
    given: list[str] = field(default_factory=list)  # the functions that its stub has in full
    probes: list[str] = field(default_factory=list)  # names in diagnosis/registry.py
    trains_on: str = ""  # a name in diagnosis/train_arguments.py, which gives `train` a round table
    bench_name: str = ""  # what `bench` calls its reference, if that takes part
    other_tests: Path | None = None  # for a part of a mock that has a test file of its own

    @property
    def id(self) -> str:
        return self.stem[:3]

    @property
    def number(self) -> int:
        return int(self.stem[1:3])

    @property
    def name(self) -> str:
        return self.stem[4:]

    @property
    def is_essential(self) -> bool:
        """Say whether it is one of the first katas, which make a learner ready for a mock."""
        return self.track == INTERVIEW and not self.optional

    @property
    def added_later(self) -> bool:
        """Say whether a workspace from an earlier release may lack its file."""
        return self.number > _KATAS_IN_FIRST_RELEASE

    @property
    def graded_on_speed(self) -> bool:
        return "@pytest.mark.speed" in self.tests.read_text("utf-8")

    @property
    def has_long_tests(self) -> bool:
        """Say whether some of its tests run beside the others, on a second core."""
        return "@pytest.mark.long" in self.tests.read_text("utf-8")

    @property
    def is_a_test_file(self) -> bool:
        return "\ndef test_" in self.solution.read_text("utf-8")

    @property
    def filename(self) -> str:
        return f"{self.stem}.py"

    @property
    def solution(self) -> Path:
        return MATERIAL / "solutions" / self.filename

    @property
    def tests(self) -> Path:
        return self.other_tests or MATERIAL / "tests" / f"test_{self.filename}"

    @property
    def written_stub(self) -> Path:
        """The file that holds its stub, for a kata whose stub is not generated."""
        return _ENTRIES / f"{self.stem}.stub"

    @property
    def reference_name(self) -> str:
        return f"bpekata.solutions.{self.stem}"

    def reference(self) -> ModuleType:
        """Import the reference solution."""
        return import_module(self.reference_name)


def read_toml(path: Path) -> dict[str, Any]:
    """Return the contents of one of the package's own TOML files."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def katas() -> tuple[Kata, ...]:
    """Return every kata, in order."""
    entries = sorted(_ENTRIES.glob("k*.toml"))
    return tuple(Kata(entry.stem, **read_toml(entry)) for entry in entries)


def find(wanted: str | int) -> Kata:
    """Return the kata that a number, an id, a name or a path stands for.

    >>> {find(wanted).stem for wanted in [4, "04", "k04", "train", "kata/k04_train.py"]}
    {'k04_train'}
    """
    word = re.split(r"[/\\]", str(wanted).strip().lower())[-1]
    word = word.removesuffix(".py").removeprefix("test_").replace("-", "_")
    for kata in katas():
        numbers = (f"{prefix}{kata.number:0{width}}" for prefix in ("", "k") for width in (1, 2))
        if word in (kata.stem, kata.name, *numbers):
            return kata
    raise InputError(
        f"there is no kata {wanted!r}: give a name, or a number from 1 to {len(katas())}"
    )
