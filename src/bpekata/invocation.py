"""Write commands and paths so that they work when pasted into the shell that started bpekata."""

import os
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from bpekata.text import printable


def command(name: str, kata: int | None = None) -> str:
    """Return how to run a command that also has a make target, on a kata if one is given."""
    if "BPEKATA_VIA_MAKE" in os.environ:
        return f"make {'test' if name == 'check' else name}" + (f" KATA={kata}" if kata else "")
    return f"{program()} {name}" + (f" {kata}" if kata else "")


def mock_command(round: str, blind: bool) -> str:
    if "BPEKATA_VIA_MAKE" in os.environ:
        return f"make mock ROUND={round}{' BLIND=1' * blind}"
    return f"{program()} mock --round {round}{' --blind' * blind}"


def today_command() -> str:
    """Return how to give the day of the interview, and what the recruiter said."""
    if "BPEKATA_VIA_MAKE" in os.environ:
        return "make today IN=5 TOLD=bpe"
    return f"{program()} today --in 5 --told bpe"


def init_command(workspace: Path) -> str:
    """Return how to add the stubs that a workspace lacks."""
    folder = short_path(workspace)
    return f"{program()} init {folder if sys.platform == 'win32' else shlex.quote(folder)}"


def program(relative: bool = True) -> str:
    """Return how to run bpekata itself. In a checkout it is not on PATH, so this gives its path."""
    script = shutil.which("bpekata", path=Path(sys.executable).parent)
    if shutil.which("bpekata") or not script:
        return "bpekata"
    path = short_path(script) if relative else script
    return path if sys.platform == "win32" else shlex.quote(path)


def short_path(path: Path | str) -> str:
    """Return a path as given or relative to the current folder, whichever is shorter."""
    with suppress(ValueError):  # On Windows it may be on another drive.
        path = min(str(path), os.path.relpath(path), key=len)
    return printable(str(path))
