"""What the editor calls to read and save its file, and the page of that file's versions."""

from dataclasses import asdict
from typing import Annotated
from urllib.parse import quote

import msgspec
from starlette.responses import Response

from bpekata.app import editing, versions
from bpekata.app.interview.mock import find_open
from bpekata.app.results import Stamp
from bpekata.app.session import Session
from bpekata.web.routing import Pad, as_json, get, go_to, post


class FileName(msgspec.Struct):
    kind: str
    name: str


class Draft(FileName):
    text: str


class Edit(Draft):
    base: str
    mode: editing.Mode = "edit"
    tab: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""
    edits: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0


class VersionNumber(FileName):
    number: int


def read(pad: Pad, fields: FileName) -> Response:
    document = editing.read(pad.sessions.without_job(), fields.kind, fields.name)
    progress = pad.sessions.progress(f"{fields.kind}/{fields.name}/")
    return as_json({**asdict(document), "progress": progress})


def save(pad: Pad, fields: Edit) -> Response:
    session = pad.sessions.without_job()
    stamp = Stamp(fields.tab, fields.edits)
    saved = editing.save(
        session, fields.kind, fields.name, fields.text, fields.base, fields.mode, stamp
    )
    _after_writing(pad, session, fields)
    return as_json(saved)


def keep_draft(pad: Pad, fields: Draft) -> Response:
    editing.keep_draft(pad.sessions.without_job(), fields.kind, fields.name, fields.text)
    return Response()


def versions_page(pad: Pad, fields: FileName) -> Response:
    path = editing.store_of(pad.sessions.without_job(), fields.kind, fields.name).path
    return pad.render("versions.html", kind=fields.kind, name=fields.name, path=path)


def list_versions(pad: Pad, fields: FileName) -> Response:
    found = versions.newest_first(pad.sessions.without_job(), fields.kind, fields.name)
    return pad.render("version_list.html", versions=found)


def show_version(pad: Pad, fields: VersionNumber) -> Response:
    shown = versions.show(pad.sessions.without_job(), fields.kind, fields.name, fields.number)
    return pad.render("version.html", shown=shown)


def bring_back(pad: Pad, fields: VersionNumber) -> Response:
    session = pad.sessions.without_job()
    versions.bring_back(session, fields.kind, fields.name, fields.number)
    _after_writing(pad, session, fields)
    if fields.kind == "kata":
        return go_to(f"/kata/{quote(fields.name)}")
    mock = find_open(session)
    if mock and mock.record.terms.name == fields.name:
        return go_to("/mock")
    return pad.render("warning.html", text=f"Version {fields.number} was written to the file.")


def _after_writing(pad: Pad, session: Session, fields: FileName) -> None:
    if fields.kind == "mock":
        find_open(session)  # This notes the save, for the deadline and the playback.
    else:
        pad.sessions.cancel(f"help/{fields.name}")  # It would point at a line of the old code.


routes = [
    get("/file/{kind}/{name}", read),
    post("/file/{kind}/{name}", save),
    post("/file/{kind}/{name}/draft", keep_draft),
    get("/versions/{kind}/{name}", versions_page),
    post("/versions/{kind}/{name}/list", list_versions),
    post("/versions/{kind}/{name}/show", show_version),
    post("/versions/{kind}/{name}/bring-back", bring_back),
]
