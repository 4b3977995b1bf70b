"""`make peers`: the references beside other tokenizers, on two of Debian's dictionaries.

It runs on Linux only.

Every measurement has a new process, so no cache is warm. Contenders take turns, and the best of
their turns counts. Loading the text and setting up are not timed.
"""

import gzip
import string
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import click

from benchmarks import contenders as c
from bpekata.checks.memory import resident_growth

GCIDE = Path("/usr/share/dictd/gcide.dict.dz")
WORDNET = Path("/usr/share/dictd/wn.dict.dz")

Contender = Callable[[str], c.Work]


def _start_of(dictionary: Path, size: int) -> str:
    with gzip.open(dictionary) as file:
        return file.read(size).decode("latin-1")


def gcide(size: int) -> str:
    return _start_of(GCIDE, size)


def wordnet(size: int) -> str:
    return _start_of(WORDNET, size)


def other_scripts(size: int) -> str:
    """Return GCIDE with its letters in Cyrillic, Greek, Devanagari and Han, by turns."""
    text = gcide(size)
    alphabets = [range(first, first + 26) for first in (0x430, 0x3B1, 0x915, 0x4E00)]
    tables = [
        dict(zip(string.ascii_letters.encode(), [*each] * 2, strict=True)) for each in alphabets
    ]
    starts = range(0, size, 10_000)
    return "".join(text[i : i + 10_000].translate(tables[n % 4]) for n, i in enumerate(starts))


@dataclass(frozen=True)
class Contest:
    """Ours comes first. It also runs on a tenth of the text, to show how it grows."""

    name: str
    size: int
    contenders: Sequence[Contender]
    text: Callable[[int], str] = gcide


STREAM_TRAINERS = [c.kata_10, c.sentencepiece_by_line]
SPLIT_TRAINERS = [c.regex_tokenizer, c.rustbpe_training, c.gigatoken_training]
GPT2_ENCODERS = [
    c.our_gpt2_to_numpy,
    c.our_gpt2,
    c.tiktoken_in_one_call,
    c.tiktoken_in_batches,
    c.tiktoken_arrays_in_threads,
    c.tokenizers_in_batches,
    c.gigatoken_in_one_call,
    c.gigatoken_in_batches,
]
CONTESTS = [
    Contest("naive", 100_000, [c.kata_8, c.kata_4]),
    Contest("incremental", 1_000_000, [c.kata_8]),
    Contest("fast-encode", 1_000_000, [c.kata_9, c.tokenizers_encoding_a_stream]),
    Contest("huge", 30_000_000, STREAM_TRAINERS),
    Contest("huge-wordnet", 30_000_000, STREAM_TRAINERS, wordnet),
    Contest("split-train", 30_000_000, SPLIT_TRAINERS),
    Contest("split-train-wordnet", 30_000_000, SPLIT_TRAINERS, wordnet),
    Contest("split-train-scripts", 10_000_000, SPLIT_TRAINERS, other_scripts),
    Contest("gpt2-encode", 10_000_000, GPT2_ENCODERS),
    Contest("gpt2-encode-wordnet", 10_000_000, GPT2_ENCODERS, wordnet),
    Contest("gpt2-encode-scripts", 4_000_000, GPT2_ENCODERS, other_scripts),
]


def measure(contender: Contender, text: Callable[[int], str], size: int) -> tuple[float, int, int]:
    """Return the seconds, the growth in peak resident memory, and the size of the result."""
    work = contender(text(size))
    start = time.perf_counter()
    memory, result = resident_growth(work)
    return time.perf_counter() - start, memory, result


def hold(contest: Contest, turns: int) -> None:
    ours = contest.contenders[0]
    entries = [*((each, contest.size) for each in contest.contenders), (ours, contest.size // 10)]
    results: dict[tuple[Contender, int], list[tuple[float, int, int]]] = {}
    for _ in range(turns):
        for contender, size in entries:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                result = process.submit(measure, contender, contest.text, size).result()
            results.setdefault((contender, size), []).append(result)
    print(f"\n{contest.name:32}        size   seconds   ÷ ours  bytes/char      result")
    our_seconds = min(results[entries[0]])[0]
    for (contender, size), measured in results.items():
        seconds, memory, made = min(measured)
        figures = (
            f"{size:12,}{seconds:10.3f}{seconds / our_seconds:9.2f}{memory / size:12.1f}{made:12,}"
        )
        print(f"{contender.__name__:32}{figures}", flush=True)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([contest.name for contest in CONTESTS]))
@click.option("--turns", default=3, help="How often each contender runs.")
def main(names: tuple[str, ...], turns: int) -> None:
    """Hold the named contests, or all of them."""
    if not (GCIDE.exists() and WORDNET.exists()):
        raise click.UsageError("the texts are missing. Run: sudo apt install dict-gcide dict-wn")
    for contest in CONTESTS:
        if contest.name in names or not names:
            hold(contest, turns)


if __name__ == "__main__":
    main()
