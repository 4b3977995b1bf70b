"""The calls of the hidden tests. They look only at what `encode` and `decode` give."""

from collections.abc import Iterator, Mapping
from itertools import product

from bpekata.checks.prose import prose
from bpekata.checks.texts import ALPHABETS, AWKWARD, short_texts, texts_with_runs
from bpekata.diagnosis import inputs
from bpekata.diagnosis.tokenizer import TOKENIZER, decode, encode, trained
from bpekata.runner.calls import Call, Step, Variable
from bpekata.subjects.bytes import reference
from bpekata.subjects.bytes.reference import SPECIAL

EXAMPLE = ("abcdabceab", 258)
EXAMPLE_TEXT = "abcé"
# A lone continuation, a cut character, a cut one before a letter, an overlong form, a surrogate.
BROKEN = [[128], [255], [195], [97, 226, 130], [226, 130, 97], [192, 128], [237, 160, 128]]

Rules = Mapping[str, str]


def _corpora() -> Iterator[str]:
    yield from [EXAMPLE[0], "aaabdaaabac", "éé!", "a" * 300, *texts_with_runs(30)]
    yield from (f"{char * 3}e{char}e{char}" for char in AWKWARD)
    texts = inputs.random_texts(3 * len(ALPHABETS), 40)
    for alphabet, text in zip(ALPHABETS * 3, texts, strict=True):
        yield text.translate(dict(zip(b"abcd", alphabet * 2, strict=False)))


def _trainings(rules: Rules) -> Iterator[tuple[str, int, list[str]]]:
    """Yield texts with a vocab size that they can fill, and texts to encode after that."""
    for corpus in _corpora():
        merges = [each.pair for each in reference.rounds({**rules, "no-pair": "stop"}, corpus, 999)]
        tokens = [tuple(each.decode(errors="ignore") for each in pair) for pair in merges[:6]]
        others = inputs.texts_for(corpus[:4], [(left, right) for left, right in tokens], 6)
        yield corpus, 256 + (len(merges) + 1) // 2, [corpus, *others]
        yield corpus, 256 + len(merges), [corpus, corpus[1:] + corpus[::-1]]
    # These grow by doubling, because the time allowed for a call grows with the calls before it.
    for length, merges_wanted in [(125, 35), (250, 70), (500, 140), (900, 270)]:
        yield prose()[:length], 256 + merges_wanted, [prose()[: length + 60]]


def encoding(rules: Rules) -> Iterator[Call]:
    yield trained(*EXAMPLE, encode(EXAMPLE_TEXT))
    for text in sorted([*short_texts(5), "aaabab", "cbcbab", "aaabaaab"], key=len):
        yield from (trained(text, 256 + n, encode(text)) for n in range(max(len(text), 1) + 1))
    yield from (trained(text, size, encode("a")) for text, size in product(["ab", ""], [255, 0]))
    yield trained("abab", 50_000, encode("ababab"))
    yield from (trained("abab", 257, encode(text)) for text in ["", "z", "é日😀", "\0", SPECIAL])
    yield from in_each_state(encode("ababbcbc"))
    kept = encode("aba")._replace(target="ids")
    yield trained("abab", 257, kept, Step("clear", (), Variable("ids")), encode("aba"))
    for corpus, size, texts in _trainings(rules):
        yield from (trained(corpus, size, encode(text)) for text in texts)


def decoding(rules: Rules) -> Iterator[Call]:
    valid = [[], [97], [256, 0], [195, 169], [*"\ufeff\ufffd日😀".encode()], [*range(128)]]
    for ids in [*valid, *BROKEN, [257], [97, 999], [-1], [256, -2], [-999]]:
        yield trained("abab", 257, decode(ids))
    yield trained("é", 257, decode([256, 169, 256]))
    yield trained("ab", 300, decode([257]))  # It is below the vocab size, and yet no token has it.
    yield from (call for ids in ([256], [257]) for call in in_each_state(decode(ids)))
    round_trip = Step("decode", (Variable("ids"),), TOKENIZER)
    for corpus, size, _ in _trainings(rules):
        if len(corpus) < 200:
            yield trained(corpus, size, encode(corpus)._replace(target="ids"), round_trip)
        yield trained(corpus, size, decode(list(range(256, size))))


def in_each_state(query: Step) -> Iterator[Call]:
    """Yield a query on a tokenizer that is trained twice, or is one of two."""
    for again in product(["bcbcbc", "b", ""], [256, 257, 258]):
        yield trained("ababab", 258, query, Step("train", again, TOKENIZER), query)
    yield trained("ababab", 258, *trained("bcbcbc", 258, name="u"), query)


def after_a_change(change: str) -> Iterator[Call]:
    if change == "split":
        longer = [text.replace("d", " ") for text in inputs.random_texts(60, 40)]
        others = ["a\nb a\nb\ta\nb\ta", "the cat and the hat and the bat", "é é  é\xa0é\xa0é"]
        for text, size in product([*short_texts(5, "ab "), *others, *longer], [257, 259, 300]):
            yield from (trained(text, size, encode(each)) for each in (text, text[::-1]))
        yield trained("a b a b", 258, decode([97, 256, 257]))
        return
    texts = [SPECIAL, "ab", f"a{SPECIAL}b", f"ab{SPECIAL * 2}é", "<|end|", f"<|{SPECIAL}|>", ""]
    for corpus, size in [("abab", 256), ("abab", 258), ("ab", 300), ("<|<|end", 258)]:
        yield from (trained(corpus, size, encode(text)) for text in texts)
        yield from (trained(corpus, size, decode([97, n, 98])) for n in range(255, 261))
    yield from in_each_state(encode(f"abbc{SPECIAL}"))


CALLS = {"encoding": encoding, "decoding": decoding}
