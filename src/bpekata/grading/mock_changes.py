"""The hidden tests for a requirement that changes during a mock."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from types import SimpleNamespace

from bpekata.checks.outcomes import Raised, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis import inputs
from bpekata.diagnosis.tokenizer import READ_MERGES, TOKENIZER, encode
from bpekata.interviewer.interviewer import Interviewer
from bpekata.oracle import encoding, training
from bpekata.oracle.rules import Rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call, Step
from bpekata.runner.failure import Failure


class ChangedTokenizer(Tokenizer):
    """The oracle, under one of the changes in rounds.toml."""

    def __init__(self, rules: Rules, change: str) -> None:
        super().__init__(rules)
        self.change = change

    def train(self, text: str, threshold: int, max_merges: int | None = None) -> None:
        if threshold < 1:
            raise ValueError(f"threshold must be at least 1, not {threshold}")
        self.merges, tokens = [], list(text)
        while len(self.merges) != max_merges:
            counts = self._eligible(training.count([(tokens, 1)], self.rules))
            if (pair := training.choose(counts, threshold, self.rules)) is None:
                break
            self.merges.append(pair)
            tokens = training.merge(tokens, pair, self.rules)
        self.vocab = encoding.build_vocab(text, self.merges, self.rules)

    def _eligible(self, counts: dict[training.Pair, int]) -> dict[training.Pair, int]:
        if self.change == "spaces":
            return {pair: count for pair, count in counts.items() if " " not in pair}
        if self.change == "longest-tie":
            ranks = {pair: (count, len("".join(pair))) for pair, count in counts.items()}
            best = max(ranks.values(), default=None)
            return {pair: count for pair, count in counts.items() if ranks[pair] == best}
        return counts


def run_change(answer: Answer, interviewer: Interviewer, change: str) -> Iterator[Failure]:
    """Yield the failure on the shortest input, if there is one."""
    spy = Spy.on(answer)
    right = SimpleNamespace(Tokenizer=partial(ChangedTokenizer, interviewer.rules, change))
    for call in _calls(change, with_encoding="part 2" in interviewer.round.parts):
        actual, expected = outcome(spy.run, call), outcome(call.run, right)
        if actual == expected:
            continue
        if isinstance(actual, Raised) and actual.error and not isinstance(expected, Raised):
            yield answer.describe(actual.error)
        else:
            shown = show_outcome(expected), show_outcome(actual)
            yield Failure("wrong-answer", "the result is wrong.", [], call, *shown)
        return


def _calls(change: str, with_encoding: bool) -> Iterator[Call]:
    short = ("".join(text) for size in range(6) for text in product("ab ", repeat=size))
    longer = (text.replace("d", " ") for text in inputs.random_texts(60, 40))
    others = ["a\nb a\nb\ta\nb\ta", "the cat and the hat and the bat", "a" * 40]
    limits = [(), (None,), (0,), (1,), (2,), (50,)] if change == "merge-limit" else [()]
    texts = sorted([*short, *longer, *others], key=len)
    for text, threshold, limit in [*product(texts, [2, 1], limits), ("ab", 0, ())]:
        steps = [Step("Tokenizer", target="t"), Step("train", (text, threshold, *limit), TOKENIZER)]
        yield Call([*steps, READ_MERGES])
        if with_encoding:
            yield Call([*steps, encode(text)])
