"""The quiz."""

import msgspec
from starlette.responses import Response

from bpekata.app.open_quiz import Action
from bpekata.web.routing import NoFields, Pad, get, post


class Turn(msgspec.Struct):
    on: str  # the name of the state that the page showed
    action: Action
    text: str = ""
    points: str = "none"


def page(pad: Pad, fields: NoFields) -> Response:
    return pad.render("quiz.html", quiz=pad.quiz.state(pad.sessions.without_job()))


def card(pad: Pad, fields: NoFields) -> Response:
    return pad.render("quiz_card.html", quiz=pad.quiz.state(pad.sessions.without_job()))


def take_turn(pad: Pad, fields: Turn) -> Response:
    session = pad.sessions.without_job()
    state = pad.quiz.act(session, fields.on, fields.action, fields.text, fields.points)
    return pad.render("quiz_card.html", quiz=state)


routes = [get("/quiz", page), post("/quiz", take_turn), post("/quiz/card", card)]
