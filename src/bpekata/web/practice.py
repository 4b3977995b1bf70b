"""The board, and the page of one kata."""

import msgspec
from starlette.responses import Response

from bpekata.app import answers, lessons, locating, plans, practice, running, today
from bpekata.app.editing import within_workspace
from bpekata.app.results import Kata
from bpekata.web.routing import NoFields, Pad, get, post


class KataName(msgspec.Struct):
    name: str


class Check(KataName):
    deliberate: bool = False  # False for the save that follows a pause in typing
    tab: str = ""  # A newer check from the same tab cancels the one that is running.


class OwnCall(KataName):
    call: str = ""


class Restore(KataName):
    attempt: int


class NewGoal(msgspec.Struct):
    told: str
    days: str | None = None


def board_page(pad: Pad, fields: NoFields) -> Response:
    return pad.render("board.html")


def board(pad: Pad, fields: NoFields) -> Response:
    with pad.sessions.job() as session:
        plans.remember_goal(session)
        result = practice.check_all_without_recording(session)
        plan = today.with_open_mock(session, result.plan)
        return pad.render("board_parts.html", result=result, plan=plan, plans=plans.plans())


def set_goal(pad: Pad, fields: NewGoal) -> Response:
    plans.remember_goal(pad.sessions.without_job(), fields.days, fields.told)
    return board(pad, NoFields())


def kata_page(pad: Pad, fields: KataName) -> Response:
    task = lessons.task(pad.sessions.without_job(), fields.name)
    before, after = lessons.neighbours(task.kata)
    return pad.render("kata.html", kata=task.kata, stub=task.stub, before=before, after=after)


def check(pad: Pad, fields: Check) -> Response:
    kata = _kata(pad, fields)
    with pad.sessions.job(f"kata/{kata.number}/{fields.tab}") as session:
        verdict = practice.check_saved(session, kata.id, fields.deliberate)
        has_passed = verdict.state == "passed"
        return pad.render(
            "verdict.html",
            verdict=verdict,
            explanation=lessons.explanation(verdict) if has_passed else None,
            after=practice.planned_after(session, kata) if has_passed else None,
            attempts=answers.kept_attempts(session, kata.id),
        )


def run(pad: Pad, fields: OwnCall, with_steps: bool = False) -> Response:
    kata = _kata(pad, fields)
    with pad.sessions.job(f"run/{kata.number}") as session:
        result = running.run_kata(session, kata.id, fields.call, with_steps)
    return pad.render("kata_run.html", run=result)


def step(pad: Pad, fields: OwnCall) -> Response:
    return run(pad, fields, with_steps=True)


def hint(pad: Pad, fields: KataName) -> Response:
    kata = _kata(pad, fields)
    with pad.sessions.job(f"help/{kata.number}") as session:
        hints = lessons.next_hints(session, practice.check_saved(session, kata.id, True))
    return pad.render("hints.html", hints=hints)


def locate(pad: Pad, fields: KataName) -> Response:
    kata = _kata(pad, fields)
    with pad.sessions.job(f"help/{kata.number}") as session:
        verdict, found = locating.locate(session, kata.id, None)
    return pad.render("location.html", found=found, diff=locating.diff(verdict, found))


def reveal(pad: Pad, fields: KataName) -> Response:
    """Show the reference before a pass. The page has asked whether that is wanted."""
    with pad.sessions.job() as session:
        explanation = lessons.explain(session, _kata(pad, fields).id, confirm=lambda _: True)
    return pad.render("revealed.html", explanation=explanation)


def reset(pad: Pad, fields: KataName) -> Response:
    kept = answers.reset(pad.sessions.without_job(), _kata(pad, fields).id).kept
    return pad.render("replaced.html", done="The kata is a fresh stub.", kept=kept)


def restore(pad: Pad, fields: Restore) -> Response:
    kept = answers.restore(pad.sessions.without_job(), _kata(pad, fields).id, fields.attempt).kept
    return pad.render("replaced.html", done=f"Attempt {fields.attempt} is back.", kept=kept)


def _kata(pad: Pad, fields: KataName) -> Kata:
    session = pad.sessions.without_job()
    kata = lessons.task(session, fields.name).kata
    within_workspace(session, session.workspace.file(kata))
    return kata


routes = [
    get("/", board_page),
    post("/board", board),
    post("/goal", set_goal),
    get("/kata/{name}", kata_page),
    *(post(f"/kata/{{name}}/{each.__name__}", each) for each in (hint, locate, reveal, reset)),
    post("/kata/{name}/check", check),
    post("/kata/{name}/run", run),
    post("/kata/{name}/step", step),
    post("/kata/{name}/restore", restore),
]
