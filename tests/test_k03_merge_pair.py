from itertools import pairwise, product

from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD, short_texts, token_lists
from bpekata.oracle.training import merge


def test_every_occurrence_is_merged(kata):
    assert kata.merge_pair(["a", "b", "a", "b"], ("a", "b")) == ["ab", "ab"]


def test_the_other_tokens_stay(kata):
    assert kata.merge_pair(["c", "a", "b", "a"], ("a", "b")) == ["c", "ab", "a"]
    assert kata.merge_pair(["b", "a"], ("a", "b")) == ["b", "a"]


def test_a_run_is_merged_two_by_two_from_the_left(kata):
    assert kata.merge_pair(["a"] * 5, ("a", "a")) == ["aa", "aa", "a"]


def test_only_whole_tokens_match(kata):
    assert kata.merge_pair(["xa", "b"], ("a", "b")) == ["xa", "b"]
    assert kata.merge_pair(["a", "bc"], ("ab", "c")) == ["a", "bc"]


def test_fewer_than_two_tokens_stay_as_they_are(kata):
    assert kata.merge_pair([], ("a", "b")) == []
    assert kata.merge_pair(["a"], ("a", "b")) == ["a"]


def test_any_character_can_be_in_a_token(kata):
    for token in AWKWARD:
        merged = kata.merge_pair(["a", token, "a", "b", token], ("a", token))
        assert merged == ["a" + token, "a", "b", token]


def test_every_short_list_is_merged(kata):
    lists = [*token_lists(4), *map(list, short_texts(8, "ab"))]
    for tokens, pair in product(lists, [("a", "a"), ("a", "b"), ("ab", "c"), ("a", "ab")]):
        assert kata.merge_pair(tokens, pair) == merge(tokens, pair)


def test_calls_do_not_affect_one_another(kata):
    lists, pairs = [["a", "b", "a"], ["b", "a", "b"], ["ab", "a"]], [("a", "b"), ("b", "a")]
    assert_calls_are_independent(kata, "merge_pair", *product(lists, pairs))


@given(tokens=strategies.token_lists())
def test_any_pair_of_any_tokens_is_merged(kata, tokens):
    for pair in dict.fromkeys(pairwise(tokens)):
        assert kata.merge_pair(tokens, pair) == merge(tokens, pair)


def test_long_lists_are_merged(kata):
    for tokens, pair in [(list(prose()[:2000]), ("e", " ")), (["a"] * 701, ("a", "a"))]:
        assert kata.merge_pair(tokens, pair) == merge(tokens, pair)
