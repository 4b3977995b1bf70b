"""trace and tree."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.cli.common import EXISTING_FILE, NEW_FILE, warn
from bpekata.display import trace as screens
from bpekata.display.report import nearby
from bpekata.display.terminal import console, passing_status
from bpekata.display.text import plural
from bpekata.display.trees import as_svg, in_terminal
from bpekata.errors import InputError
from bpekata.files import check_writable, read_text, write_atomically
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.oracle.story import LONGEST_SAMPLE, LONGEST_TEXT, LONGEST_WORD, Story, refuse_over

_ROUNDS_SHOWN = 30


def _training_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in [
        click.option("--step", is_flag=True, help="Wait after each merge."),
        click.option("--rule", multiple=True, metavar="TOPIC=VALUE", help="Leave a house rule."),
        click.option("--words", is_flag=True, help="Keep merges within words."),
        click.option("--vocab-size", type=click.IntRange(1), help="Stop at this many tokens."),
        click.option("--threshold", type=click.IntRange(1), help="The least count.  [default: 2]"),
        click.option("--file", type=EXISTING_FILE, help="Train on this file."),
    ]:
        command = option(command)
    return command


@click.command()
@click.argument("text", required=False)
@_training_options
@click.option("--try", "samples", multiple=True, help="Tokenize this text afterwards.")
def trace(step: bool, samples: Sequence[str], **training: Any) -> None:
    """Watch training on TEXT, round by round."""
    for sample in samples:
        refuse_over(LONGEST_SAMPLE, sample, "text to try")
    story = _story(**training)
    with passing_status() as say:
        for each in story.rounds(patient=step):
            if step or len(story.merges) <= _ROUNDS_SHOWN:
                _show(screens.one_round(story, each))
            else:
                say(f"Round {len(story.merges):,}…")
            if step and not _pause(story):
                return
    if not step and (hidden := len(story.merges) - _ROUNDS_SHOWN) > 0:
        _show(Text(f"… and {plural(hidden, 'more round')}. --step shows every one.", "dim"))
    _show(screens.ending(story))
    for sample in samples:
        _show(screens.tried(story, sample))
    if step:
        _pause(story)


@click.command()
@click.argument("word")
@click.option("--text", help="Train on this text.")
@_training_options
@click.option("--svg", type=NEW_FILE, help="Draw the tree in this file.")
def tree(word: str, step: bool, svg: Path | None, **training: Any) -> None:
    """Draw how the merges build WORD."""
    refuse_over(LONGEST_WORD, word, "word")
    if svg:
        check_writable(svg, [training["file"]])
    story = _story(**training)
    if not (trees := story.trees(word)):
        raise InputError("the word is empty")
    for _ in story.rounds():
        if step and trees != (trees := story.trees(word)):
            _show(in_terminal(trees, story.merges))
            if not _pause(story):
                break
    if not step:
        _show(in_terminal(story.trees(word), story.merges))
    console().print(story.ending)
    if svg:
        write_atomically(svg, as_svg(story.trees(word), story.merges))
        console().print(f"The picture is in {nearby(svg)}.")


def _story(
    text: str | None,
    file: Path | None,
    threshold: int | None,
    vocab_size: int | None,
    words: bool,
    rule: Sequence[str],
) -> Story:
    if (text is None) == (file is None):
        raise InputError("give either a text or --file to train on")
    if threshold and vocab_size:
        raise InputError("give either --threshold or --vocab-size")
    if file:
        text = read_text(file, LONGEST_TEXT + 1)
    values = {topic: value for topic, _, value in (each.partition("=") for each in rule)}
    if strange := values.keys() - TOPICS.keys():
        raise InputError(f"a rule's topic is one of {', '.join(TOPICS)}, not {min(strange)!r}")
    try:
        rules = Rules(**values)
    except ValueError as error:
        raise InputError(str(error)) from None
    return Story(text or "", rules, words, threshold or (1 if vocab_size else 2), vocab_size)


def _show(paragraph: RenderableType) -> None:
    console().print(Group(paragraph, ""))


def _pause(story: Story) -> bool:
    """Tokenize what is typed, until an empty line. Say whether to go on."""
    while True:
        onward = "ends" if story.ending else "goes on"
        click.echo(f"Type a text to tokenize it. Enter {onward}, q quits: ", nl=False)
        line = sys.stdin.buffer.readline().decode(errors="replace")
        click.echo()
        if (text := line.rstrip("\r\n")) in ("", "q"):
            return bool(line) and not text
        try:
            _show(screens.tried(story, text))
        except InputError as error:
            warn(str(error))
