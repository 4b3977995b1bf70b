"""Work out which rules a candidate's code follows, and which mistakes it makes."""

from collections.abc import Iterator
from itertools import product
from types import SimpleNamespace
from typing import NamedTuple

from bpekata.checks.outcomes import Raised, outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis.tokenizer import TOKENIZER, decode, encode, trained
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call, Step
from bpekata.subjects.bytes.mistakes import OTHER_RULES, tokenizer_class
from bpekata.subjects.classes.comparing import agrees
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.subject import Findings


class _Probes(NamedTuple):
    """Calls that tell some rules and mistakes apart, and that depend little on any others."""

    topics: list[str]
    mistakes: list[str]
    calls: list[Call]


_CORPORA = [
    "abcdabceab",
    "aaabcbcde",
    "cbcbababd",
    "aaabaaabcd",
    "abcdabcebcfbcgbchabiab",
    "ababcdefg",
]
_PROBES = [
    _Probes([], ["code-points-for-bytes"], [trained("abc", 256, encode("éñ"))]),
    _Probes([], ["drops-last-token"], [trained("ababcde", 257, encode("abxy"))]),
    _Probes(
        ["overlap", "ties"],
        [
            "one-merge-too-many",
            "vocab-size-as-merges",
            "encode-longest-match",
            "encode-leftmost-first",
        ],
        [
            trained(corpus, size, encode(text))
            for corpus, size in product(_CORPORA, range(256, 260))
            for text in (corpus, "abcabcd")
        ],
    ),
    _Probes(["no-pair"], [], [trained(text, 300, encode("")) for text in ("", "ab")]),
    _Probes([], ["vocab-size-not-checked"], [trained("abc", 255, encode(""))]),
    _Probes(
        ["broken-utf8"],
        ["decode-token-by-token"],
        [trained("abc", 256, decode(ids)) for ids in ([195, 169], [97, 128])],
    ),
    _Probes(
        [],
        ["negative-id-wraps", "leaks-lookup-error"],
        [trained("abc", 256, decode([token_id])) for token_id in (-200, 999)],
    ),
]


def find_assumptions(answer: Answer, interviewer: Interviewer) -> Iterator[Findings]:
    """Yield the findings so far after each set of probes, since the answer may hang in the next."""
    spy, found = Spy.on(answer, strict=False), Findings({}, [])
    for probes in _PROBES:
        evidence = [(call, outcome(spy.run, call)) for call in probes.calls]
        for theory in _theories(probes, found, interviewer):
            tokenizer = tokenizer_class(theory.mistakes, {**interviewer.rules, **theory.rules})
            module = SimpleNamespace(Tokenizer=tokenizer)
            if all(agrees(result, outcome(call.run, module)) for call, result in evidence):
                found = theory
                break
        unwanted = found.rules.items() - interviewer.rules.items()
        of_rules = [name for name, rule in OTHER_RULES.items() if rule in unwanted]
        yield Findings(found.rules, found.mistakes + of_rules)
    if any(_keeps_state(spy, query) for query in [encode("ababcdcd"), decode([256])]):
        yield Findings(found.rules, [*found.mistakes, *of_rules, "retrain-keeps-state"])


def _keeps_state(spy: Spy, query: Step) -> bool:
    """Say whether a tokenizer that is trained again differs from a new one."""
    first = trained("abababxy", 257, query)
    again = Call([*first, Step("train", ("cdcdcdxy", 257), TOKENIZER), query])
    calls = [first, again, trained("cdcdcdxy", 257, query)]
    before, after, fresh = (outcome(spy.run, call) for call in calls)
    return not isinstance(before, Raised) and after != fresh


def _theories(probes: _Probes, known: Findings, interviewer: Interviewer) -> Iterator[Findings]:
    """Yield each way to add to what is known. Those that blame the code least come first."""
    for mistakes in [[], *([name] for name in probes.mistakes)]:
        every = [interviewer.rules, *interviewer.round.all_rules]
        for values in dict.fromkeys(tuple(each[t] for t in probes.topics) for each in every):
            rules = dict(zip(probes.topics, values, strict=True))
            yield Findings(known.rules | rules, known.mistakes + mistakes)
