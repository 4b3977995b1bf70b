"""train, encode, decode and export."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import ModuleType

import click

from bpekata.cli.common import NEW_FILE, grading
from bpekata.display.encoded import coloured
from bpekata.display.report import nearby
from bpekata.display.terminal import console, passing_status
from bpekata.display.text import plural, spaced
from bpekata.errors import InputError
from bpekata.files import check_writable, text_blocks, write_atomically
from bpekata.practice.workspace import Workspace
from bpekata.tokenizer import training
from bpekata.tokenizer.blocks import GPT2_PATTERN, GPT4_PATTERN
from bpekata.tokenizer.classes import Tokenizer, for_pattern
from bpekata.tokenizer.export import as_hugging_face
from bpekata.tokenizer.ids import read_ids
from bpekata.tokenizer.limits import HIGHEST_ID
from bpekata.tokenizer.loading import gpt2_files, load
from bpekata.tokenizer.mine import encode_with_parts
from bpekata.tokenizer.parts import Parts
from bpekata.tokenizer.specials import SpecialTokenError

_SPLITS = {"gpt4": GPT4_PATTERN, "gpt2": GPT2_PATTERN, "none": ""}
_SAMPLE = 1_000_000  # bytes of any one chunk that the compression ratio is measured on

TEXT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
model_option = click.option(
    "-m", "--model", required=True, help="A model file, a folder with GPT-2's two files, or gpt2."
)
output_option = click.option(
    "-o", "--output", type=NEW_FILE, required=True, help="The file to write."
)
encoding_option = click.option("--encoding", help="The input's encoding, if it is not UTF-8.")
mine_option = click.option("--mine", is_flag=True, help="Run on the katas that you have passed.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=TEXT_FILE)
@output_option
@click.option(
    "--vocab-size", type=click.IntRange(max=HIGHEST_ID), help="Bytes, merges and specials together."
)
@click.option("--threshold", type=click.IntRange(1), help="Merge no pair that is rarer than this.")
@click.option("--split", type=click.Choice(list(_SPLITS)), default="gpt4", show_default=True)
@click.option(
    "--ties", type=click.Choice(["smallest", "largest"]), default="smallest", show_default=True
)
@click.option("--special", multiple=True, help="A special token. No merge crosses one.")
@encoding_option
@mine_option
def train(
    files: Sequence[str],
    output: Path,
    vocab_size: int | None,
    threshold: int | None,
    split: str,
    ties: str,
    special: Sequence[str],
    encoding: str | None,
    mine: bool,
) -> None:
    """Train a byte-level tokenizer on FILES."""
    specials = list(dict.fromkeys(map(_as_typed, special)))
    fixed = 256 + len(specials)
    if vocab_size is None and threshold is None:
        raise InputError("say when to stop, with --vocab-size or --threshold")
    if vocab_size is not None and vocab_size < fixed:
        raise InputError(f"--vocab-size must be at least {fixed}, for the bytes and the specials")
    check_writable(output, files)
    goal = training.Goal(vocab_size and vocab_size - fixed, threshold or 1, ties)

    with _parts(mine) as parts, passing_status() as say:
        tokenizer = for_pattern(_SPLITS[split], parts)
        # Until the merges are counted, the specials wait at the far end of the ids.
        tokenizer.register_special_tokens({t: HIGHEST_ID - i for i, t in enumerate(specials)})
        documents = (_read(file, encoding, say) for file in files)
        counts = training.count(documents, tokenizer.pattern, tokenizer.special_tokens, parts)
        if not counts:
            raise InputError(f"no text to train on: {spaced(files)} is empty, specials aside")
        of_all = "" if goal.num_merges is None else f" of {goal.num_merges:,}"
        say("Counting pairs…")
        tokenizer.learn(counts, goal, lambda done: say(f"Merge {done:,}{of_all}…"))
        first = 256 + len(tokenizer.merges)
        tokenizer.register_special_tokens({t: first + i for i, t in enumerate(specials)})
        tokenizer.save(output)
        ratio = _compression(tokenizer, counts)
    size = len(tokenizer.vocab)
    early = " No other pair qualifies." if size < (vocab_size or 0) else ""
    click.echo(f"Learned {plural(first - 256, 'merge')}, for a vocab of {size:,}.{early}")
    click.echo(f"Compression ratio: {ratio}.\nThe model is in {nearby(output)}.")


@click.command()
@model_option
@click.argument("file", required=False, type=TEXT_FILE)
@click.option("--text", help="Encode this, and not a file.")
@click.option("--allow-special", is_flag=True, help="Give special tokens in the text their ids.")
@click.option("--show", is_flag=True, help="Show the tokens, and not their ids.")
@encoding_option
@mine_option
def encode(
    model: str,
    file: str | None,
    text: str | None,
    allow_special: bool,
    show: bool,
    encoding: str | None,
    mine: bool,
) -> None:
    """Print the ids of FILE, or of stdin."""
    if file and text is not None:
        raise InputError("give either a file or --text")
    pieces = _read(file or "-", encoding) if text is None else [_as_typed(text)]
    with _parts(mine) as parts:
        tokenizer, gap = load(model, parts), ""
        try:
            for ids in encode_with_parts(
                tokenizer, model, pieces, "all" if allow_special else "none_raise"
            ):
                if show:
                    screen, tokens = console(), [tokenizer.vocab[i] for i in ids]
                    screen.print(
                        coloured(tokens, bool(screen.color_system)), end="", soft_wrap=True
                    )
                elif ids:
                    sys.stdout.write(gap + " ".join(map(str, ids)))
                    gap = " "
        except SpecialTokenError as error:
            raise InputError(f"{error}. If it is meant as one, add --allow-special") from None
        click.echo()


@click.command()
@model_option
@click.argument("file", required=False, type=TEXT_FILE)
@mine_option
def decode(model: str, file: str | None, mine: bool) -> None:
    """Print the text of the ids in FILE, or in stdin, as UTF-8."""
    with _parts(mine) as parts:
        vocab = load(model, parts).vocab
        ids = _known(read_ids(_read(file or "-", "")), vocab)
        pieces = iter(parts[13].decode_stream(ids, vocab))
        while some := list(islice(pieces, 1000)):
            sys.stdout.buffer.write("".join(some).encode())


@click.command()
@model_option
@output_option
@mine_option
def export(model: str, output: Path, mine: bool) -> None:
    """Write a tokenizer.json for Hugging Face's tokenizers."""
    with _parts(mine) as parts:
        tokenizer = load(model, parts)
        check_writable(output, gpt2_files(model) or [model])
        write_atomically(output, json.dumps(as_hugging_face(tokenizer), ensure_ascii=False))
    click.echo(f"The tokenizer is in {nearby(output)}.")


@contextmanager
def _parts(mine: bool) -> Iterator[Parts]:
    """Give the katas to run on. With `mine`, say afterwards whose they were."""
    if not mine:
        yield Parts()
        return
    workspace = Workspace.required()

    def own(number: int) -> ModuleType | None:
        with grading(workspace) as progress:
            answer = progress.passed(number).get(number)
        return answer.load() if answer else None

    yield (parts := Parts(own))
    for is_mine, opening in [(True, "Your own code ran"), (False, "The reference stood in")]:
        if numbers := [n for n in sorted(parts.used) if bool(parts.used[n]) == is_mine]:
            click.echo(f"{opening} for {spaced([f'kata {n}' for n in numbers])}.", err=True)


def _read(
    file: str, encoding: str | None, say: Callable[[str], object] = lambda _: None
) -> Iterator[str]:
    """Yield a file's text. An empty `encoding` means that there is no such option."""
    name = "stdin" if file == "-" else file
    advice = "" if encoding == "" else "Name its encoding with --encoding, as in --encoding cp1252"
    with click.open_file(file, "rb") as stream:
        for number, block in enumerate(text_blocks(stream, name, encoding, advice)):
            say(f"Reading {name}: {number} MB…")
            yield block


def _as_typed(argument: str) -> str:
    """Undo what a locale that is not UTF-8 has done to an argument."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError as error:
        raise InputError(f"an argument is not UTF-8 text: {error}") from None


def _known(ids: Iterable[int], vocab: Mapping[int, bytes]) -> Iterator[int]:
    for token_id in ids:
        if token_id not in vocab:
            raise InputError(f"unknown id {token_id}: no token of this model has it")
        yield token_id


def _compression(tokenizer: Tokenizer, counts: Mapping[bytes, int]) -> str:
    sample = {chunk[:_SAMPLE]: count for chunk, count in counts.items()}
    size = sum(len(chunk) * count for chunk, count in sample.items())
    tokens = tokenizer.count_tokens(sample)
    part = "" if sample.keys() == counts.keys() else "a sample of "
    return f"{size / tokens:.2f} bytes a token ({part}{size:,} bytes into {tokens:,})"
