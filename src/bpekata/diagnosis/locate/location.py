"""What the search for a bug returns."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Location:
    """Where the bug is, as far as that is known."""

    message: str
    function: str | None = None
    line: int | None = None
    proof: Literal["edit", "progress", "state", "exception"] | None = None
    fixed: str | None = None  # the whole edited source, if the proof is an edit or progress
    ran_out_of_time: bool = False

    @property
    def place(self) -> str:
        """The line and the function in words, or "" if neither is known."""
        parts = [self.line and f"line {self.line}", self.function and f"in {self.function}"]
        return ", ".join(part for part in parts if isinstance(part, str))
