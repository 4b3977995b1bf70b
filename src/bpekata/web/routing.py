"""Turn a plain function into a route: check its input, run it in a thread, and report errors."""

import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, get_type_hints

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bpekata.app.bench.background import BackgroundBench
from bpekata.app.open_quiz import OpenQuiz
from bpekata.app.results import Cancelled
from bpekata.app.sessions import Sessions
from bpekata.errors import GraderError, InputError
from bpekata.text import printable
from bpekata.web.markup import sentence, templates

Fields = TypeVar("Fields", bound=msgspec.Struct)


class NoFields(msgspec.Struct):
    pass


class Pad:
    """What the routes share. Every address in a link starts with `root`."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.sessions = Sessions()
        self.quiz = OpenQuiz(self.sessions.without_job())
        self.bench = BackgroundBench(self.sessions)

    def render(self, template: str, status: int = 200, /, **values: object) -> Response:
        """Return a page, or parts of one. A part replaces the element that has its id."""
        shared = {"root": self.root, "workspace": self.sessions.identity}
        html = templates.get_template(template).render(values | shared)
        with suppress(IndexError):
            html += templates.get_template("warning.html").render(text=self.sessions.warnings.pop())
        return Response(html.encode(errors="backslashreplace"), status, media_type="text/html")

    def close(self) -> None:
        self.sessions.close()


def go_to(path: str) -> Response:
    """Make the page that sent a request open another."""
    return Response(headers={"Pad-Location": path})


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


def get(path: str, handler: Callable[[Pad, Fields], Response]) -> Route:
    return _route("GET", path, handler)


def post(path: str, handler: Callable[[Pad, Fields], Response]) -> Route:
    return _route("POST", path, handler)


def not_found(request: Request, error: Exception) -> Response:
    return _error(request, "there is no such page", 404)


def _route(method: str, path: str, handler: Callable[[Pad, Fields], Response]) -> Route:
    """The handler's `fields` are filled from the path, and from the JSON that was posted."""
    fields_type = get_type_hints(handler)["fields"]

    async def endpoint(request: Request) -> Response:
        try:
            posted = msgspec.json.decode(await request.body() or b"{}", type=dict[str, Any])
            fields = msgspec.convert(posted | request.path_params, fields_type, strict=False)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            return _error(request, _about_a_field(error), 400)
        try:
            return await run_in_threadpool(handler, request.app.state.pad, fields)
        except Cancelled:
            return Response(status_code=204)
        except InputError as error:
            return _error(request, str(error), 400)
        except GraderError as error:
            cause = f"the grader itself failed; your code was not graded: {error}"
            return _error(request, cause, 500)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            return _error(request, cause, 500)
        except Exception as error:
            traceback.print_exc()
            cause = f"the pad itself failed, and its terminal shows where: {error!r}"
            return _error(request, cause, 500)

    return Route(path, endpoint, methods=[method])


def _about_a_field(error: Exception) -> str:
    """Say what is wrong with a request, in the words of its form if a person may have typed it."""
    if found := re.match(r"Expected `(int|float).* at `\$\.(\w+)`", str(error)):
        return f"the {found[2]} must be a {'whole ' * (found[1] == 'int')}number"
    return f"the request cannot be used: {error}"


def _error(request: Request, cause: str, status: int) -> Response:
    """Return a page to a browser that is opening one, and else just the sentence."""
    words = printable(sentence(cause).rstrip(".") + ".")
    if "text/html" in request.headers.get("accept", ""):
        pad: Pad = request.app.state.pad
        return pad.render("error.html", status, words=words)
    return Response(words, status, media_type="text/plain")
