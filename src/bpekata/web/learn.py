"""Step through training on any text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import msgspec
from starlette.responses import Response

from bpekata.app import model_tokens
from bpekata.app.results import Pair
from bpekata.app.walkthrough import HOUSE_RULES, MAX_TEXT_CHARS, RULES, Walkthrough, walk_through
from bpekata.errors import InputError
from bpekata.notation import TIE_WINNERS
from bpekata.web.routing import NoFields, Pad, get, post


class Controls(msgspec.Struct):
    text: str = ""
    threshold: int = 2
    words: bool = False
    rules: str = ""  # TOPIC=VALUE, with spaces between
    step: int = 0  # how many merges have been made
    to_difference: bool = False  # whether to go to the first round that the rules change
    guessing: bool = False
    guess: int | None = None  # which of the latest round's leaders was guessed; 0 is the winner
    view: Literal["next", "sample", "tree", "heap", "model"] = "next"
    sample: str = ""
    word: str = ""
    model: str = model_tokens.BUILT_IN


def page(pad: Pad, fields: NoFields) -> Response:
    models = model_tokens.models(pad.sessions.without_job())
    return pad.render("learn.html", rules=RULES, longest=MAX_TEXT_CHARS, models=models)


def stage(pad: Pad, fields: Controls) -> Response:
    walk = walk_through(fields.text, fields.threshold, fields.words, tuple(fields.rules.split()))
    house = walk_through(fields.text, fields.threshold, fields.words, HOUSE_RULES)
    differs_at = walk.first_difference(house)
    step = differs_at if fields.to_difference and differs_at else fields.step
    step = min(max(step, 0), len(walk.choices))
    upcoming = walk.choices[step] if step < len(walk.choices) else None
    marked = upcoming.pair if upcoming and not fields.guessing else None
    try:
        shown, problem = _view(pad, fields, walk, step), None
    except (InputError, OSError) as error:  # The stepping goes on, whatever is wrong with a view.
        shown, problem = None, str(error)
    return pad.render(
        "learn_parts.html",
        controls=fields,
        tie_winners=TIE_WINNERS,
        walk=walk,
        house=None if walk.trace.rules == house.trace.rules else house,
        differs_at=differs_at,
        step=step,
        stage=walk.stages[step],
        latest=walk.choices[step - 1] if step else None,
        upcoming=upcoming,
        chunks=[(_marking(tokens, marked), weight) for tokens, weight in walk.stages[step].chunks],
        rounds={left + right: number for number, (left, right) in enumerate(walk.trace.merges, 1)},
        shown=shown,
        problem=problem,
    )


def _view(pad: Pad, fields: Controls, walk: Walkthrough, step: int) -> object:
    """Return what the chosen view shows, beyond the stage itself."""
    match fields.view:
        case "sample":
            return walk.encode(fields.sample, step)
        case "tree" if fields.word.strip():
            return walk.trace.trees(fields.word, step)
        case "model":
            return model_tokens.tokenize(pad.sessions.without_job(), fields.model, fields.text)
    return None


def _marking(tokens: Sequence[str], pair: Pair | None) -> list[tuple[str, bool]]:
    """Return each token, and whether it is a half of `pair`."""
    starts = {index for index, found in enumerate(pairwise(tokens)) if found == pair}
    return [(token, index in starts or index - 1 in starts) for index, token in enumerate(tokens)]


routes = [get("/learn", page), post("/learn", stage)]
