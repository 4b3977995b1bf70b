"""mock, and each of its steps as a command of its own."""

import secrets
from collections.abc import Iterable

import click
from rich.console import RenderableType
from rich.text import Text

from bpekata.cli.common import history_of, json_option, print_json, print_paragraphs, warn
from bpekata.display import debrief as debrief_page
from bpekata.display import kit as kit_page
from bpekata.display import mock as screens
from bpekata.display.markdown import rendered
from bpekata.display.report import nearby
from bpekata.display.terminal import console, passing_status
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.mock import steps
from bpekata.mock.debrief import Debrief
from bpekata.mock.interviewer import Interviewer
from bpekata.mock.script import rounds
from bpekata.mock.sitting import Sitting
from bpekata.practice.history import MOCK
from bpekata.practice.workspace import Workspace

_LONGEST_MOCK = 24 * 60  # minutes

round_option = click.option(
    "--round", type=click.Choice(list(rounds())), help="The kind of interview.  [default: onsite]"
)
seed_option = click.option("--seed", type=int, help="The same seed gives the same interviewer.")
house_option = click.option("--house", is_flag=True, help="Use the katas' own rules.")
minutes_option = click.option("--minutes", type=float, help="Instead of the round's usual time.")
words_argument = click.argument("text", nargs=-1, required=True)
TAKES_WORDS = {"ignore_unknown_options": True}  # A question may well hold a -1.


@click.group(invoke_without_command=True)
@round_option
@minutes_option
@seed_option
@house_option
@click.pass_context
def mock(
    context: click.Context, round: str | None, minutes: float | None, seed: int | None, house: bool
) -> None:
    """Sit a timed mock interview: all of it here, or one step at a time."""
    has_terms = house or (round, minutes, seed) != (None, None, None)
    if context.invoked_subcommand:
        if has_terms:
            raise InputError(f"options go after the step: mock {context.invoked_subcommand} …")
        return
    from bpekata.cli.interview import converse

    resumed = None if has_terms else Sitting.current(Workspace.required())
    sitting = context.obj = resumed or _start(round, minutes, seed, house)
    _say(sitting, screens.opening(sitting), then_ask=True)
    converse(sitting, mock, context)


@mock.command()
@round_option
@minutes_option
@seed_option
@house_option
@json_option
def start(
    round: str | None, minutes: float | None, seed: int | None, house: bool, as_json: bool
) -> None:
    """Draw an interviewer, write your file and start the clock."""
    sitting = _start(round, minutes, seed, house)
    if as_json:
        terms = {key: vars(sitting.terms)[key] for key in ("round", "minutes", "seed")}
        print_json({"file": str(sitting.file), **terms, "prompt": sitting.interviewer.prompt})
    else:
        then = Text(
            "Next: bpekata mock ask | hint | run | submit | answer | finish\n"
            "Your file is seen only at a step, so take one after your last save in time.",
            "cyan",
        )
        print_paragraphs([*screens.opening(sitting), then])


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@json_option
def ask(text: tuple[str, ...], as_json: bool) -> None:
    """Ask a clarifying question, in your own words."""
    reply = steps.ask(sitting := _open(), " ".join(text))
    print_json(vars(reply)) if as_json else _say(sitting, [rendered(reply.answer)])


@mock.command()
@json_option
def hint(as_json: bool) -> None:
    """Get a hint. The debrief counts them."""
    words = steps.hint(sitting := _open())
    print_json({"hint": words}) if as_json else _say(sitting, [rendered(words)])


@mock.command()
@json_option
def run(as_json: bool) -> int:
    """Try your file on the example."""
    tryout = steps.run(sitting := _open())
    if as_json:
        keys = ("call", "expected", "actual")
        examples = [dict(zip(keys, each, strict=True)) for each in tryout.results]
        failure = tryout.accident and vars(tryout.accident)
        print_json({"passed": tryout.passed, "examples": examples, "failure": failure})
    else:
        _say(sitting, screens.tryout(tryout))
    return int(not tryout.passed)


@mock.command()
@json_option
def submit(as_json: bool) -> int:
    """Try your file on the hidden tests."""
    with passing_status() as say:
        say("Running my tests…")
        result = steps.submit(sitting := _open())
    if as_json:
        states = {name: "passed" if ok else "failing" for name, ok in result.parts.items()}
        print_json(
            {
                "parts": [{"name": name, "state": state} for name, state in states.items()],
                "passed": not result.failure,
                "overtime": result.overtime,
                "failure": result.failure and vars(result.failure),
                "question": _question_json(sitting),
            }
        )
    else:
        _say(sitting, screens.submission(result), then_ask=True)
    return int(bool(result.failure))


@mock.command(context_settings=TAKES_WORDS)
@words_argument
@json_option
def answer(text: tuple[str, ...], as_json: bool) -> None:
    """Answer the question that you were asked."""
    reply = steps.answer(sitting := _open(), " ".join(text))
    if as_json:
        print_json({"reply": reply, "question": _question_json(sitting)})
    else:
        _say(sitting, [rendered(reply)], then_ask=True)


@mock.command()
@json_option
def status(as_json: bool) -> None:
    """See the time left, and the parts that have passed."""
    sitting = _open()
    if as_json:
        print_json(
            {
                "file": str(sitting.file),
                "seconds_left": max(round(sitting.left), 0),
                "overtime": sitting.left < 0,
                "passed_parts": sorted(steps.passed_parts(sitting)),
                "question": _question_json(sitting),
            }
        )
    else:
        _say(sitting, screens.status(sitting), then_ask=True)


@mock.command()
@json_option
def finish(as_json: bool) -> None:
    """End the interview, and read the debrief."""
    sitting = _open()
    with passing_status() as say:
        say("Writing the debrief…")
        debrief = Debrief(sitting)
    page, report = debrief_page.page(debrief), sitting.file.with_name("debrief.md")
    report.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(report, page)
    facts = {"rules": sitting.interviewer.values, "asked": debrief.asked, "missed": debrief.missed}
    history_of(sitting.workspace).record(
        MOCK, "passed" if debrief.passed else "failing", sitting.terms.name, debrief.own_mistakes
    )
    sitting.close()
    if as_json:
        print_json(
            {**facts, "passed": debrief.passed, "mistakes": debrief.mistakes, "report": str(report)}
        )
    else:
        print_paragraphs([rendered(page), Text(f"This is saved as {nearby(report)}.", "cyan")])


@mock.command()
@round_option
@seed_option
@house_option
@json_option
def kit(round: str | None, seed: int | None, house: bool, as_json: bool) -> None:
    """Print one page with which a friend can be the interviewer."""
    interviewer, seed = _draw(round, seed, house)
    command = f"bpekata mock start --round {interviewer.round.name} --seed {seed}"
    page = kit_page.page(interviewer, seed, command + " --house" * house)
    if as_json:
        print_json({"seed": seed, "rules": interviewer.values, "kit": page})
    elif console().is_terminal:
        print_paragraphs([rendered(page)])
    else:
        click.echo(page, nl=False)


def _draw(round: str | None, seed: int | None, house: bool) -> tuple[Interviewer, int]:
    seed = secrets.randbelow(100_000) if seed is None else seed
    return Interviewer.draw(rounds()[round or "onsite"], seed, house), seed


def _start(round: str | None, minutes: float | None, seed: int | None, house: bool) -> Sitting:
    interviewer, seed = _draw(round, seed, house)
    if minutes is None:
        minutes = interviewer.round.minutes
    if not 0 < minutes <= _LONGEST_MOCK:
        raise InputError(f"--minutes must be above 0 and at most {_LONGEST_MOCK}, not {minutes:g}")
    whole = int(minutes) if minutes == int(minutes) else minutes
    return Sitting.start(Workspace.required(), interviewer, whole, seed)


def _open() -> Sitting:
    if sitting := Sitting.current(Workspace.required()):
        return sitting
    raise InputError("no mock is open. Begin one with `bpekata mock`, or `bpekata mock start`")


def _say(sitting: Sitting, screen: Iterable[RenderableType], then_ask: bool = False) -> None:
    if warning := steps.warning(sitting):
        warn(warning)
    at_prompt = click.get_current_context().find_object(Sitting)
    question = screens.what_next(sitting, "" if at_prompt else "bpekata mock ") if then_ask else []
    print_paragraphs([*screen, *question])


def _question_json(sitting: Sitting) -> dict[str, object] | None:
    if question := steps.open_question(sitting):
        return {"name": question.name, "text": question.text, "choices": question.choices}
    return None
