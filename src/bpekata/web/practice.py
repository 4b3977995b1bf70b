"""The board, and the page of one kata."""

from collections.abc import Callable

import msgspec
from starlette.responses import Response

from bpekata.app import answers, attempts, hints, lessons, locating, plans, practice, running, today
from bpekata.app.editing import within_workspace
from bpekata.app.results import Cancelled, Kata, Verdict
from bpekata.app.session import Session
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
        return pad.render(
            "verdict.html",
            after=practice.planned_after(session, kata) if verdict.state == "passed" else None,
            attempts=attempts.described(session, kata),
            **_help(session, verdict),
        )


def run(pad: Pad, fields: OwnCall, with_steps: bool = False) -> Response:
    kata = _kata(pad, fields)
    with pad.sessions.job(f"run/{kata.number}") as session:
        result = running.run_kata(session, kata.id, fields.call, with_steps)
    return pad.render("code_run.html", run=result)


def step(pad: Pad, fields: OwnCall) -> Response:
    return run(pad, fields, with_steps=True)


def hint(pad: Pad, fields: KataName) -> Response:
    def give(session: Session, verdict: Verdict) -> dict[str, object]:
        earlier = hints.hints_so_far(session, verdict)
        given = hints.next_hints(session, verdict)
        if len(given) == 1 and given[0] not in earlier:
            return _help(session, verdict, newest=given[0].key)
        return _help(session, verdict, remark="You have seen every hint.")

    return _helping(pad, fields, give)


def locate(pad: Pad, fields: KataName) -> Response:
    def give(session: Session, verdict: Verdict) -> dict[str, object]:
        verdict, found = locating.locate(session, verdict.kata.id, None)
        if not (verdict.failure and verdict.snapshot):
            return _help(session, verdict, remark=found.message)
        return _help(
            session, verdict, locating.Searched(verdict.snapshot.source, found).key("locate")
        )

    return _helping(pad, fields, give)


def reveal(pad: Pad, fields: KataName) -> Response:
    """Show the reference before a pass. The page has asked whether that is wanted."""

    def give(session: Session, verdict: Verdict) -> dict[str, object]:
        lessons.explain(session, verdict.kata.id, confirm=lambda _: True)
        return _help(session, verdict, newest="answer")

    return _helping(pad, fields, give)


def _helping(
    pad: Pad, fields: KataName, give: Callable[[Session, Verdict], dict[str, object]]
) -> Response:
    kata = _kata(pad, fields)
    try:
        with pad.sessions.job(f"help/{kata.number}") as session:
            verdict = practice.check_saved(session, kata.id, deliberate=True)
            return pad.render("hints.html", ends="search", **give(session, verdict))
    except Cancelled:
        why = "The search was stopped, because the code changed or another search began."
        return pad.render("warning.html", text=why, topic="search")


def _help(
    session: Session, verdict: Verdict, newest: str = "", remark: str = ""
) -> dict[str, object]:
    """Return what hints.html draws. `newest` is the key of the hint to scroll to."""
    is_revealed = lessons.is_revealed(session, verdict)
    return {
        "verdict": verdict,
        "hints": hints.hints_so_far(session, verdict),
        "explanation": lessons.explanation(verdict) if is_revealed else None,
        "newest": newest,
        "remark": remark,
    }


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
