"""mock, and each of its steps as a command of its own."""

from collections.abc import Iterable
from typing import Any

import click
from rich.console import RenderableType
from rich.text import Text

from bpekata.app.interview import finishing, steps
from bpekata.app.interview import kit as kits
from bpekata.app.interview import mock as mocks
from bpekata.app.interview.mock import Mock, Status
from bpekata.errors import InputError
from bpekata.invocation import program, short_path
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.json_output import failure_json
from bpekata.terminal.output import console, show, show_all, show_json, warn
from bpekata.terminal.screens import mock as screens
from bpekata.terminal.screens.lessons import markdown

round_option = click.option(
    "--round",
    type=click.Choice(mocks.ROUND_NAMES),
    help=f"The kind of interview.  [default: {mocks.ROUND_NAMES[0]}]",
)
seed_option = click.option("--seed", type=int, help="The same seed gives the same interviewer.")
house_option = click.option("--house", is_flag=True, help="Use the katas' own rules.")
minutes_option = click.option("--minutes", type=float, help="Instead of the round's usual time.")
words_argument = click.argument("text", nargs=-1, required=True)
TAKES_WORDS = {"ignore_unknown_options": True}  # A question may hold a word such as -1.


@click.group(invoke_without_command=True)
@round_option
@minutes_option
@seed_option
@house_option
@click.pass_context
def mock(context: click.Context, /, **terms: Any) -> None:
    """Sit a timed mock interview: all of it here, or one step at a time."""
    has_terms = any(value is not None and value is not False for value in terms.values())
    if context.invoked_subcommand:
        if has_terms:
            raise InputError(f"options go after the step: mock {context.invoked_subcommand} …")
        return
    from bpekata.terminal.commands.mock_prompt import converse

    context.meta["at_prompt"] = True
    opened = (None if has_terms else mocks.find_open(session())) or mocks.start(session(), **terms)
    _say(opened, screens.opening(opened.status()), then_ask=True)
    converse(session(), mock, context)


@mock.command()
@round_option
@minutes_option
@seed_option
@house_option
@json_option
def start(as_json: bool, **terms: Any) -> None:
    """Draw an interviewer, write your file and start the clock."""
    now = mocks.start(session(), **terms).status()
    if as_json:
        keys = ("round", "minutes", "seed", "prompt")
        show_json({"file": str(now.file), **{key: vars(now)[key] for key in keys}})
    else:
        then = (
            f"Next: {program()} mock ask | hint | run | submit | answer | finish\n"
            "Your file is read only when you take a step, so take one after your last save."
        )
        show(*screens.opening(now), Text(then, "cyan"))


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@json_option
def ask(text: tuple[str, ...], as_json: bool) -> None:
    """Ask a clarifying question, in your own words."""
    opened = mocks.require_open(session())
    reply = steps.ask(opened, " ".join(text))
    if as_json:
        show_json(vars(reply))
    else:
        _say(opened, [markdown(reply.answer)])


@mock.command()
@json_option
def hint(as_json: bool) -> None:
    """Get a hint. The debrief counts them."""
    opened = mocks.require_open(session())
    words = steps.hint(opened)
    if as_json:
        show_json({"hint": words})
    else:
        _say(opened, [markdown(words)])


@mock.command()
@json_option
def run(as_json: bool) -> int:
    """Try your file on the example."""
    opened = mocks.require_open(session())
    result = steps.run(opened)
    if as_json:
        examples = [each._asdict() for each in result.calls]
        failure = failure_json(result.failure)
        show_json({"passed": result.passed, "examples": examples, "failure": failure})
    else:
        _say(opened, screens.example_run(result))
    return int(not result.passed)


@mock.command()
@json_option
def submit(as_json: bool) -> int:
    """Try your file on the hidden tests."""
    opened = mocks.require_open(session())
    result = steps.submit(opened)
    if as_json:
        states = {name: "passed" if ok else "failing" for name, ok in result.parts.items()}
        show_json(
            {
                "parts": [{"name": name, "state": state} for name, state in states.items()],
                "passed": not result.failure,
                "overtime": result.overtime,
                "failure": failure_json(result.failure),
                "question": _question_json(opened.status()),
            }
        )
    else:
        _say(opened, screens.submission(result), then_ask=True)
    return int(bool(result.failure))


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@json_option
def answer(text: tuple[str, ...], as_json: bool) -> None:
    """Answer the question that you were asked."""
    opened = mocks.require_open(session())
    reply = steps.answer(opened, " ".join(text))
    if as_json:
        show_json({"reply": reply, "question": _question_json(opened.status())})
    else:
        _say(opened, [markdown(reply)], then_ask=True)


@mock.command()
@json_option
def status(as_json: bool) -> None:
    """See the time left, and the parts that have passed."""
    opened = mocks.require_open(session())
    now = opened.status()
    if as_json:
        show_json(
            {
                "file": str(now.file),
                "seconds_left": max(round(now.seconds_left), 0),
                "overtime": now.seconds_left < 0,
                "passed_parts": sorted(p for p, state in now.parts.items() if state == "passed"),
                "question": _question_json(now),
            }
        )
    else:
        _say(opened, [screens.status(now)], then_ask=True)


@mock.command()
@json_option
def finish(as_json: bool) -> None:
    """End the interview, and read the debrief."""
    finished = finishing.finish(mocks.require_open(session()))
    debrief = finished.debrief
    if as_json:
        show_json(
            {
                "rules": debrief.interviewer.values,
                "asked": debrief.asked,
                "missed": debrief.missed,
                "passed": debrief.passed,
                "mistakes": debrief.mistakes,
                "report": str(finished.report),
            }
        )
    else:
        saved = Text(f"This is saved as {short_path(finished.report)}.", "cyan")
        show(markdown(finished.page), saved)


@mock.command()
@round_option
@seed_option
@house_option
@json_option
def kit(as_json: bool, **terms: Any) -> None:
    """Print one page with which a friend can be the interviewer."""
    made = kits.kit(**terms)
    if as_json:
        show_json({"seed": made.seed, "rules": made.rules, "kit": made.page})
    elif console().is_terminal:
        show(markdown(made.page))
    else:
        click.echo(made.page, nl=False)


def _say(opened: Mock, screen: Iterable[RenderableType], then_ask: bool = False) -> None:
    if warning := steps.time_warning(opened):
        warn(warning)
    prefix = "" if "at_prompt" in click.get_current_context().meta else f"{program()} mock "
    show_all([*screen, *(screens.what_next(opened.status(), prefix) if then_ask else [])])


def _question_json(status: Status) -> dict[str, object] | None:
    if question := status.question:
        return {"name": question.name, "text": question.text, "choices": question.choices}
    return None
