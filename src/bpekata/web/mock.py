"""A mock interview, from its start to its debrief and playback."""

import threading

import msgspec
from starlette.responses import Response

from bpekata.app.interview import finishing, hints, steps, talking
from bpekata.app.interview.mock import Mock, all_rounds, find_open, start
from bpekata.app.interview.playback import Playback, past_mocks
from bpekata.app.interview.timeline import conversation
from bpekata.app.session import Session
from bpekata.errors import InputError
from bpekata.web.routing import NoFields, Pad, get, go_to, post

_SECOND_PRESS = 3  # seconds within which the same start is taken for a repeat
_starting = threading.Lock()


class NewMock(msgspec.Struct):
    round: str
    minutes: float | None = None
    seed: int | None = None
    house: bool = False
    blind: bool = False


class MockName(msgspec.Struct):
    name: str


class OnQuestion(MockName):
    question: str | None = None  # the one that the page showed


class Speech(OnQuestion):
    text: str = ""


class Ticks(OnQuestion):
    points: str = "none"


class Input(MockName):
    text: str = ""
    threshold: int | None = None


class Position(MockName):
    step: int


def page(pad: Pad, fields: NoFields) -> Response:
    session = pad.sessions.without_job()
    if mock := find_open(session):
        return _render(pad, "mock.html", mock)
    return pad.render("mock_start.html", rounds=all_rounds(), past=past_mocks(session))


def begin(pad: Pad, fields: NewMock) -> Response:
    if fields.round not in (each.name for each in all_rounds()):
        raise InputError(f"there is no round named {fields.round!r}")
    with _starting:
        if (mock := find_open(session := pad.sessions.without_job())) is None:
            start(session, **msgspec.structs.asdict(fields))
        elif mock.record.terms.round != fields.round or mock.record.elapsed > _SECOND_PRESS:
            cause = f"your {mock.record.terms.round} mock is still open, so no other was started"
            raise InputError(f"{cause}. Choose Mock, above, to go on with it or to finish it")
    return go_to("/mock")


def state(pad: Pad, fields: MockName) -> Response:
    """Return the clock and the conversation, which a terminal or another tab may have changed."""
    mock = find_open(pad.sessions.without_job())
    if mock is None or mock.record.terms.name != fields.name:
        return go_to(f"/mock/{fields.name}")
    return _render(pad, "mock_parts.html", mock, warning=steps.time_warning(mock))


def ask(pad: Pad, fields: Speech) -> Response:
    talking.ask(_open(pad.sessions.without_job(), fields), fields.text)
    return state(pad, fields)


def answer(pad: Pad, fields: Speech) -> Response:
    talking.answer(_open(pad.sessions.without_job(), fields), fields.text, fields.question)
    return state(pad, fields)


def skip(pad: Pad, fields: OnQuestion) -> Response:
    talking.skip(_open(pad.sessions.without_job(), fields), fields.question)
    return state(pad, fields)


def tick(pad: Pad, fields: Ticks) -> Response:
    talking.tick(_open(pad.sessions.without_job(), fields), [fields.points], fields.question)
    return state(pad, fields)


def hint(pad: Pad, fields: MockName) -> Response:
    with pad.sessions.job() as session:
        mock = _open(session, fields)
        text = hints.hint(mock)
    # A remark such as "that was my last hint" is not recorded, so the conversation lacks it.
    is_recorded = text == conversation(mock.story)[-1].text
    return _render(pad, "mock_parts.html", mock, warning=None if is_recorded else text)


def run(pad: Pad, fields: MockName) -> Response:
    with pad.sessions.job() as session:
        mock = _open(session, fields)
        return pad.render("mock_run.html", run=steps.run(mock), path=mock.record.file)


def run_on(pad: Pad, fields: Input) -> Response:
    with pad.sessions.job() as session:
        mock = _open(session, fields)
        result = steps.run_on(mock, fields.text, fields.threshold)
    return pad.render("mock_run.html", run=result, path=mock.record.file)


def step(pad: Pad, fields: Input) -> Response:
    with pad.sessions.job() as session:
        result = steps.step_through(_open(session, fields), fields.text, fields.threshold)
    return pad.render("code_run.html", run=result)


def submit(pad: Pad, fields: MockName) -> Response:
    with pad.sessions.job() as session:
        mock = _open(session, fields)
        submission = steps.submit(mock)
    return _render(pad, "mock_submission.html", mock, submission=submission)


def finish(pad: Pad, fields: MockName) -> Response:
    with pad.sessions.job() as session:
        finishing.finish(_open(session, fields))
    return go_to(f"/mock/{fields.name}")


def debrief(pad: Pad, fields: MockName) -> Response:
    playback = Playback(pad.sessions.without_job(), fields.name)
    last = len(playback.times) - 1
    return pad.render(
        "debrief.html", name=fields.name, playback=playback, last=last, frame=playback.frame(0)
    )


def frame(pad: Pad, fields: Position) -> Response:
    playback = Playback(pad.sessions.without_job(), fields.name)
    return pad.render("frame.html", frame=playback.frame(fields.step))


def _open(session: Session, fields: MockName) -> Mock:
    mock = find_open(session)
    if mock is None or mock.record.terms.name != fields.name:
        raise InputError("this mock has been finished. Reload the page to see what is open now")
    return mock


def _render(
    pad: Pad, template: str, mock: Mock, warning: str | None = None, **values: object
) -> Response:
    name, now, lines = mock.record.terms.name, mock.status(), conversation(mock.story)
    if now.question and lines[-1].text == now.question.text:
        lines.pop()  # The page shows it as waiting, just below.
    return pad.render(template, name=name, now=now, lines=lines, warning=warning, **values)


routes = [
    get("/mock", page),
    post("/mock", begin),
    get("/mock/{name}", debrief),
    post("/mock/{name}/state", state),
    post("/mock/{name}/ask", ask),
    post("/mock/{name}/answer", answer),
    post("/mock/{name}/skip", skip),
    post("/mock/{name}/tick", tick),
    post("/mock/{name}/hint", hint),
    post("/mock/{name}/run", run),
    post("/mock/{name}/run-on", run_on),
    post("/mock/{name}/step", step),
    post("/mock/{name}/submit", submit),
    post("/mock/{name}/finish", finish),
    post("/mock/{name}/frame", frame),
]
