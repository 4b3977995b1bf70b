"""The prompt's example, and running a candidate's tokenizer on it or on a text of their own."""

from collections.abc import Iterator

from bpekata.checks.spy import Spy
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import train
from bpekata.runner.answer import Answer
from bpekata.subjects.subject import ExampleCall

EXAMPLE = ("abababa", 2)


def says_lexicographic(rules: Rules) -> bool:
    """Return whether the question, as put under these rules, says how ties go."""
    return rules.ties.startswith("smallest")


def run_example(answer: Answer, rules: Rules, encodes: bool) -> Iterator[ExampleCall]:
    text, tokenizer = EXAMPLE[0], Spy.on(answer).Tokenizer()
    tokenizer.train(*EXAMPLE)
    output, merges = answer.guard.output, repr(tokenizer.merges)
    yield ExampleCall(f"merges after train{EXAMPLE}", repr(train(*EXAMPLE, rules)), merges, output)
    if encodes:
        decoded = tokenizer.decode(tokenizer.encode(text))
        yield ExampleCall(f"decode(encode({text!r}))", repr(text), repr(decoded))


def run_input(answer: Answer, text: str, threshold: int, encodes: bool) -> Iterator[ExampleCall]:
    tokenizer = Spy.on(answer).Tokenizer()
    tokenizer.train(text, threshold)
    output, merges = answer.guard.output, repr(tokenizer.merges)
    yield ExampleCall(f"merges after train{text, threshold}", None, merges, output)
    if encodes:
        ids = tokenizer.encode(text)
        yield ExampleCall(f"encode({text!r})", None, repr(ids), answer.guard.output)
        yield ExampleCall(f"decode({ids})", None, repr(tokenizer.decode(ids)), answer.guard.output)
