"""Training as a story that can be told one round at a time, for `trace` and `tree`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bpekata.errors import InputError
from bpekata.oracle import training
from bpekata.oracle.encoding import replay
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Chunk, Pair, Round
from bpekata.oracle.trees import Tree, grow

LONGEST_TEXT = 1_000_000
LONGEST_SAMPLE = 2_000  # a text to tokenize along the way
LONGEST_WORD = 100
_PATIENCE = 12_000_000  # The oracle reads every token in every round; this is some seconds.


class Story:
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

    def rounds(self, patient: bool = False) -> Iterator[Round[str]]:
        """Yield each round, once its merge is among `merges`. Unless `patient`, give up in time."""
        rounds, work = training.rounds(self.chunks, self.threshold, self.rules), 0
        while not self.ending:
            if len(self.alphabet) + len(self.merges) == self._vocab_size:
                self.ending = f"The vocab has reached {self._vocab_size} tokens."
            elif work > _PATIENCE and not patient:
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
        return [
            tree for piece in self._pieces(word) for tree in grow(piece, self.merges, self.rules)
        ]

    def _pieces(self, text: str) -> list[str]:
        return [f"{word} " for word in text.split()] if self.words else [text]


def length(chunks: Sequence[Chunk[str]]) -> int:
    """Return how many tokens the text has."""
    return sum(len(tokens) * weight for tokens, weight in chunks)


def refuse_over(limit: int, text: str, what: str) -> None:
    if len(text) > limit:
        raise InputError(f"the {what} is over the limit of {limit:,} characters")
