"""Put the screens together behind the guard, and serve them on the loopback address."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from bpekata.errors import InputError
from bpekata.invocation import program
from bpekata.web import bench, documents, learn, mock, practice, quiz
from bpekata.web.guard import HOST, Guard
from bpekata.web.routing import Pad, not_found


def serve(port: int, announce: Callable[[str], object], open_browser: bool) -> None:
    """Serve the nearest workspace until the process is interrupted."""
    with closing(Pad()) as pad, _listen(port) as listener:
        guard = Guard(_application(pad), listener.getsockname()[1])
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
    # CodeMirror is not on PyPI by itself. NiceGUI ships a build of it, and is used for no more.
    editor = distribution("nicegui").locate_file("nicegui/elements/codemirror/dist")
    screens = practice, documents, mock, learn, quiz, bench
    application = Starlette(
        routes=[
            *(route for screen in screens for route in screen.routes),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            Mount("/codemirror", StaticFiles(directory=str(editor))),
        ],
        exception_handlers={404: not_found},
    )
    application.state.pad = pad
    return application


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = f"cannot be used ({error.strerror})"
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another pad"
        raise InputError(f"port {port} {cause}. For a free one: {program()} pad --port 0") from None
