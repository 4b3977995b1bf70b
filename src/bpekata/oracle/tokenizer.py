"""The oracle behind kata 7's interface."""

from collections.abc import Sequence

from bpekata.oracle import encoding, training
from bpekata.oracle.rules import HOUSE, Rules


class Tokenizer:
    """The answer that an interviewer with these rules expects."""

    def __init__(self, rules: Rules = HOUSE) -> None:
        self.rules = rules
        self.merges: list[training.Pair] = []
        self.vocab: dict[str, int] = {}

    def train(self, text: str, threshold: int) -> None:
        self.merges = training.train(text, threshold, self.rules)
        self.vocab = encoding.build_vocab(text, self.merges, self.rules)

    def encode(self, text: str) -> list[int]:
        return encoding.encode(text, self.merges, self.vocab, self.rules)

    def decode(self, ids: Sequence[int]) -> str:
        return encoding.decode(ids, self.vocab, self.rules)
