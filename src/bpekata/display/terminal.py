"""The consoles that every screen is printed on."""

import os

from rich.console import Console


def console(*, stderr: bool = False) -> Console:
    """Return a console that reads no markup in strings, and is plain when piped or NO_COLOR."""
    plain = bool(os.environ.get("NO_COLOR"))
    return Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if plain else "auto",
        force_interactive=False if plain else None,
    )
