"""Make a tokenizer class under any rules: a right one, or one that makes a single named mistake."""

from dataclasses import replace

from bpekata.course.mistakes import mistakes
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.subjects.bpe.mistakes import IN_ENCODING, IN_TRAINING
from bpekata.subjects.bpe.stand_in import StandIn


def mistake_names(rules: Rules = HOUSE, with_encoding: bool = True) -> list[str]:
    """Return the mistakes that a tokenizer can make under some rules."""
    listed = IN_TRAINING + IN_ENCODING if with_encoding else IN_TRAINING
    return [each.name for each in listed if each.right_under not in list(vars(rules).items())]


def tokenizer_class(name: str | None, rules: Rules = HOUSE, change: str = "") -> type:
    """Return a new class that makes one named mistake, or none.

    >>> tokenizer = tokenizer_class("threshold-strict")()
    >>> tokenizer.train("abab", 2)
    >>> tokenizer.merges
    []
    """
    mistake = mistakes()[name] if name else None
    usual = {step: versions[0] for step, versions in mistake.wrong.items()} if mistake else {}
    base = usual.pop("Tokenizer", StandIn)
    if base is not StandIn:
        usual = {}
    elif mistake and mistake.right_under:  # Then it is just another value of a rule.
        rules, usual = replace(rules, **dict([mistake.right_under])), {}
    members = {"_rules": rules, "_change": change, "_wrong_steps": usual}
    return type("Tokenizer", (base,), members)  # type: ignore[arg-type]
