"""The `mock` command, with a subcommand for each of its steps."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import click
from rich.console import RenderableType
from rich.text import Text

from bpekata.app.interview import finishing, hints, steps, talking
from bpekata.app.interview import kit as kits
from bpekata.app.interview import mock as mocks
from bpekata.app.interview.mock import Mock, Status
from bpekata.app.interview.talking import Marked
from bpekata.errors import InputError
from bpekata.invocation import program, short_path
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.commands.run import show_run
from bpekata.terminal.json_output import failure_json, own_tests_json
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
blind_option = click.option("--blind", is_flag=True, help="Hide test results until the end.")
minutes_option = click.option("--minutes", type=float, help="Set your own time limit.")
question_option = click.option(
    "--question", "meant_for", help="Refuse this step unless that question is the one that waits."
)
words_argument = click.argument("text", nargs=-1, required=True)
TAKES_WORDS = {"ignore_unknown_options": True}  # A question may hold a word such as -1.
_STATES = {True: "passed", False: "failing", None: "submitted"}


@click.group(invoke_without_command=True)
@round_option
@minutes_option
@seed_option
@house_option
@blind_option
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
    now = opened.status()  # Its prompt ends with the task, which need not be said twice.
    _say(opened, [*screens.opening(now), *screens.what_next(replace(now, task=""), "")])
    converse(session(), mock, context)


@mock.command()
@round_option
@minutes_option
@seed_option
@house_option
@blind_option
@json_option
def start(as_json: bool, **terms: Any) -> None:
    """Pick an interviewer at random, create your file and start the clock."""
    now = mocks.start(session(), **terms).status()
    if as_json:
        keys = ("round", "minutes", "seed", "prompt", "blind", "model_notice")
        show_json(
            {"file": str(now.file), **{key: vars(now)[key] for key in keys}, **_waiting_json(now)}
        )
    else:
        then = f"Next: {program()} mock ask | hint | run | submit | answer | finish"
        waiting = screens.what_next(replace(now, task=""), f"{program()} mock ")
        show_all([*screens.opening(now), Text(then, "cyan"), *waiting])


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@json_option
def ask(text: tuple[str, ...], as_json: bool) -> None:
    """Ask a question, check an assumption or state your plan, in your own words."""
    opened = mocks.require_open(session())
    reply = talking.ask(opened, " ".join(text))
    if as_json:
        keys = ("topic", "value", "answer", "topics", "agrees", "plan")
        example = reply.example and asdict(reply.example)
        show_json({**{key: getattr(reply, key) for key in keys}, "example": example})
    else:
        _say(opened, [screens.speech(reply.answer)])


@mock.command()
@json_option
def hint(as_json: bool) -> None:
    """Get a hint. The debrief counts them."""
    opened = mocks.require_open(session())
    words = hints.hint(opened)
    if as_json:
        show_json({"hint": words})
    else:
        _say(opened, [markdown(words)])


@mock.command(context_settings=TAKES_WORDS)
@click.argument("text", required=False)
@click.argument("threshold", type=int, required=False)
@click.option(
    "--steps", "with_steps", is_flag=True, help="Show each line that TEXT, or a call, runs."
)
@json_option
def run(text: str | None, threshold: int | None, with_steps: bool, as_json: bool) -> int:
    """Run your file, its tests and the example; or try TEXT, with a THRESHOLD or vocab size."""
    opened = mocks.require_open(session())
    if with_steps:
        return show_run(steps.step_through(opened, text or "", threshold), as_json)
    result = steps.run(opened) if text is None else steps.run_on(opened, text, threshold)
    if as_json:
        show_json(
            {
                "passed": result.passed,
                "examples": [each._asdict() for each in result.example.calls],
                "failure": failure_json(result.example.failure),
                "output": result.output,
                "tests": own_tests_json(result.own.tests),
            }
        )
    else:
        _say(opened, screens.run(result))
    return int(not result.passed)


@mock.command()
@json_option
def submit(as_json: bool) -> int:
    """Try your file on the hidden tests."""
    opened = mocks.require_open(session())
    result = steps.submit(opened)
    if as_json:
        show_json(
            {
                "parts": [
                    {"name": name, "state": _STATES[ok]} for name, ok in result.parts.items()
                ],
                "passed": result.passed,
                "overtime": result.overtime,
                "failure": failure_json(result.failure),
                **_waiting_json(opened.status()),
            }
        )
    else:
        _say(opened, screens.submission(result), then_ask=True)
    return int(bool(result.failure))


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@question_option
@json_option
def answer(text: tuple[str, ...], meant_for: str | None, as_json: bool) -> None:
    """Answer the question that you were asked, in your own words."""
    opened = mocks.require_open(session())
    _show_marked(opened, talking.answer(opened, " ".join(text), meant_for), as_json)


@mock.command()
@words_argument
@question_option
@json_option
def tick(text: tuple[str, ...], meant_for: str | None, as_json: bool) -> None:
    """Tick the key points that your last answer made: their numbers, all or none."""
    opened = mocks.require_open(session())
    _show_marked(opened, talking.tick(opened, text, meant_for), as_json)


@mock.command()
@question_option
@json_option
def skip(meant_for: str | None, as_json: bool) -> None:
    """Skip the question that you were asked."""
    opened = mocks.require_open(session())
    _show_marked(opened, talking.skip(opened, meant_for), as_json)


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
                "passed_parts": [p for p, state in now.parts.items() if state == "passed"],
                "failure": failure_json(now.failure),
                **_waiting_json(now),
            }
        )
    else:
        _say(opened, screens.status(now), then_ask=True)


@mock.command()
@json_option
def finish(as_json: bool) -> None:
    """End the interview, and read the debrief."""
    finished = finishing.finish(mocks.require_open(session()))
    debrief = finished.debrief
    if as_json:
        show_json(
            {
                "reading": finished.reading,
                "matters_most": finished.matters_most,
                "remarks": debrief.remarks,
                "rules": debrief.interviewer.values,
                "asked": debrief.asked,
                "missed": debrief.missed,
                "passed": debrief.passed,
                "mistakes": debrief.mistakes,
                "rubric": {name: score.met for name, score in finished.rubric.items()},
                "evidence": {name: score.evidence for name, score in finished.rubric.items()},
                "own_tests": {**asdict(debrief.own_tests), "wrong": list(debrief.own_tests.wrong)},
                "change": debrief.change
                and {"name": debrief.change.name, "passed": not debrief.change_failure},
                "practise": [
                    {"what": each.what, "why": each.why, "kata": each.kata and each.kata.id}
                    for each in finished.advice
                ],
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
@click.option("--assistant", is_flag=True, help="Print a prompt for a chat assistant instead.")
@json_option
def kit(as_json: bool, **terms: Any) -> None:
    """Print one page with which a friend can be the interviewer."""
    made = kits.kit(**terms)
    if as_json:
        show_json({"seed": made.seed, "rules": made.rules, "kit": made.page})
    elif console().is_terminal and not terms["assistant"]:
        show(markdown(made.page))
    else:
        click.echo(made.page, nl=False)


def _say(opened: Mock, screen: Iterable[RenderableType], then_ask: bool = False) -> None:
    if warning := steps.time_warning(opened):
        warn(warning)
    prefix = "" if "at_prompt" in click.get_current_context().meta else f"{program()} mock "
    show_all([*screen, *(screens.what_next(opened.status(), prefix) if then_ask else [])])


def _show_marked(opened: Mock, marked: Marked, as_json: bool) -> None:
    if as_json:
        show_json({**vars(marked), **_waiting_json(opened.status())})
    else:
        _say(opened, [markdown(marked.reply)], then_ask=True)


def _waiting_json(status: Status) -> dict[str, object]:
    question, change = status.question, status.change
    keys = ("name", "text", "choices")
    return {
        "question": question and {key: vars(question)[key] for key in keys},
        "task": status.task or None,
        "prompt": status.prompt,
        "key_points": status.to_tick and status.to_tick.points,
        "proposed_ticks": status.quotes,
        "change": change and {"name": change.name, "text": change.text},
    }
