from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import MarkingEncoder
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.naming import matching_mistake
from bpekata.checks.texts import short_texts

ordinary = MarkingEncoder()


def oracle(text, allowed):
    ids, stretch = [], ""
    while text:
        if token := max((t for t in allowed if text.startswith(t)), key=len, default=""):
            ids, stretch, text = [*ids, *ordinary(stretch), allowed[token]], "", text[len(token) :]
        else:
            stretch, text = stretch + text[0], text[1:]
    return ids + ordinary(stretch)


def test_good_specials_are_valid(kata):
    for specials in [{}, {"<s>": 300}, {"<s>": 999, " ": 301}]:
        assert kata.validate(specials, 300) is None


@pytest.mark.parametrize(
    "specials",
    [{"": 300}, {"a": 299}, {"a": -1}, {"a": 300, "b": 0}, {"a": 300, "b": 301, "c": 300}],
)
def test_an_empty_token_a_low_id_or_a_repeated_id_is_refused(kata, specials):
    with pytest.raises(ValueError):
        kata.validate(specials, 300)


def test_an_allowed_special_is_one_id(kata):
    assert kata.encode("<s>", ordinary, {"<s>": 300}, "all") == [300]
    assert kata.encode("a<s><s>b", ordinary, {"<s>": 300}, "all") == [97, 0, 300, 300, 98, 0]


@pytest.mark.parametrize("text", ["<s>", "a<t>b"])
@pytest.mark.parametrize("mode", [(), ("none_raise",)])
def test_a_special_in_the_text_is_refused_by_default(kata, text, mode):
    with pytest.raises(ValueError):
        kata.encode(text, ordinary, {"<s>": 300, "<t>": 301}, *mode)


def test_text_without_a_special_is_fine_by_default(kata):
    assert kata.encode("<s", ordinary, {"<s>": 300}) == ordinary("<s")


@pytest.mark.parametrize("mode", ["none", set(), {"<t>"}])
def test_a_special_that_is_not_allowed_is_ordinary_text(kata, mode):
    assert kata.encode("a<s>b", ordinary, {"<s>": 300, "<t>": 301}, mode) == ordinary("a<s>b")


@pytest.mark.parametrize("mode", ["none_raise", "none", "all", set()])
def test_there_may_be_no_specials_and_no_text(kata, mode):
    assert kata.encode("ab", ordinary, {}, mode) == ordinary("ab")
    assert kata.encode("", ordinary, {"<s>": 300}, mode) == []


def test_the_longest_special_wins_at_one_place(kata):
    for specials in map(dict, permutations([("<s>", 300), ("<s>x", 301)])):
        yours = kata.encode("<s>x", ordinary, specials, "all")
        assert yours == [301], matching_mistake(yours, {"special-not-longest": [300, 120, 0]})


def test_a_special_is_not_a_regular_expression(kata):
    for token in ["<|end|>", "a.", "[", "\\", "a+", "\n"]:
        text = f"a{token}ab<"
        assert kata.encode(text, ordinary, {token: 300}, "all") == oracle(text, {token: 300})


def test_the_leftmost_special_wins_in_every_short_text(kata):
    specials = {"ab": 300, "bca": 301, "abc": 302, "cc": 303}
    for text in short_texts(5):
        assert kata.encode(text, ordinary, specials, "all") == oracle(text, specials)
        assert kata.encode(text, ordinary, specials, {"ab"}) == oracle(text, {"ab": 300})


def test_calls_do_not_affect_one_another(kata):
    tables = [{"<s>": 300}, {"<s>": 301}, {"<t>": 300}]
    assert_calls_are_independent(
        kata, "encode", *product(["a<s>"], [ordinary], tables, ["all", "none", "none_raise"])
    )
    assert_calls_are_independent(
        kata, "validate", ({"a": 300}, 300), ({"a": 300}, 301), ({"b": 300}, 300)
    )


def test_a_special_matches_exactly_and_leaves_the_text_around_it_alone(kata):
    specials = {"<s>": 300, " ": 301, "<S>x": 302}
    for text in ["<S>", "\t<s>\n", "<s <s> s>", "<s>" * 300]:
        assert kata.encode(text, ordinary, specials, "all") == oracle(text, specials)
        assert kata.encode(text, ordinary, specials, {"<s>"}) == oracle(text, {"<s>": 300})


def test_the_lowest_free_id_follows_the_size_of_the_vocab(kata):
    for size in (256, 257, 50_000):
        assert kata.validate({"<s>": size}, size) is None
        with pytest.raises(ValueError):
            kata.validate({"<s>": size - 1}, size)


@given(st.data(), strategies.alphabets())
def test_any_specials_are_found(kata, data, alphabet):
    tokens = data.draw(st.lists(strategies.spelled_in(alphabet, 3).filter(bool), max_size=4))
    specials = {token: 300 + place for place, token in enumerate(tokens)}
    text = data.draw(strategies.spelled_in(alphabet, 20))
    assert kata.encode(text, ordinary, specials, "all") == oracle(text, specials)
