"""The `quiz` command."""

import sys
from collections.abc import Callable
from contextlib import suppress

import click
from rich.text import Text

from bpekata.app import quiz as quizzes
from bpekata.app.quiz import Card
from bpekata.errors import InputError
from bpekata.invocation import command
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.output import show, show_json, warn
from bpekata.terminal.screens.lessons import markdown
from bpekata.terminal.screens.mock import key_points


@click.command()
@click.argument("names", nargs=-1)
@click.option(
    "--count",
    type=click.IntRange(1),
    default=quizzes.USUAL_COUNT,
    show_default=True,
    help="How many questions.",
)
@click.option("--seed", type=int, help="The same seed gives the same exercises.")
@json_option
def quiz(names: tuple[str, ...], count: int, seed: int | None, as_json: bool) -> None:
    """Answer a few interview questions, or the ones in NAMES."""
    cards = quizzes.draw(session(), count, seed, names)
    if as_json:  # This lists the questions with their answers, and records nothing.
        keys = ("name", "text", "points", "model")
        rows = [{key: vars(card.question)[key] for key in keys} for card in cards]
        show_json({"seed": cards[0].seed, "questions": rows})
        return
    results = []
    with suppress(EOFError):
        for number, card in enumerate(cards, 1):
            show(Text(f"Question {number} of {len(cards)}", "bold"), markdown(card.question.text))
            results.append(_spoken(card) if card.question.points else _marked(card))
            click.echo()
    good = f"{sum(results)} of {len(results)} went well."
    show(f"{good} `{command('review')}` says when each comes back." if results else "No answers.")


def _spoken(card: Card) -> bool:
    if _read("Answer aloud, then press Enter (or skip, quit): ").lower() == "skip":
        show(key_points(card.question))
        return quizzes.skip(session(), card)
    show(key_points(card.question))
    prompt = "Which points did your answer cover? Type their numbers, all or none: "
    return _until_understood(prompt, lambda line: quizzes.tick(session(), card, [line]))


def _marked(card: Card) -> bool:
    def mark(line: str) -> bool:
        result = quizzes.answer(session(), card, line)
        while not isinstance(result, bool):
            show(markdown(result.read_back))
            result = quizzes.answer(session(), card, _read(prompt), result.heard)
        return result

    right = _until_understood(prompt := "Your answer (or skip, quit): ", mark)
    show(markdown(f"{'Right.' if right else 'The answer:'} {card.question.model}"))
    return right


def _until_understood(prompt: str, take: Callable[[str], bool]) -> bool:
    while True:
        try:
            return take(_read(prompt))
        except InputError as error:
            warn(str(error))


def _read(prompt: str) -> str:
    line = input(f"\n{prompt}").strip()
    if not sys.stdin.isatty():
        click.echo()
    if line.lower() in ("quit", "exit"):
        raise EOFError
    return line
