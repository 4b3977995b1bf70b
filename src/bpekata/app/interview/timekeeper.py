"""A process that keeps a mock's files as they are at the deadline, when no command may be running.

Without it, a save just after the deadline would hide the last one that was made in time.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bpekata.errors import InputError
from bpekata.store.mocks import MockStore, Record
from bpekata.store.workspace import Workspace

_LOOK_EVERY = 2.0  # seconds between looks at whether the mock is still open


def start(workspace: Workspace) -> None:
    """Start the process. It ends at the deadline, or once the open mock is finished."""
    subprocess.Popen(
        [sys.executable, "-m", __name__, workspace.root.absolute()],
        cwd=tempfile.gettempdir(),  # Windows cannot move a folder that a process is in.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def wait_for_the_deadline(store: MockStore) -> None:
    terms = store.open_terms()
    while terms and store.open_terms() == terms:
        if (left := Record(store, terms).seconds_left) <= 0:
            store.current()
            return
        time.sleep(min(left, _LOOK_EVERY))


if __name__ == "__main__":
    with suppress(InputError, OSError):
        wait_for_the_deadline(MockStore(Workspace(Path(sys.argv[1])), print, time.time))
