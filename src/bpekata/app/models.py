"""Train, encode, decode and export with the byte-level tokenizer."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Literal

from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.errors import InputError, ModelError
from bpekata.files import text_blocks, write_atomically
from bpekata.outputs import check_output
from bpekata.tokenizer import limits, training
from bpekata.tokenizer.blocks import GPT2_PATTERN, GPT4_PATTERN
from bpekata.tokenizer.classes import Tokenizer, for_pattern
from bpekata.tokenizer.export import as_hugging_face
from bpekata.tokenizer.ids import decode_written, read_ids
from bpekata.tokenizer.loading import MODEL_FILE, TOKENIZER_JSON, load, model_files
from bpekata.tokenizer.mine import encode_with_parts
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.specials import SpecialTokenError

SPLITS = {"gpt4": GPT4_PATTERN, "gpt2": GPT2_PATTERN, "none": ""}
MAX_VOCAB_SIZE = limits.MAX_ID
_SAMPLE = 1_000_000  # The compression ratio is measured on this many bytes of a longer chunk.


@dataclass(frozen=True)
class JobProgress:
    """How far a job has come. `done` is the megabytes read, or the merges made."""

    stage: Literal["reading", "merging"]
    done: int
    total: int | None = None
    file: str = ""


OnProgress = Callable[[JobProgress], object]
SpecialPolicy = Literal["refuse", "allow", "text"]  # what to do with a special token in the text


@dataclass(frozen=True)
class Trained:
    """A model's size, and how well it compresses its training text or a sample of that."""

    num_merges: int
    vocab_size: int
    num_bytes: int
    num_tokens: int
    is_sample: bool


class Models:
    """Train, encode, decode and export. Given a session, they use the learner's passing katas.

    What the user should know, but need not stop for, is issued as a `UserWarning`.
    """

    def __init__(
        self, learner: Session | None = None, on_progress: OnProgress = lambda _: None
    ) -> None:
        self._on_progress, self._parts = on_progress, KataModules()
        if learner and learner.workspace:
            progress = Progress(learner)

            def passing_module(name: str) -> ModuleType | None:
                snapshot = progress.passing_snapshot(find(name))
                learner.on_progress("")
                return snapshot.load() if snapshot else None

            self._parts = KataModules(passing_module)

    def katas_used(self) -> dict[int, bool]:
        """Return the number of each kata needed so far, and whether the learner's own code ran."""
        return dict(sorted((find(name).number, bool(m)) for name, m in self._parts.used.items()))

    def train(
        self,
        files: Sequence[str],
        output: Path,
        *,
        vocab_size: int | None = None,
        threshold: int | None = None,
        split: str = "gpt4",
        ties: str = "smallest",
        specials: Sequence[str] = (),
        encoding: str | None = None,
    ) -> Trained:
        """Train on `files`, where "-" is stdin, and save the model."""
        specials = list(dict.fromkeys(specials))
        fixed = 256 + len(specials)
        if vocab_size is None and threshold is None:
            raise InputError("say when to stop, with --vocab-size or --threshold")
        if vocab_size is not None and vocab_size < fixed:
            raise InputError(f"--vocab-size must be at least {fixed}, for the bytes and specials")
        check_output(output, MODEL_FILE, [file for file in files if file != "-"])
        goal = training.TrainingOptions(vocab_size and vocab_size - fixed, threshold or 1, ties)

        tokenizer = for_pattern(SPLITS[split], self._parts)
        # The specials' ids follow the merges', so they have temporary ids until training ends.
        tokenizer.register_special_tokens({t: MAX_VOCAB_SIZE - i for i, t in enumerate(specials)})
        documents = (read(file, encoding, self._on_progress) for file in files)
        counts = training.count(documents, tokenizer.pattern, tokenizer.special_tokens, self._parts)
        if not counts:
            raise InputError(f"{', '.join(files)} has no text, or only special tokens")
        self._on_progress(JobProgress("merging", 0, goal.num_merges))
        tokenizer.learn(
            counts, goal, lambda n: self._on_progress(JobProgress("merging", n, goal.num_merges))
        )
        first = 256 + len(tokenizer.merges)
        tokenizer.register_special_tokens({t: first + i for i, t in enumerate(specials)})
        tokenizer.save(output)
        return _summary(tokenizer, counts)

    def encode(
        self,
        model: str,
        pieces: Iterable[str],
        specials: SpecialPolicy = "refuse",
        drop_unknown: bool = False,
    ) -> tuple[Mapping[int, bytes], Iterator[list[int]]]:
        """Return the model's vocab, and the ids of the joined pieces, a list at a time."""
        tokenizer = load(model, self._parts, drop_unknown=drop_unknown)
        allowed = {"refuse": "none_raise", "allow": "all", "text": "none"}[specials]

        def batches() -> Iterator[list[int]]:
            try:
                yield from encode_with_parts(tokenizer, pieces, allowed)
            except SpecialTokenError as error:
                advice = "Add --allow-special to give it its id, or --special-as-text"
                raise InputError(f"{error}. {advice}") from None

        return tokenizer.vocab, batches()

    def decode(self, model: str, file: str) -> Iterator[str]:
        """Yield the text of the ids that are written in `file`, where "-" is stdin."""
        vocab = load(model, self._parts).vocab
        if mine := self._parts.learner_module("stream_decode"):
            yield from mine.decode_stream(read_ids(read(file, ""), vocab), vocab)
        else:
            yield from decode_written(read(file, ""), vocab)

    def export(self, model: str, output: Path) -> None:
        """Write the model as a tokenizer.json."""
        tokenizer = load(model, self._parts)
        check_output(output, TOKENIZER_JSON, model_files(model))
        try:
            document = as_hugging_face(tokenizer)
        except ModelError as error:
            raise ModelError(f"cannot export {model}: {error}") from None
        write_atomically(output, json.dumps(document, ensure_ascii=False))


def read(
    file: str, encoding: str | None, on_progress: OnProgress = lambda _: None
) -> Iterator[str]:
    """Yield the text of a file, or of stdin for "-". `encoding` is "" if it cannot be chosen."""
    name = "stdin" if file == "-" else file
    advice = "" if encoding == "" else "Name its encoding with --encoding, as in --encoding cp1252"
    if file == "-" and sys.stdin is None:
        raise InputError("stdin is closed: name a file to read")
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        for megabytes, block in enumerate(text_blocks(stream, name, encoding, advice)):
            on_progress(JobProgress("reading", megabytes, file=name))
            yield block


def _summary(tokenizer: Tokenizer, counts: Mapping[bytes, int]) -> Trained:
    sample = {chunk[:_SAMPLE]: count for chunk, count in counts.items()}
    return Trained(
        num_merges=len(tokenizer.merges),
        vocab_size=len(tokenizer.vocab),
        num_bytes=sum(len(chunk) * count for chunk, count in sample.items()),
        num_tokens=tokenizer.count_tokens(sample),
        is_sample=sample.keys() != counts.keys(),
    )
