"""Train one round at a time, so that a learner can watch the tokens and their trees grow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from bpekata.errors import InputError
from bpekata.files import read_text
from bpekata.oracle import training
from bpekata.oracle.encoding import replay
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.oracle.training import Chunk, Pair, Round
from bpekata.oracle.trees import Tree, grow

LONGEST_TEXT = 1_000_000
LONGEST_SAMPLE = 2_000  # a text to tokenize along the way
LONGEST_WORD = 100
_MOST_WORK = 12_000_000  # tokens read, over all rounds; the oracle needs some seconds for this


class Trace:
    """With `words`, merges stay within words, and each word ends in a space, as in kata 11."""

    def __init__(
        self, text: str, rules: Rules, words: bool, threshold: int, vocab_size: int | None
    ) -> None:
        refuse_over(LONGEST_TEXT, text, "text")
        self.rules, self.words, self.threshold = rules, words, threshold
        self.chunks: Sequence[Chunk[str]] = [
            (list(piece), weight) for piece, weight in Counter(self._pieces(text)).items()
        ]
        self.alphabet = {char for tokens, _ in self.chunks for char in tokens}
        self.merges: list[Pair] = []
        self.ending = ""  # why training stopped, once it has
        self._vocab_size = vocab_size
        if vocab_size is not None and vocab_size < len(self.alphabet):
            raise InputError(f"--vocab-size is below the text's {len(self.alphabet)} characters")

    def rounds(self, unlimited: bool = False) -> Iterator[Round[str]]:
        """Yield each round, after adding its merge to `merges`. A long text is cut short."""
        rounds, work = training.rounds(self.chunks, self.threshold, self.rules), 0
        while not self.ending:
            if len(self.alphabet) + len(self.merges) == self._vocab_size:
                self.ending = f"The vocab has reached {self._vocab_size} tokens."
            elif work > _MOST_WORK and not unlimited:
                self.ending = (
                    "Stopped early: this trainer is slow. `bpekata train` is the fast one."
                )
            elif step := next(rounds, None):
                work += sum(len(tokens) + 5 for tokens, _ in step.before)
                self.merges.append(step.pair)
                self.chunks = step.after
                yield step
            elif any(len(tokens) > 1 for tokens, _ in self.chunks):
                self.ending = f"No pair reaches the threshold of {self.threshold}."
            else:
                self.ending = "No pair is left."

    def tokenize(self, text: str) -> list[str]:
        """Return the tokens of any text, by the merges so far."""
        refuse_over(LONGEST_SAMPLE, text, "text to try")
        pieces = self._pieces(text)
        return [token for piece in pieces for token in replay(list(piece), self.merges, self.rules)]

    def trees(self, word: str) -> list[Tree]:
        """Return the merge trees of a word, by the merges so far."""
        refuse_over(LONGEST_WORD, word, "word")
        if not (pieces := self._pieces(word)) or not word:
            raise InputError("the word is empty")
        return [tree for piece in pieces for tree in grow(piece, self.merges, self.rules)]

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
    text = read_text(file, LONGEST_TEXT + 1) if file else text or ""
    return Trace(text, chosen, words, threshold or (1 if vocab_size else 2), vocab_size)


def length(chunks: Sequence[Chunk[str]]) -> int:
    """Return how many tokens the text has."""
    return sum(len(tokens) * weight for tokens, weight in chunks)


def refuse_over(limit: int, text: str, what: str) -> None:
    if len(text) > limit:
        raise InputError(f"the {what} is over the limit of {limit:,} characters")
