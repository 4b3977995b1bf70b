"""What the editor calls to read and save its file."""

from dataclasses import asdict

import msgspec
from starlette.responses import Response

from bpekata.app import editing
from bpekata.app.interview.mock import find_open
from bpekata.web.routing import Pad, as_json, get, post


class FileName(msgspec.Struct):
    kind: str
    name: str


class Edit(FileName):
    text: str
    base: str
    mode: editing.Mode = "edit"


def read(pad: Pad, fields: FileName) -> Response:
    document = editing.read(pad.sessions.without_job(), fields.kind, fields.name)
    progress = pad.sessions.progress(f"{fields.kind}/{fields.name}/")
    return as_json({**asdict(document), "progress": progress})


def save(pad: Pad, fields: Edit) -> Response:
    session = pad.sessions.without_job()
    saved = editing.save(session, **msgspec.structs.asdict(fields))
    if fields.kind == "mock":
        find_open(session)  # This notes the save, for the deadline and the playback.
    else:
        pad.sessions.cancel(f"help/{fields.name}")  # It would point at a line of the old code.
    return as_json(saved)


routes = [get("/file/{kind}/{name}", read), post("/file/{kind}/{name}", save)]
