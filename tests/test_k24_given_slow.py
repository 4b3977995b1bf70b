from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import byte_alphabet
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.naming import named
from bpekata.checks.prose import random_words
from bpekata.checks.sampling import (
    Estimator,
    accuracy_failure,
    count_syllables,
    count_words,
    hex_then_prose,
    prose_then_hex,
    sampling_mistake,
)
from bpekata.checks.speed import SpeedTest
from bpekata.checks.texts import short_texts, texts_with_runs
from bpekata.runner.failure import Failed, Failure
from bpekata.solutions.k24_given_slow import slow_tokenize
from bpekata.subjects.passes.mistakes import TOKENIZE


def test_an_id_whose_pass_is_over_never_returns(kata):
    assert kata.tokenize(b"abc", byte_alphabet(b"abc", b"ab")) == [257, 99], TOKENIZE.name(kata)
    assert kata.tokenize(b"abc", byte_alphabet(b"abc", b"bc")) == [97, 257], TOKENIZE.name(kata)


def test_any_split_of_a_token_will_do(kata):
    for first, second in [(b"bc", b"ab"), (b"ab", b"bc")]:
        alphabet = byte_alphabet(first, second, b"abc")
        assert kata.tokenize(b"abc", alphabet) == [258], TOKENIZE.name(kata)


def test_the_lower_id_goes_first(kata):
    assert kata.tokenize(b"abc", byte_alphabet(b"bc", b"ab")) == [97, 256], TOKENIZE.name(kata)


def test_a_pass_goes_from_left_to_right(kata):
    assert kata.tokenize(b"aaaaa", byte_alphabet(b"aa")) == [256, 256, 97], TOKENIZE.name(kata)


def test_there_may_be_no_data_or_no_longer_token(kata):
    assert kata.tokenize(b"", byte_alphabet(b"ab")) == []
    assert kata.tokenize(b"a", byte_alphabet(b"aa")) == [97]
    assert kata.tokenize(b"ab", byte_alphabet()) == [97, 98]


def test_any_byte_may_be_in_a_token(kata):
    for byte in range(256):
        pair = bytes([byte, 255 - byte])
        assert kata.tokenize(pair * 2 + pair[:1], byte_alphabet(pair, pair * 2)) == [257, byte]


def test_a_token_may_be_long(kata):
    alphabet = byte_alphabet(*(b"a" * 2**power for power in range(1, 10)))
    assert kata.tokenize(b"a" * 515, alphabet) == [264, 256, 97]


def test_every_short_text_gets_the_same_ids(kata):
    for tokens in permutations([b"ab", b"ba", b"aa", b"aba"]):
        alphabet = byte_alphabet(*tokens, b"aaba", b"abab")
        for text in short_texts(5, "ab"):
            assert kata.tokenize(text.encode(), alphabet) == slow_tokenize(text.encode(), alphabet)


def test_the_alphabet_is_any_sequence_and_is_left_as_it_was(kata):
    alphabet = byte_alphabet(b"bc", b"abc", b"ab")
    assert kata.tokenize(b"abc", alphabet) == [257]
    assert alphabet == byte_alphabet(b"bc", b"abc", b"ab"), "mutates-input"
    assert kata.tokenize(b"abc", tuple(alphabet)) == [257]


def test_calls_do_not_affect_one_another(kata):
    first, second = byte_alphabet(b"ab", b"ba"), byte_alphabet(b"ba", b"ab")
    cases = [(b"aba", first), (b"aba", second), (b"bab", first)]
    assert_calls_are_independent(kata, "tokenize", *cases)


def test_texts_full_of_runs_get_the_same_ids(kata):
    random = Random(0)
    for data in (text.encode() for text in texts_with_runs(300, 40)):
        parts = [data[i : i + n] for n in range(2, 7) for i in range(len(data) - n + 1)]
        tokens = dict.fromkeys(random.choices(parts, k=25))
        # They are roughly in the order of their length, so that most of them can be made.
        alphabet = byte_alphabet(*sorted(tokens, key=lambda t: len(t) + 2.5 * random.random()))
        assert kata.tokenize(data, alphabet) == slow_tokenize(data, alphabet)


@given(st.data(), st.sampled_from(["ab", "abc", "a \n", "\0\xff\xc3"]))
def test_any_alphabet_gives_the_same_ids(kata, drawn, letters):
    words = strategies.spelled_in(letters, 4).map(lambda text: text.encode("latin-1"))
    tokens = [t for t in dict.fromkeys(drawn.draw(st.lists(words, max_size=20))) if len(t) > 1]
    data = drawn.draw(strategies.spelled_in(letters)).encode("latin-1")
    alphabet = byte_alphabet(*tokens)
    assert kata.tokenize(data, alphabet) == slow_tokenize(data, alphabet)


@cache
def english(size, tokens=None):
    """Return some text, and an alphabet of its most frequent runs of up to eight bytes."""
    data = random_words(size).encode()[:size]
    sample = data[:40_000]
    counts = Counter(sample[i : i + n] for n in range(2, 9) for i in range(len(sample) - n + 1))
    return data, byte_alphabet(*(token for token, _ in counts.most_common(tokens or size // 50)))


def test_real_text_gets_the_same_ids(kata):
    data, alphabet = english(1000, 300)
    assert kata.tokenize(data, alphabet) == slow_tokenize(data, alphabet)


@pytest.mark.parametrize(
    ("data", "budget"),
    [(b"abc", 3), (b"", 0), (b"", 9), (b"a word " * 20, 500), (b"ab" * 5000, 10_000)],
    ids=["just", "empty", "empty with room", "with room", "long"],
)
def test_the_count_is_exact_if_the_data_fits_the_budget(kata, data, budget):
    for count in (count_words, count_syllables):
        estimate = Estimator(kata, data, count)(budget)
        assert estimate.value == pytest.approx(count(data)), "estimate-not-exact"
        assert estimate.spent <= budget, "over-budget"


@pytest.mark.parametrize("budget", [100, 101, 199, 999, 1000, 4321, 10_000])
def test_all_the_calls_together_stay_within_the_budget(kata, budget):
    for data in [b"a" * (budget + 1), b"ab" * budget, prose_then_hex]:
        for seed in range(5):
            assert Estimator(kata, data, count_words)(budget, seed).spent <= budget, "over-budget"


@pytest.mark.parametrize("budget", [0, 1, 7, 19, 99])
def test_a_tiny_budget_may_be_refused_but_not_exceeded(kata, budget):
    estimator = Estimator(kata, b"a word " * 100, count_words)
    with suppress(Exception):
        estimator(budget)
    assert sum(map(len, estimator.samples)) <= budget, "over-budget"


def test_the_same_seed_gives_the_same_estimate(kata):
    estimator = Estimator(kata, prose_then_hex, count_words)
    for seed in range(3):
        first = estimator(10_000, seed).value
        assert estimator(10_000, seed).value == first, "Take all randomness from `rng`."


@pytest.mark.long
@pytest.mark.parametrize(
    ("data", "count"), [(prose_then_hex, count_words), (hex_then_prose, count_syllables)]
)
def test_the_estimate_is_close_on_uneven_data(kata, data, count):
    estimator, values = Estimator(kata, data, count), []
    for runs in (30, 300):  # A plainly wrong estimate need not wait for the second round.
        estimates = [estimator(10_000, seed) for seed in range(len(values), runs)]
        assert max(each.spent for each in estimates) <= 10_000, "over-budget"
        values += [each.value for each in estimates]
        if broken := accuracy_failure(values, count(data())):
            expected, actual = broken
            message = "your estimates are too far from the true count."
            failure = Failure("wrong-answer", message, expected=expected, actual=actual)
            name = sampling_mistake(estimates, data(), count)
            raise Failed(named(failure, name) if name else failure)


LIMIT = 6  # times the reference, which is a plain heap over a linked list


@pytest.mark.speed
def test_500_kb_with_10000_tokens_is_fast(kata):
    SpeedTest("tokenize", "English", english, 500_000, LIMIT).run(kata)


@pytest.mark.speed
def test_the_ids_are_right_at_both_ends_of_500_kb(kata):
    """A clear pass above stops before 500 KB. This data is as long, and has little to merge."""

    def far_apart(size):
        text, alphabet = english(size // 12, size // 50)
        return text[: size // 50] + b"\0" * (size - size // 25) + text[-size // 50 :], alphabet

    about = "English at both ends"
    wide = 100  # The reference is 15 times faster on this data. The tests around it grade speed.
    SpeedTest("tokenize", about, far_apart, 500_000, wide, to_the_end=True).run(kata)


@pytest.mark.speed
def test_a_run_is_fast(kata):
    def run(size):
        return b"a" * size, byte_alphabet(*(b"a" * 2**power for power in range(1, 6)))

    SpeedTest("tokenize", "aaaa…", run, 125_000, LIMIT, baseline=english).run(kata)
