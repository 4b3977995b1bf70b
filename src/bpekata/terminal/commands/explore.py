"""The commands `trace` and `tree`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.explore import MAX_SAMPLE_CHARS, Trace, start_trace
from bpekata.errors import InputError, check_length
from bpekata.files import write_atomically
from bpekata.invocation import short_path
from bpekata.outputs import check_output
from bpekata.terminal.commands.options import EXISTING_FILE, NEW_FILE
from bpekata.terminal.output import console, show_progress, warn
from bpekata.terminal.screens import incremental as incremental_screens
from bpekata.terminal.screens import trace as screens
from bpekata.terminal.screens.trees import TREE_PICTURE, as_svg, in_terminal
from bpekata.text import plural

_ROUNDS_SHOWN = 30


def _training_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in [
        click.option("--step", is_flag=True, help="Wait after each merge."),
        click.option(
            "--rule", "rules", multiple=True, metavar="TOPIC=VALUE", help="Such as ties=first-seen."
        ),
        click.option("--words", is_flag=True, help="Keep merges within words."),
        click.option("--vocab-size", type=click.IntRange(1), help="Stop at this many tokens."),
        click.option(
            "--threshold", type=click.IntRange(1), help="The lowest count to merge.  [default: 2]"
        ),
        click.option("--file", type=EXISTING_FILE, help="Train on this file."),
    ]:
        command = option(command)
    return command


@click.command("trace")
@click.argument("text", required=False)
@_training_options
@click.option("--try", "samples", multiple=True, help="Tokenize this text afterwards.")
@click.option("--incremental", is_flag=True, help="Show the links and the heap of kata 8.")
def trace_training(step: bool, incremental: bool, samples: Sequence[str], **training: Any) -> None:
    """Watch training on TEXT, round by round."""
    for sample in samples:
        check_length(MAX_SAMPLE_CHARS, sample, "text to try")
    trace = start_trace(**training)
    repairs = trace.incremental_rounds() if incremental else iter(())
    incremental_round = None
    for each in trace.rounds():
        number, incremental_round = len(trace.merges), next(repairs, None)
        if not step and number > _ROUNDS_SHOWN:
            show_progress(f"Round {number:,}…")
        elif incremental_round:
            _show(incremental_screens.one_round(number, incremental_round))
        else:
            _show(screens.one_round(trace, each))
        if step and not _pause(trace):
            return
    if not step and (hidden := len(trace.merges) - _ROUNDS_SHOWN) > 0:
        _show(Text(f"… and {plural(hidden, 'more round')}. --step shows every one.", "dim"))
    _show(screens.stop_reason(trace))
    if incremental_round:
        _show(incremental_screens.total_work(incremental_round))
    for sample in samples:
        _show(screens.sample_tokens(trace, sample))
    if step:
        _pause(trace)


@click.command()
@click.argument("word")
@click.option("--text", help="Train on this text.")
@_training_options
@click.option("--svg", type=NEW_FILE, help="Draw the tree in this file.")
def tree(word: str, step: bool, svg: Path | None, **training: Any) -> None:
    """Draw how the merges build WORD."""
    if svg:
        check_output(svg, TREE_PICTURE, [training["file"]])
    trace = start_trace(**training)
    trees = trace.trees(word)
    for _ in trace.rounds():
        if step and (grown := trace.trees(word)) != trees:
            trees = grown
            _show(in_terminal(trees, trace.merges))
            if not _pause(trace):
                break
    if not step:
        _show(in_terminal(trace.trees(word), trace.merges))
    console().print(trace.stop_reason)
    if svg:
        write_atomically(svg, as_svg(trace.trees(word), trace.merges))
        console().print(f"The picture is in {short_path(svg)}.")


def _show(paragraph: RenderableType) -> None:
    show_progress()
    console().print(Group(paragraph, ""))


def _pause(trace: Trace) -> bool:
    """Tokenize what is typed, until an empty line. Say whether to go on."""
    while True:
        onward = "finish" if trace.stop_reason else "continue"
        click.echo(f"Type a text to tokenize, Enter to {onward}, or q to quit: ", nl=False)
        line = sys.stdin.buffer.readline().decode(errors="replace")
        click.echo()
        trace.restart_clock()
        if (text := line.rstrip("\r\n")) in ("", "q"):
            return bool(line) and not text
        try:
            _show(screens.sample_tokens(trace, text))
        except InputError as error:
            warn(str(error))
