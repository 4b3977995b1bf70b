"""The port that the pad last had. A browser keeps unsaved text apart for each port."""

from contextlib import suppress
from pathlib import Path

from bpekata.app.session import Session
from bpekata.files import write_atomically


def last_port(session: Session) -> int | None:
    try:
        port = int(_file(session).read_bytes())
    except (OSError, ValueError):
        return None
    return port if 0 < port < 2**16 else None


def remember_port(session: Session, port: int) -> None:
    with suppress(OSError):  # The pad also works where .bpekata cannot be written.
        _file(session).parent.mkdir(exist_ok=True)
        write_atomically(_file(session), f"{port}\n")


def _file(session: Session) -> Path:
    return session.workspace.state / "pad-port"
