"""The mistakes in the bytes question, and the tokenizers that make them."""

from collections.abc import Mapping, Sequence
from functools import partialmethod

from bpekata.course.mistakes import Mistake, WrongCode, wrong_versions
from bpekata.subjects.bytes import wrong_code as wrong
from bpekata.subjects.bytes.reference import Tokenizer

MISTAKES = [
    Mistake(
        "code-points-for-bytes",
        headline="you start from code points, and not from bytes",
        rule="The base tokens are the bytes of the text's UTF-8, so é is 195 and 169.",
        hint="`ord` gives a code point. Start from `text.encode()`.",
        kata=12,
        wrong={"Bytes": [wrong.CodePoints]},
    ),
    Mistake(
        "one-merge-too-many",
        headline="you learn one merge too many",
        rule="A vocab of 256 + m holds m merges, so its last id is vocab_size - 1.",
        hint="Try a vocab_size of 256. How many rounds does your loop make?",
        kata=12,
        wrong={"Bytes": [wrong.OneMergeTooMany]},
    ),
    Mistake(
        "vocab-size-as-merges",
        headline="you take vocab_size for the number of merges",
        rule="The 256 bytes count towards vocab_size.",
        hint="Learn vocab_size - 256 merges.",
        kata=12,
        wrong={"Bytes": [wrong.SizeAsMerges]},
    ),
    Mistake(
        "vocab-size-not-checked",
        headline="you accept a vocab_size below 256",
        rule="A vocab_size below 256 raises ValueError.",
        hint="Check it on the first line of train.",
        kata=12,
        wrong={"Bytes": [wrong.AnySize]},
    ),
    WrongCode("drops-last-token", {"Bytes": [wrong.DropsLastToken]}),
    WrongCode("encode-longest-match", {"Bytes": [wrong.LongestMatch]}),
    WrongCode("encode-leftmost-first", {"Bytes": [wrong.LeftmostFirst]}),
    WrongCode("retrain-keeps-state", {"Bytes": [wrong.KeepsMerges]}),
    WrongCode("decode-token-by-token", {"Bytes": [wrong.TokenByToken]}),
    WrongCode("negative-id-wraps", {"Bytes": [wrong.NegativeIdWraps]}),
    WrongCode("leaks-lookup-error", {"Bytes": [wrong.LeaksLookupError]}),
]

# Each of these follows a value of a rule, and is a mistake only if the interviewer has another.
OTHER_RULES = {
    "count-non-overlapping": ("overlap", "non-overlapping"),
    "tie-by-id": ("ties", "smallest-ids"),
    "tie-first-seen": ("ties", "first-seen"),
    "tie-largest": ("ties", "largest-pair"),
    "crashes-when-empty": ("no-pair", "raise"),
    "broken-utf8-raises": ("broken-utf8", "raise"),
}


def mistake_names(rules: Mapping[str, str]) -> list[str]:
    """Return the mistakes that a tokenizer can make under some rules."""
    of_rules = [name for name, (topic, value) in OTHER_RULES.items() if rules[topic] != value]
    return [*(each.name for each in MISTAKES), *of_rules]


def tokenizer_class(names: Sequence[str], rules: Mapping[str, str], change: str = "") -> type:
    """Return a new class that makes the named mistakes, and is otherwise right."""
    classes = dict(wrong_versions("Bytes", MISTAKES))
    bases = [classes[name] for name in names if name in classes]
    rules = {**rules, **dict(OTHER_RULES[name] for name in names if name in OTHER_RULES)}
    members = {"__init__": partialmethod(Tokenizer.__init__, rules, change)}
    return type("Tokenizer", (*bases, Tokenizer), members)  # type: ignore[arg-type]
