"""The quiz. The page carries the questions that were drawn, so the server remembers nothing."""

from typing import Literal

import msgspec
from starlette.responses import Response

from bpekata.app import quiz
from bpekata.errors import InputError
from bpekata.web.routing import NoFields, Pad, get, post


class Turn(msgspec.Struct):
    names: str  # of all the questions, with spaces between
    seed: int
    index: int
    good: int  # how many have gone well so far
    action: Literal["show", "reveal", "answer", "tick", "skip"]
    text: str = ""
    points: str = "none"
    heard: str = ""  # what was read back, if the page asked to confirm an answer
    said: str = ""  # the words in which that was heard


def page(pad: Pad, fields: NoFields) -> Response:
    cards = quiz.draw(pad.sessions.without_job())
    turn = Turn(" ".join(card.question.name for card in cards), cards[0].seed, 0, 0, "show")
    return pad.render(
        "quiz.html", turn=turn, total=len(cards), card=cards[0], is_good=None, taken=None
    )


def take_turn(pad: Pad, fields: Turn) -> Response:
    session, names = pad.sessions.without_job(), fields.names.split()
    if not 0 <= fields.index < len(names):
        raise InputError("this quiz has no such question")
    [card] = quiz.draw(session, seed=fields.seed, names=[names[fields.index]])
    is_good = taken = None
    match fields.action:
        case "answer":
            result = quiz.answer(session, card, fields.text, fields.heard)
            is_good, taken = (result, None) if isinstance(result, bool) else (None, result)
        case "tick" if card.question.points:
            is_good = quiz.tick(session, card, [fields.points])
        case "skip":
            is_good = quiz.skip(session, card)
    shown = {"card": card, "is_good": is_good, "taken": taken}
    return pad.render("quiz_card.html", turn=fields, total=len(names), **shown)


routes = [get("/quiz", page), post("/quiz", take_turn)]
