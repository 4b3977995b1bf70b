from itertools import permutations, product

from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.oracle.training import choose, count


def test_the_most_frequent_pair_wins(kata):
    assert kata.best_pair({("a", "b"): 2, ("c", "d"): 4, ("e", "f"): 3}, 1) == ("c", "d")


def test_a_count_equal_to_the_threshold_qualifies(kata):
    assert kata.best_pair({("a", "b"): 2}, 2) == ("a", "b")


def test_no_pair_wins_below_the_threshold(kata):
    assert kata.best_pair({("a", "b"): 1}, 2) is None


def test_no_pair_wins_when_there_is_none(kata):
    assert kata.best_pair({}, 1) is None


def test_the_smallest_pair_wins_a_tie(kata):
    assert kata.best_pair({("b", "a"): 2, ("a", "b"): 2, ("a", "c"): 2}, 2) == ("a", "b")


def test_a_tie_compares_the_left_tokens_first(kata):
    assert kata.best_pair({("aa", "a"): 2, ("a", "b"): 2}, 2) == ("a", "b")


def test_a_tie_compares_tokens_as_plain_strings(kata):
    tokens = ["a", "B", "aa", "b", "a ", "a\0", "10", "9", "\xe9", "z", "\uffff", "\U0001f600"]
    for first, second in permutations(tokens, 2):
        assert kata.best_pair({(first, "x"): 1, (second, "x"): 1}, 1) == (min(first, second), "x")
        assert kata.best_pair({("x", first): 1, ("x", second): 1}, 1) == ("x", min(first, second))


def test_every_small_table_has_the_right_winner(kata):
    pairs = [("a", "b"), ("a", "bc"), ("ab", "c"), ("aa", "a"), ("b", "a")]
    for order in permutations(pairs, 3):
        for *numbers, threshold in product([1, 2, 3], repeat=4):
            counts = dict(zip(order, numbers, strict=True))
            assert kata.best_pair(counts, threshold) == choose(counts, threshold)


def test_large_counts_compare_as_numbers(kata):
    for low in [9, 99, 256, 1000, 10**6, 10**12]:
        counts = {("a", "b"): low, ("c", "e"): low + 1, ("c", "d"): low + 1}
        assert kata.best_pair(counts, low + 1) == ("c", "d")
        assert kata.best_pair(counts, 1) == ("c", "d")
        assert kata.best_pair(counts, low + 2) is None


def test_calls_do_not_affect_one_another(kata):
    tables = [{("a", "b"): 2, ("b", "a"): 1}, {("a", "b"): 1, ("b", "a"): 2}, {}]
    assert_calls_are_independent(kata, "best_pair", *product(tables, [1, 3]))


@given(tokens=strategies.token_lists(), threshold=strategies.thresholds())
def test_any_counts_have_the_right_winner(kata, tokens, threshold):
    counts = count([(tokens, 1)])
    assert kata.best_pair(counts, threshold) == choose(counts, threshold)


def test_the_pairs_of_real_text_win_in_turn(kata):
    counts = count([(list(prose()[:2000]), 1)])
    while winner := choose(counts, 2):
        assert kata.best_pair(counts, 2) == winner
        counts = {pair: number for pair, number in counts.items() if pair != winner}
