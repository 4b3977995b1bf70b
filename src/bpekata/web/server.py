"""Put the screens together behind the guard, and serve them on the loopback address."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn
from starlette.applications import Starlette

from bpekata.app.last_port import last_port, remember_port
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.invocation import program
from bpekata.web import assets, bench, documents, learn, mock, practice, quiz
from bpekata.web.guard import HOST, RequestGuard, new_root
from bpekata.web.routing import Pad, not_found


def serve(port: int, announce: Callable[[str], object], open_browser: bool) -> None:
    """Serve the nearest workspace until the process is interrupted."""
    with closing(Pad(new_root())) as pad, _take_port(pad.sessions.without_job(), port) as listener:
        guard = RequestGuard(_application(pad), listener.getsockname()[1], pad.root)
        config = uvicorn.Config(guard, log_level="warning", lifespan="off", proxy_headers=False)
        announce(guard.url())
        if open_browser:
            # Other users can read a browser's arguments, so it gets a link that works only once.
            link = guard.single_use_url()
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        _Server(config, pad).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pad: Pad) -> None:
        super().__init__(config)
        self._pad = pad

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._pad.close()  # Otherwise uvicorn would wait for an answer that hangs.
        await super().shutdown(sockets)


def _application(pad: Pad) -> Starlette:
    screens = practice, documents, mock, learn, quiz, bench
    application = Starlette(
        routes=[*(route for screen in screens for route in screen.routes), *assets.routes],
        exception_handlers={404: not_found},
    )
    application.state.pad = pad
    return application


def _take_port(session: Session, wanted: int) -> socket.socket:
    """Listen on a port. For 0, prefer the last one, where the browser may hold unsaved text."""
    last = last_port(session)
    if wanted == 0 and last:
        with suppress(InputError):
            return _listen(last)
    listener = _listen(wanted)
    port = listener.getsockname()[1]
    if last not in (None, port):
        session.on_warning(
            f"The pad was last on port {last}. If a page there had unsaved text, copy it from that"
            f" page, or have it saved by running: {program()} pad --port {last}"
        )
    remember_port(session, port)
    return listener


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = f"cannot be used ({error.strerror})"
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another pad"
        raise InputError(f"port {port} {cause}. For a free one: {program()} pad --port 0") from None
