"""How much memory some work needs at its peak."""

import re
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")


def resident_growth(work: Callable[[], Result]) -> tuple[int, Result]:
    """Return how much the process grew (0 except on Linux), and the result. It has no overhead."""
    try:
        Path("/proc/self/clear_refs").write_text("5")  # Forget the peak so far.
    except OSError:
        return 0, work()
    before = _resident_peak()
    result = work()
    return _resident_peak() - before, result


def traced_peak(work: Callable[[], Result]) -> tuple[int, Result]:
    """Return the most that Python had allocated, and the result. The work runs ten times slower."""
    tracemalloc.start()
    try:
        result = work()
        return tracemalloc.get_traced_memory()[1], result
    finally:
        tracemalloc.stop()


def _resident_peak() -> int:
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024
