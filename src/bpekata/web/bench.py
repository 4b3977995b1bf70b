"""The bench, with its curves drawn as they are measured."""

import msgspec
from starlette.responses import Response

from bpekata.app.bench.findings import conclusions, fit_warnings
from bpekata.app.bench.results import PROJECTED_CHARS, PROJECTIONS_ASSUME, THRESHOLD_NOTE
from bpekata.app.bench.running import MAX_SECONDS
from bpekata.web.chart import chart
from bpekata.web.routing import NoFields, Pad, get, post


class Settings(msgspec.Struct):
    file: str = ""
    seconds: int | None = None


def page(pad: Pad, fields: NoFields) -> Response:
    return _render(pad, "bench.html")


def state(pad: Pad, fields: NoFields) -> Response:
    return _render(pad, "bench_parts.html")


def start(pad: Pad, fields: Settings) -> Response:
    pad.bench.start(fields.file.strip(), fields.seconds)
    return state(pad, NoFields())


def stop(pad: Pad, fields: NoFields) -> Response:
    pad.bench.stop()
    return state(pad, fields)


def _render(pad: Pad, template: str) -> Response:
    now = pad.bench.state
    return pad.render(
        template,
        now=now,
        results=now.results,
        progress=pad.bench.progress,
        chart=chart(now.results),
        fit_warnings=list(fit_warnings(now.results, "Give it more seconds.")),
        conclusions=list(conclusions(now.results)),
        projected_chars=PROJECTED_CHARS,
        assumptions=f"{PROJECTIONS_ASSUME} {THRESHOLD_NOTE}",
        most_seconds=MAX_SECONDS,
    )


routes = [
    get("/bench", page),
    post("/bench/state", state),
    post("/bench/start", start),
    post("/bench/stop", stop),
]
