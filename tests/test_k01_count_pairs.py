from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD, short_texts, token_lists
from bpekata.oracle.training import count


def test_each_pair_of_neighbours_is_counted(kata):
    assert kata.count_pairs(["a", "b", "a", "b"]) == {("a", "b"): 2, ("b", "a"): 1}


def test_overlapping_occurrences_all_count(kata):
    assert kata.count_pairs(["a", "a", "a"]) == {("a", "a"): 2}


def test_fewer_than_two_tokens_hold_no_pair(kata):
    assert kata.count_pairs([]) == {}
    assert kata.count_pairs(["a"]) == {}


def test_pairs_that_spell_the_same_are_different_pairs(kata):
    assert kata.count_pairs(["a", "bc", "ab", "c"]) == {
        ("a", "bc"): 1,
        ("bc", "ab"): 1,
        ("ab", "c"): 1,
    }


def test_any_character_can_be_in_a_token(kata):
    for token in AWKWARD:
        assert kata.count_pairs(["a", token, "a"]) == {("a", token): 1, (token, "a"): 1}


def test_every_short_list_is_counted(kata):
    for tokens in [*token_lists(4), *map(list, short_texts(7))]:
        assert kata.count_pairs(tokens) == count([(tokens, 1)])


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(
        kata, "count_pairs", (["a", "b"],), (["b", "a"],), (["ab"],), ([],)
    )


@given(tokens=strategies.token_lists())
def test_any_tokens_are_counted(kata, tokens):
    assert kata.count_pairs(tokens) == count([(tokens, 1)])


def test_real_text_is_counted(kata):
    for tokens in [list(prose()[:2000]), prose().split()[:1000], ["a"] * 1000]:
        assert kata.count_pairs(tokens) == count([(tokens, 1)])
