"""The command `today`."""

from collections.abc import Iterator

import click
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from bpekata.app import plans, practice
from bpekata.app.today import Today, with_open_mock
from bpekata.invocation import command, today_command
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.output import show_all, show_json
from bpekata.text import plural


@click.command()
@click.option("--in", "when", metavar="DAYS", help="The days to your interview, or its date.")
@click.option("--told", metavar="KIND", help=f"What to expect: {', '.join(plans.plans())}.")
@json_option
def today(when: str | None, told: str | None, as_json: bool) -> None:
    """See what to do now. Both options are remembered."""
    plans.remember_goal(session(), when, told)
    plan = with_open_mock(session(), practice.check_all(session(), saved=(), retime=False).plan)
    if as_json:
        keys = ("what", "why", "minutes", "command", "done")
        show_json(
            {
                "told": plan.goal.told,
                "interview": plan.goal.interview and str(plan.goal.interview),
                "days_left": plan.days_left,
                "matters_most": plan.lesson or None,
                "steps": [{key: vars(step)[key] for key in keys} for step in plan.steps],
            }
        )
    else:
        show_all(_screen(plan))


def _screen(plan: Today) -> Iterator[RenderableType]:
    left = sum(step.minutes for step in plan.steps if not step.done)
    yield Text(f"{plan.heading}." + f" About {left} minutes to go." * bool(left), "bold")
    if plan.lesson:
        yield f"From your last debrief: {plan.lesson}"
    lines: list[RenderableType] = []
    for step in plan.steps:
        if step.done:
            lines.append(Text(f"✓ {step.what}", "green"))
            continue
        sign, style = ("→", "bold") if step is plan.next_step else ("·", "")
        lines.append(Text(f"{sign} {step.what} ({step.minutes} min)", style))
        lines.append(Padding(Text(step.why, "dim"), (0, 0, 0, 4), expand=False))
        lines.append(Text(f"    {step.command}", "cyan"))
    if lines:
        yield Group(*lines)
    if plan.next_step and plan.next_step.kata:
        yield f"To grade what you write: {command('check')}"
    elif plan.steps and not plan.next_step:
        yield "That is all for today."
    if plan.left_out:
        yield Text(f"To fit the time, the plan leaves out {plural(plan.left_out, 'step')}.", "dim")
    if plan.goal.interview is None or plan.is_over:
        yield f"To plan for your own interview: {today_command()}"
        yield Text(f"The kinds are: {', '.join(plans.plans())}.", "dim")
