"""The tokenizers that `bpekata` exports."""

import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path

import numpy as np

from bpekata.errors import InputError, ModelError
from bpekata.files import refuse_read_only, write_atomically
from bpekata.solutions import k17_save_load
from bpekata.tokenizer import cores, training, validation
from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.blocks import GPT4_PATTERN, blocks
from bpekata.tokenizer.chunks import Chunks
from bpekata.tokenizer.encoding import Encoder, IdPair
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.specials import Allowed, cut_at_specials
from bpekata.tokenizer.training import BytePair, TrainingOptions
from bpekata.tokenizer.validation import check_type


class Tokenizer:
    """Byte-level BPE. Untrained, it gives the bytes of a text's UTF-8."""

    def __init__(self, pattern: str) -> None:
        validation.check_pattern(pattern)
        self.pattern = pattern
        self.parts = KataModules()
        self._specials: dict[str, int] = {}
        self._pairs: list[IdPair] = []
        self._tokens = validation.build_tokens([])
        self._ids: Sequence[int] = range(256)

    @property
    def merges(self) -> list[BytePair]:
        """The merges, in the order learned."""
        return [(self._tokens[left], self._tokens[right]) for left, right in self._pairs]

    @property
    def special_tokens(self) -> dict[str, int]:
        return dict(self._specials)

    @property
    def is_renumbered(self) -> bool:
        """Whether the ids differ from kata 12's, as GPT-2's do."""
        return list(self._ids) != list(range(len(self._ids)))

    @cached_property
    def vocab(self) -> dict[int, bytes]:
        """The bytes of every id, the special tokens' too."""
        ordinary = dict(zip(self._ids, self._tokens, strict=True))
        return ordinary | {token_id: token.encode() for token, token_id in self._specials.items()}

    def train(self, text: str, vocab_size: int) -> None:
        """Learn merges in place of any before, until they and the bytes number `vocab_size`."""
        check_type("text", text, str, "a str")
        check_type("vocab_size", vocab_size, Integral, "an int")
        if vocab_size < 256:
            raise InputError(f"the bytes alone need a vocab of 256, not {vocab_size}")
        counts = training.count([[text]], self.pattern, self._specials, self.parts)
        self.learn(counts, TrainingOptions(vocab_size - 256))

    def learn(
        self,
        counts: Mapping[bytes, int],
        goal: TrainingOptions,
        say: Callable[[int], object] = lambda _: None,
    ) -> None:
        """Train on chunks that are already counted."""
        self.adopt(numbered(training.learn(counts, goal, self.parts, say)))

    def adopt(self, merges: Sequence[IdPair], ids: Sequence[int] | None = None) -> None:
        """Take merges as a model file has them. `ids` renumbers the tokens, as GPT-2 does."""
        tokens = validation.build_tokens(merges)
        ids = ids or range(len(tokens))
        validation.check_specials(self._specials, max(ids) + 1)
        self._pairs, self._tokens, self._ids = list(merges), tokens, ids
        self._forget_derived()

    def register_special_tokens(self, mapping: Mapping[str, int]) -> None:
        """Add special tokens. Their ids must differ, and lie above those of all the merges."""
        check_type("mapping", mapping, Mapping, "a dict from tokens to ids")
        specials = {**self._specials, **mapping}
        validation.check_specials(specials, max(self._ids) + 1)
        self._specials = specials
        self._forget_derived()

    def encode(self, text: str, allowed_special: Allowed = "none_raise") -> list[int]:
        """Return the ids. `allowed_special` is "none_raise", "none", "all" or a set of specials."""
        ids: list[int] = []
        for some in self._as_lists(self._encode_text(text, allowed_special)):
            ids += some
        return ids

    def encode_to_numpy(self, text: str, allowed_special: Allowed = "none_raise") -> Array:
        """Return the same ids as an array of uint32, which is quicker to build than a list."""
        blocks_of_ids = self._encode_text(text, allowed_special)
        table = np.array(self._numbering, np.uint32)
        return np.concatenate([table[:0], *(table.take(ids) for ids in blocks_of_ids)])

    def encode_stream(
        self, pieces: Iterable[str], allowed_special: Allowed = "none_raise"
    ) -> Iterator[list[int]]:
        """Yield the ids of the joined pieces, a list at a time, holding only a few blocks."""
        return self._as_lists(self._encode_blocks(pieces, allowed_special, cores.BLOCK))

    def _encode_text(self, text: str, allowed_special: Allowed) -> Iterator[Array]:
        check_type("text", text, str, "a str")
        check_type("allowed_special", allowed_special, Collection, "a str or a set of str")
        return self._encode_blocks([text], allowed_special, cores.even_block(len(text)))

    def _encode_blocks(self, pieces: Iterable[str], allowed: Allowed, size: int) -> Iterator[Array]:
        """Yield the encoder's own ids, which number the specials right after the merges."""
        plain = {token: len(self._ids) + i for i, token in enumerate(self._specials)}
        layouts = (
            cut_at_specials(block, plain, allowed, self.parts)
            for block in blocks(pieces, self.pattern, plain, size)
        )
        for batches in cores.map_in_threads(self._encoder.encode, layouts):
            yield from batches

    def _as_lists(self, blocks_of_ids: Iterable[Array]) -> Iterator[list[int]]:
        for ids in blocks_of_ids:
            for start in range(0, len(ids), cores.IDS_PER_BATCH):
                yield self._shared_ints.take(ids[start : start + cores.IDS_PER_BATCH]).tolist()

    def count_tokens(self, counts: Mapping[bytes, int]) -> int:
        """Return how many ids these chunks make, each as often as it is counted."""
        encoder = Encoder(self._pairs, self._tokens, self.pattern)

        def count(chunks: list[bytes]) -> int:
            *_, sizes = encoder.encode_each(Chunks.of(chunks))
            return int(sizes @ np.array([counts[chunk] for chunk in chunks], np.int64))

        return sum(cores.map_in_threads(count, cores.batches(counts)))

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text. Broken UTF-8 gives U+FFFD, and an unknown id raises ValueError."""
        check_type("ids", ids, Iterable, "an iterable of ints")
        ids = ids if isinstance(ids, list) else list(ids)
        try:
            return b"".join(map(self.vocab.__getitem__, ids)).decode(errors="replace")
        except (KeyError, TypeError) as error:
            for token_id in ids:
                check_type("each item of ids", token_id, Integral, "an int")
            raise InputError(f"no token has the id {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file. A failure half-way leaves the old file whole."""
        check_type("path", path, str | os.PathLike, "a path")
        refuse_read_only(Path(path))
        if self.is_renumbered:
            raise ModelError("a model file cannot hold GPT-2's order of ids: use `bpekata export`")
        kata = self.parts.learner_module("save_load") or k17_save_load
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, "model.json")
            try:
                kata.save(kata.Model(self.pattern, list(self._pairs), self.special_tokens), draft)
            except OSError as error:  # Name the file that was asked for, and not the draft.
                raise OSError(error.errno, error.strerror, os.fspath(path)) from None
            write_atomically(Path(path), draft.read_bytes())

    @cached_property
    def _encoder(self) -> Encoder:
        mine = self.parts.learner_module("fast_encode")
        return Encoder(self._pairs, self._tokens, self.pattern, mine.encode if mine else None)

    @property
    def _numbering(self) -> list[int]:
        """The real id for each of the encoder's own."""
        return [*self._ids, *self._specials.values()]

    @cached_property
    def _shared_ints(self) -> Array:
        """The numbering as objects, so that every list of ids shares the same ints."""
        return np.array(self._numbering, object)

    def _forget_derived(self) -> None:
        for name in ("vocab", "_encoder", "_shared_ints"):
            vars(self).pop(name, None)


class BasicTokenizer(Tokenizer):
    """Takes the text as one stream: a token may span words."""

    def __init__(self) -> None:
        super().__init__("")


class RegexTokenizer(Tokenizer):
    """Splits the text with a pattern first: no token crosses a chunk."""

    def __init__(self, pattern: str = GPT4_PATTERN) -> None:
        super().__init__(pattern)


def for_pattern(pattern: str, parts: KataModules) -> Tokenizer:
    """Return an untrained tokenizer of the class that suits a pattern."""
    tokenizer = RegexTokenizer(pattern) if pattern else BasicTokenizer()
    tokenizer.parts = parts
    return tokenizer


def numbered(merges: Iterable[BytePair]) -> list[IdPair]:
    """Return merges of bytes as merges of ids."""
    ids = {bytes([byte]): byte for byte in range(256)}
    pairs: list[IdPair] = []
    for left, right in merges:
        if left not in ids or right not in ids:
            raise ModelError(f"merge {len(pairs)} uses a token that no earlier merge makes")
        ids[left + right] = 256 + len(pairs)
        pairs.append((ids[left], ids[right]))
    return pairs
