"""The commands `train`, `encode`, `decode` and `export`."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

import click

from bpekata.app.models import MAX_VOCAB_SIZE, SPLITS, JobProgress, Models, SpecialPolicy, read
from bpekata.errors import InputError
from bpekata.invocation import short_path
from bpekata.outputs import STDIN, check_stdout
from bpekata.terminal.commands.options import NEW_FILE, session
from bpekata.terminal.output import console, show_progress, warn
from bpekata.terminal.screens.encoded import coloured
from bpekata.terminal.streams import private_stdout
from bpekata.text import join_words, plural, printable

TEXT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
model_option = click.option(
    "-m",
    "--model",
    required=True,
    help="A model file, a tokenizer.json, a model's folder, or gpt2.",
)
output_option = click.option(
    "-o", "--output", type=NEW_FILE, required=True, help="The file to write."
)
encoding_option = click.option("--encoding", help="The input's encoding, if it is not UTF-8.")
mine_option = click.option("--mine", is_flag=True, help="Use your code from the passed katas.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=TEXT_FILE)
@output_option
@click.option(
    "--vocab-size",
    type=click.IntRange(max=MAX_VOCAB_SIZE),
    help="The number of tokens: 256 bytes, plus merges, plus special tokens.",
)
@click.option("--threshold", type=click.IntRange(1), help="Merge no pair that is rarer than this.")
@click.option(
    "--split",
    type=click.Choice(list(SPLITS)),
    default="gpt4",
    show_default=True,
    help="How text is cut into chunks, which no merge crosses.",
)
@click.option(
    "--ties",
    type=click.Choice(["smallest", "largest"]),
    default="smallest",
    show_default=True,
    help="Which pair wins when counts are equal.",
)
@click.option("--special", multiple=True, help="A special token. No merge crosses one.")
@encoding_option
@mine_option
def train(
    files: Sequence[str], output: Path, special: Sequence[str], mine: bool, **options: Any
) -> None:
    """Train a byte-level tokenizer on FILES."""
    _check_stdout(*files)
    with _stdout(mine) as stdout:
        with _models(mine) as models:
            specials = [*map(_as_typed, special)]
            model = models.train(files, _reroute(output, stdout), specials=specials, **options)
        early = " It ran out of pairs." if model.vocab_size < (options["vocab_size"] or 0) else ""
        merges = plural(model.num_merges, "merge")
        sample = "a sample of " if model.is_sample else ""
        click.echo(
            f"Learned {merges}, for a vocab of {model.vocab_size:,}.{early}\n"
            f"Compression ratio: {model.num_bytes / model.num_tokens:.2f} bytes a token"
            f" ({sample}{model.num_bytes:,} bytes into {model.num_tokens:,}).\n"
            f"The model is in {short_path(output)}.",
            stdout,
        )


@click.command()
@model_option
@click.argument("file", required=False, type=TEXT_FILE)
@click.option("--text", help="Encode this, and not a file.")
@click.option("--allow-special", is_flag=True, help="Give special tokens in the text their ids.")
@click.option("--special-as-text", is_flag=True, help="Encode special tokens as ordinary text.")
@click.option("--drop-unknown", is_flag=True, help="Leave out text that the model has no id for.")
@click.option("--show", is_flag=True, help="Show the tokens, and not their ids.")
@encoding_option
@mine_option
def encode(
    model: str,
    file: str | None,
    text: str | None,
    allow_special: bool,
    special_as_text: bool,
    drop_unknown: bool,
    show: bool,
    encoding: str | None,
    mine: bool,
) -> None:
    """Print the ids of FILE, or of stdin."""
    if file and text is not None:
        raise InputError("give either a file or --text")
    if allow_special and special_as_text:
        raise InputError("give either --allow-special or --special-as-text")
    specials: SpecialPolicy = "allow" if allow_special else "text" if special_as_text else "refuse"
    _check_stdout(model, *([file or "-"] if text is None else []))
    pieces = read(file or "-", encoding) if text is None else [_as_typed(text)]
    with _stdout(mine) as stdout, _models(mine) as models:
        vocab, batches = models.encode(model, pieces, specials, drop_unknown)
        gap = ""
        for ids in batches:
            if show:
                screen, tokens = console(file=stdout), [vocab[i] for i in ids]
                screen.print(coloured(tokens, bool(screen.color_system)), end="", soft_wrap=True)
            elif ids:
                stdout.write(gap + " ".join(map(str, ids)))
                gap = " "
        click.echo(file=stdout)


@click.command()
@model_option
@click.argument("file", required=False, type=TEXT_FILE)
@mine_option
def decode(model: str, file: str | None, mine: bool) -> None:
    """Print the text of the ids in FILE, or in stdin, as UTF-8."""
    _check_stdout(model, file or "-")
    with _stdout(mine) as stdout, _models(mine) as models:
        for text in models.decode(model, file or "-"):
            stdout.buffer.write(text.encode())


@click.command()
@model_option
@output_option
@mine_option
def export(model: str, output: Path, mine: bool) -> None:
    """Write a tokenizer.json for Hugging Face's tokenizers."""
    _check_stdout(model)
    with _stdout(mine) as stdout:
        with _models(mine) as models:
            models.export(model, _reroute(output, stdout))
        click.echo(f"The tokenizer is in {short_path(output)}.", stdout)


def _stdout(mine: bool) -> AbstractContextManager[TextIO]:
    """Return the stream for the results. With `mine`, the learner's prints go to stderr."""
    return private_stdout() if mine else nullcontext(sys.stdout)


def _reroute(output: Path, stdout: TextIO) -> Path:
    """Make `-o /dev/stdout` lead to the results, and not to where the learner's prints go."""
    is_stdout = str(output) in ("/dev/stdout", "/dev/fd/1")
    return Path(f"/dev/fd/{stdout.fileno()}") if is_stdout else output


@contextmanager
def _models(mine: bool) -> Iterator[Models]:
    """Show a job's progress while it runs. With `mine`, say afterwards whose katas it ran on."""
    models = Models(session() if mine else None, lambda step: show_progress(_describe(step)))
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield models
    finally:
        show_progress()
    for message in dict.fromkeys(printable(str(each.message)) for each in caught):
        warn(f"bpekata: {message}")
    used = models.katas_used() if mine else {}
    for is_mine, opening in [(True, "Your own code ran"), (False, "The reference stood in")]:
        if katas := [f"kata {number}" for number in used if used[number] == is_mine]:
            click.echo(f"{opening} for {join_words(katas)}.", err=True)


def _check_stdout(*inputs: str) -> None:
    check_stdout(STDIN if each == "-" else each for each in inputs)


def _describe(progress: JobProgress) -> str:
    if progress.stage == "reading":
        return f"Reading {progress.file}: {progress.done} MB…"
    of_total = "" if progress.total is None else f" of {progress.total:,}"
    return f"Merge {progress.done:,}{of_total}…" if progress.done else "Counting pairs…"


def _as_typed(argument: str) -> str:
    """Undo what a locale that is not UTF-8 has done to an argument."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError as error:
        raise InputError(f"an argument is not UTF-8 text: {error}") from None
