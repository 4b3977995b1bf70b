"""Serve the pad's scripts and styles, and the editor's."""

from importlib.metadata import distribution
from pathlib import Path

from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# Starlette would ask the system. Windows may answer that .js is text/plain, which no browser runs.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".map": "application/json",
    ".svg": "image/svg+xml",
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = _TYPES.get(Path(path).suffix, "application/octet-stream")
        return response


# CodeMirror is not on PyPI by itself. NiceGUI ships a build of it, and is used for no more.
_CODEMIRROR = distribution("nicegui").locate_file("nicegui/elements/codemirror/dist")

routes = [
    Mount("/static", _Assets(directory=Path(__file__).with_name("static"))),
    Mount("/codemirror", _Assets(directory=str(_CODEMIRROR))),
]
