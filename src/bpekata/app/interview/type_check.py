"""What a type checker says about a candidate's file."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from bpekata.grading.sources import Reader
from bpekata.runner.failure import Failed


def mypy_notes(reader: Reader, file: Path) -> list[str]:
    """Return what `mypy --strict` says about a file."""
    if not find_spec("mypy"):
        return ["mypy is not installed. `make mock` installs it, and so does `pip install mypy`."]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", file.name]
        try:
            Path(folder, file.name).write_text(reader.source(file).text, encoding="utf-8")
            finished = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        except (Failed, subprocess.TimeoutExpired) as error:
            return [f"mypy could not check the file: {error}"]
    return (finished.stdout or finished.stderr).decode(errors="replace").splitlines()
