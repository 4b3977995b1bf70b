"""What several commands share."""

from pathlib import Path

import click

from bpekata.app.session import Session
from bpekata.terminal.output import show_progress, warn

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def session() -> Session:
    """Return the session of the running command, which is closed when the command ends."""
    root = click.get_current_context().find_root()
    if not isinstance(root.obj, Session):
        root.obj = Session(show_progress, warn)
        root.call_on_close(root.obj.close)
        root.call_on_close(show_progress)
    current: Session = root.obj
    return current
