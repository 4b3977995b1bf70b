"""The commands `review` and `stats`."""

import click

from bpekata.app import review as history
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.output import show_all, show_json
from bpekata.terminal.screens import review as screens


@click.command()
@json_option
def review(as_json: bool) -> None:
    """See which katas and questions to redo today."""
    plan = history.review(session())
    if as_json:
        rows = [{"id": r.kata.id, "due": str(r.due), "reason": r.reason} for r in plan.reviews]
        questions = [{**vars(each), "due": str(each.due)} for each in plan.questions]
        show_json(
            {
                "due": [each.kata.id for each in plan.due],
                "schedule": rows,
                "questions_due": [each.name for each in plan.due_questions],
                "questions": questions,
            }
        )
    else:
        show_all(screens.review(plan))


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """See your times, your mocks, and the mistakes that keep coming back."""
    found = history.stats(session())
    if not as_json:
        show_all(screens.stats(found))
        return
    rows = [
        {
            "id": each.kata.id,
            "budget_minutes": each.kata.minutes,
            "seconds_to_pass": each.seconds_to_pass,
            "hints": each.hints,
        }
        for each in found.katas
    ]
    past = [{**vars(each), "day": str(each.day)} for each in found.mocks]
    mocks = {"sat": len(found.mocks), "passed": found.mocks_passed, "history": past}
    show_json({"katas": rows, "mistakes": found.mistakes, "mocks": mocks})
