"""Train one round at a time, so that a learner can watch the tokens and their trees grow."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bpekata.errors import InputError, check_length
from bpekata.files import read_text
from bpekata.invocation import program
from bpekata.notation import show_pair
from bpekata.oracle import training
from bpekata.oracle.encoding import replay
from bpekata.oracle.incremental import IncrementalRound, incremental_rounds
from bpekata.oracle.rules import HOUSE, TOPICS, Rules
from bpekata.oracle.training import Chunk, Pair, TrainingRound
from bpekata.oracle.trees import Tree, grow
from bpekata.text import plural

MAX_TEXT_CHARS = 1_000_000
MAX_SAMPLE_CHARS = 2_000  # a text to tokenize along the way
MAX_WORD_CHARS = 100
# No new round starts after this long, so that a command ends within about ten seconds.
_SECONDS = 4


class Trace:
    """With `words`, merges stay within words, and each word ends in a space, as in kata 11."""

    def __init__(
        self,
        text: str,
        rules: Rules,
        words: bool,
        threshold: int,
        vocab_size: int | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        check_length(MAX_TEXT_CHARS, text, "text")
        self._clock = clock
        self.restart_clock()
        self.text, self.rules, self.words, self.threshold = text, rules, words, threshold
        self.chunks: Sequence[Chunk[str]] = [
            (list(piece), weight) for piece, weight in Counter(self._pieces(text)).items()
        ]
        self.alphabet = {char for tokens, _ in self.chunks for char in tokens}
        self.merges: list[Pair] = []
        self.stop_reason = ""  # why training stopped, once it has
        self._vocab_size = vocab_size
        if vocab_size is not None and vocab_size < len(self.alphabet):
            least = f"{len(self.alphabet)}, the number of distinct characters in the text"
            raise InputError(f"--vocab-size must be at least {least}")

    def restart_clock(self) -> None:
        """Allow a few more seconds from now. Call this after waiting for the user."""
        self._deadline = self._clock() + _SECONDS

    def rounds(self) -> Iterator[TrainingRound[str]]:
        """Yield each round, after adding its merge to `merges`, until the time is up."""
        rounds = training.rounds(self.chunks, self.threshold, self.rules)
        while not self.stop_reason:
            is_late = bool(self.merges) and self._clock() > self._deadline
            if len(self.alphabet) + len(self.merges) == self._vocab_size:
                self.stop_reason = f"The vocab has reached {self._vocab_size} tokens."
            elif (step := next(rounds, None)) and is_late:
                self.stop_reason = (
                    f"Stopped early, after {plural(len(self.merges), 'merge')}, because this"
                    f" trainer is slow. The next merge, {show_pair(step.pair)}, and any later ones"
                    f" are left out. `{program()} train` is the fast one."
                )
            elif step:
                self.merges.append(step.pair)
                self.chunks = step.after
                yield step
            elif any(len(tokens) > 1 for tokens, _ in self.chunks):
                self.stop_reason = f"No pair reaches the threshold of {self.threshold}."
            else:
                self.stop_reason = "No pair is left."

    @property
    def matches_kata_8(self) -> bool:
        """Whether this is the training that kata 8 does: on one text, under the house rules."""
        topics = "overlap", "ties", "direction"
        return not self.words and all(getattr(self.rules, t) == getattr(HOUSE, t) for t in topics)

    def incremental_rounds(self) -> Iterator[IncrementalRound]:
        """Return kata 8's view of each round. Advance it in step with `rounds`."""
        if not self.matches_kata_8:
            raise InputError(
                "--incremental shows kata 8, which trains on one text under the house rules:"
                " leave out --words, and any --rule for overlap, ties or direction"
            )
        return incremental_rounds(self.text, self.threshold)

    def tokenize(self, text: str, merges: int | None = None) -> list[str]:
        """Tokenize any text with the merges learned so far, or with only the first `merges`."""
        check_length(MAX_SAMPLE_CHARS, text, "text to try")
        return [
            token
            for piece in self._pieces(text)
            for token in replay(list(piece), self._merges_within(piece, merges), self.rules)
        ]

    def trees(self, word: str, merges: int | None = None) -> list[Tree]:
        """Return a word's merge trees, from all the merges so far or only the first few."""
        check_length(MAX_WORD_CHARS, word, "word")
        if not (pieces := self._pieces(word)) or not word:
            raise InputError("the word is empty")
        return [
            tree
            for piece in pieces
            for tree in grow(piece, self._merges_within(piece, merges), self.rules)
        ]

    def _merges_within(self, piece: str, most: int | None) -> list[Pair]:
        """Return the merges whose token occurs in `piece`. No other can apply to it."""
        return [(a, b) for a, b in self.merges[:most] if a in piece and a + b in piece]

    def _pieces(self, text: str) -> list[str]:
        return [f"{word} " for word in text.split()] if self.words else [text]


def start_trace(
    text: str | None,
    file: Path | None = None,
    threshold: int | None = None,
    vocab_size: int | None = None,
    words: bool = False,
    rules: Sequence[str] = (),
) -> Trace:
    """Prepare to train on a text or a file. Each of `rules` is written as TOPIC=VALUE."""
    if (text is None) == (file is None):
        raise InputError("give either a text or --file to train on")
    if threshold and vocab_size:
        raise InputError("give either --threshold or --vocab-size")
    values = {topic: value for topic, _, value in (each.partition("=") for each in rules)}
    if unknown := values.keys() - TOPICS.keys():
        raise InputError(f"a rule's topic is one of {', '.join(TOPICS)}, not {min(unknown)!r}")
    try:
        chosen = Rules(**values)
    except ValueError as error:
        raise InputError(str(error)) from None
    text = read_text(file, MAX_TEXT_CHARS + 1) if file else text or ""
    return Trace(text, chosen, words, threshold or (1 if vocab_size else 2), vocab_size)


def length(chunks: Sequence[Chunk[str]]) -> int:
    """Return how many tokens the text has."""
    return sum(len(tokens) * weight for tokens, weight in chunks)
