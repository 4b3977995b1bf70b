"""A right tokenizer, and a wrong one for each named mistake, to run a learner's tests against.

Each has only the public interface of the interview's class. Each differs from the right one in one
step, so a test that fails on it has caught that mistake and no other.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, TypeVar

from bpekata.course.rounds import RIGHT_UNDER
from bpekata.diagnosis import wrong_steps
from bpekata.diagnosis.probe_set import Names
from bpekata.diagnosis.wrong_encoders import Encoder, encoders
from bpekata.diagnosis.wrong_steps import Choose, Merge
from bpekata.oracle import encoding, training
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair

T = TypeVar("T")


class NotInInterface(AttributeError):
    """A test has used something that only its author's own class has."""


@dataclass(frozen=True)
class _Behaviour:
    """What a tokenizer does. Where a step is None, it follows `rules`."""

    rules: Rules
    choose: Choose | None = None
    merge: Merge | None = None
    encoder: Encoder | None = None
    mistake_name: str = ""  # the name of a mistake that is a single line of `_Tokenizer`


# The mistakes that are another value of a rule.
_OTHER_RULES = {
    "count-non-overlapping": "overlap",
    "tie-joined": "ties",
    "tie-first-seen": "ties",
    "tie-largest": "ties",
    "merge-right-to-left": "direction",
    "ids-first-seen": "ids",
}
_CHOICES = ["tie-by-id", "tie-before-count"]
# merge-by-joined is not here: no two pairs in a tokenizer's text ever spell the same token.
_MERGES = ["merge-first-only", "merge-reuses-token", "merge-crosses-tokens", "merge-collapses-run"]
_ENCODERS = [
    "encode-longest-match",
    "encode-leftmost-first",
    "encode-latest-first",
    "encode-most-frequent",
    "encode-never-merges",
]

IN_TRAINING = [
    "threshold-strict",
    "threshold-not-checked",
    "crashes-when-empty",
    "drops-last-token",
    *(name for name, topic in _OTHER_RULES.items() if topic != "ids"),
    *_CHOICES,
    *_MERGES,
    "retrain-keeps-state",
    "instances-share-state",
]
IN_ENCODING = [
    *_ENCODERS,
    "ids-first-seen",
    "unseen-dropped",
    "unknown-id-dropped",
    "negative-id-wraps",
    "leaks-lookup-error",
    "mutates-input",
]


def mistake_names(rules: Rules = HOUSE, with_encoding: bool = True) -> list[str]:
    """Return the mistakes that a tokenizer can make under some rules."""
    names = IN_TRAINING + IN_ENCODING if with_encoding else IN_TRAINING
    return [name for name in names if RIGHT_UNDER.get(name) not in vars(rules).values()]


def tokenizer_class(mistake: str | None, rules: Rules = HOUSE) -> type:
    """Return a new class that makes one named mistake, or none.

    >>> tokenizer = tokenizer_class("threshold-strict")()
    >>> tokenizer.train("abab", 2)
    >>> tokenizer.merges
    []
    """
    return type("Tokenizer", (_Tokenizer,), {"_spec": _behaviour(mistake, rules), "_shared": {}})


def _behaviour(name: str | None, rules: Rules) -> _Behaviour:
    is_mirrored = rules.direction != HOUSE.direction
    if name in _OTHER_RULES:
        return _Behaviour(replace(rules, **{_OTHER_RULES[name]: RIGHT_UNDER[name]}))
    if name in _CHOICES:
        return _Behaviour(rules, _named(name, wrong_steps.CHOICES + wrong_steps.CHOICES_BY_ID))
    if name in _MERGES:
        merge = _named(name, wrong_steps.MERGE_VARIANTS)
        return _Behaviour(rules, merge=partial(_from_the_right, merge) if is_mirrored else merge)
    if name in _ENCODERS:
        mirrored = (each for names, each in encoders() if names == (name, "merge-right-to-left"))
        encoder = _named(name, list(encoders()))
        return _Behaviour(rules, encoder=next(mirrored, encoder) if is_mirrored else encoder)
    return _Behaviour(rules, mistake_name=name or "")


def _named(name: str, steps: Sequence[tuple[Names, T]]) -> T:
    return next(step for names, step in steps if names == (name,))


def _from_the_right(merge: Merge, tokens: Sequence[str], pair: Pair) -> list[str]:
    def mirrored(tokens: Sequence[str]) -> list[str]:
        return [token[::-1] for token in reversed(tokens)]

    return mirrored(merge(mirrored(tokens), (pair[1][::-1], pair[0][::-1])))


class _Tokenizer:
    _spec: _Behaviour
    _shared: dict[str, Any]

    def __init__(self) -> None:
        if self._spec.mistake_name == "instances-share-state":
            self.__dict__ = self._shared
        self.merges: list[Pair] = []
        self._ids_by_token: dict[str, int] = {}

    def __getattr__(self, name: str) -> Any:
        raise NotInInterface(name)

    def train(self, text: str, threshold: int) -> None:
        rules, mistake_name = self._spec.rules, self._spec.mistake_name
        if threshold < 1 and mistake_name != "threshold-not-checked":
            raise ValueError(f"threshold must be at least 1, not {threshold}")
        merges = list(self.merges) if mistake_name == "retrain-keeps-state" else []
        least = threshold + 1 if mistake_name == "threshold-strict" else threshold
        tokens = list(text)
        for _ in range(len(text) + 1):  # A wrong merge may never shorten the list.
            counts = training.count([(tokens, 1)], rules)
            if not counts and mistake_name == "crashes-when-empty":
                raise ValueError("max() arg is an empty sequence")
            if (pair := training.choose(counts, least, rules)) is None:
                break
            if self._spec.choose:
                eligible = {each: count for each, count in counts.items() if count >= least}
                pair = self._spec.choose(eligible, encoding.build_vocab(text, merges, rules))
            merges.append(pair)
            tokens = self._merge_everywhere(tokens, pair)
        self.merges, self._ids_by_token = merges, encoding.build_vocab(text, merges, rules)

    def encode(self, text: str) -> list[int]:
        if self._spec.encoder:
            tokens = self._spec.encoder(text, self.merges)
        else:
            tokens = reduce(self._merge_everywhere, self.merges, list(text))
        number: Callable[..., list[int]] = encoding.encode  # With no merges, it only looks up.
        return self._looked_up(partial(number, tokens, []), "unseen-dropped")

    def decode(self, ids: Sequence[int]) -> str:
        wanted, size = list(ids), len(self._ids_by_token)
        if self._spec.mistake_name == "negative-id-wraps":
            wanted = [each + size if each < 0 else each for each in ids]
        if self._spec.mistake_name == "mutates-input" and isinstance(ids, list):
            ids.clear()
        return self._looked_up(partial(encoding.decode, wanted), "unknown-id-dropped")

    def _merge_everywhere(self, tokens: list[str], pair: Pair) -> list[str]:
        if self._spec.merge:
            return self._spec.merge(tokens, pair)
        merged = training.merge(tokens, pair, self._spec.rules)
        loses_last = self._spec.mistake_name == "drops-last-token" and merged[-1:] == tokens[-1:]
        return merged[:-1] if loses_last else merged

    def _looked_up(self, look_up: Callable[[Mapping[str, int], Rules], T], drops: str) -> T:
        if self._spec.mistake_name == drops:
            return look_up(self._ids_by_token, Rules(unknown="skip"))
        if self._spec.mistake_name != "leaks-lookup-error":
            return look_up(self._ids_by_token, self._spec.rules)
        try:
            return look_up(self._ids_by_token, Rules(unknown="raise"))
        except ValueError as error:
            raise KeyError(*error.args) from None
