from itertools import accumulate, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import CountingIterator
from bpekata.checks.independence import assert_streams_are_independent
from bpekata.checks.outcomes import VALUE_ERROR, Raised, outcome
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD, cuttings, short_texts
from bpekata.subjects.stopping.mistakes import UNTIL_STOP
from bpekata.subjects.stopping.wrong_code import before_stop, joined, safe_part


def shown(kata, pieces, stops):
    return joined(kata.until_stop(pieces, stops))


def assert_is_prompt(kata, pieces, stops):
    """Check the result, what had been yielded before each read, and where the reading ends."""
    source, yielded = CountingIterator([*pieces, ""]), []
    for text in islice(kata.until_stop(source, stops), 100_000):
        yielded.append((source.taken, text))
    assert "".join(text for _, text in yielded) == before_stop("".join(pieces), stops)
    for read, so_far in enumerate(accumulate(pieces), 1):
        if any(stop in so_far for stop in stops):
            assert source.taken == read, "reads-past-stop\nThose are the numbers of pieces read."
            return
        due = safe_part(so_far, stops)
        in_time = "".join(text for taken, text in yielded if taken <= read)
        assert in_time[: len(due)] == due, (
            f"stop-holds-too-much\nThat is what had been yielded before piece {read + 1} was read."
        )


def test_the_text_ends_before_the_stop(kata):
    assert shown(kata, ["Hi! END bye", "more"], ["END"]) == "Hi! ", UNTIL_STOP.name(kata)
    assert shown(kata, ["END bye"], ["END"]) == "", UNTIL_STOP.name(kata)


def test_a_stop_may_be_spread_over_pieces(kata):
    assert shown(kata, ["Hi! EN", "D bye"], ["END"]) == "Hi! ", UNTIL_STOP.name(kata)
    assert shown(kata, ["aE", "", "N", "Db"], ["END"]) == "a", UNTIL_STOP.name(kata)


def test_without_a_stop_all_the_text_is_yielded(kata):
    assert shown(kata, ["a", "EN"], ["END"]) == "aEN", UNTIL_STOP.name(kata)
    assert shown(kata, ["EN", "d"], ["END"]) == "ENd", UNTIL_STOP.name(kata)
    assert shown(kata, ["a", "b"], []) == "ab"
    assert shown(kata, [], ["END"]) == ""


def test_the_stop_that_ends_first_wins(kata):
    assert shown(kata, ["abcd"], ["abcd", "bc"]) == "a", UNTIL_STOP.name(kata)
    assert shown(kata, ["abcd"], ["d", "b"]) == "a", UNTIL_STOP.name(kata)


def test_of_stops_that_end_together_the_longest_counts(kata):
    assert shown(kata, ["xabc"], ["bc", "abc"]) == "x", UNTIL_STOP.name(kata)
    assert shown(kata, ["xabc"], ["abc", "bc"]) == "x", UNTIL_STOP.name(kata)


def test_a_stop_may_begin_inside_a_false_start(kata):
    assert shown(kata, ["a", "a", "a", "b"], ["aab"]) == "a"
    assert shown(kata, ["abab", "abac"], ["ababac"]) == "ab"


def test_only_an_ending_that_could_begin_a_stop_is_held_back(kata):
    assert_is_prompt(kata, ["Hello", " EN", "d", " E", "x"], ["END"])
    assert_is_prompt(kata, ["a", "b"], [])


def test_no_piece_is_read_after_the_stop(kata):
    assert_is_prompt(kata, ["aEN", "D", "b"], ["END"])
    assert_is_prompt(kata, ["xab", "c"], ["abc", "ab"])


@pytest.mark.parametrize(
    ("pieces", "stops"), [(["a"], [""]), ([], [""]), (["a"], ["a", ""]), (["a"], ["", "b"])]
)
def test_an_empty_stop_is_refused(kata, pieces, stops):
    first = outcome(lambda: next(kata.until_stop(pieces, stops), ""))
    assert first == VALUE_ERROR, "" if isinstance(first, Raised) else "empty-stop-accepted"


@pytest.mark.parametrize(
    "stops", [["aab"], ["abab"], ["abba", "bb"], ["ba", "aba", "aaa"], ["abb", "baa", "abb"]]
)
def test_every_cutting_of_every_short_text_is_right(kata, stops):
    for text in short_texts(5, "ab"):
        for pieces in cuttings(text):
            assert shown(kata, pieces, stops) == before_stop(text, stops)
            assert_is_prompt(kata, pieces, stops)


def test_any_character_may_be_in_the_text_or_in_a_stop(kata):
    for char in AWKWARD:
        assert shown(kata, [f"{char}ax{char}", "bc"], [f"{char}b"]) == f"{char}ax"
        assert shown(kata, [f"a{char}", char], ("ab", "z")) == f"a{char}{char}"
    assert shown(kata, ["an end"], ["END"]) == "an end"


def test_a_stop_may_be_long(kata):
    stop = "ab" * 150 + "c"
    assert shown(kata, ["x", *["ab"] * 160, "cd"], [stop]) == "x" + "ab" * 10


def test_streams_do_not_affect_one_another(kata):
    cases = product([["xa", "by"], ["bxa", "a"]], [["ab"], ["aa"], ["xab"]])
    assert_streams_are_independent(kata, "until_stop", *cases)


@given(st.data(), strategies.alphabets())
def test_any_pieces_and_stops_are_right(kata, data, alphabet):
    stops = data.draw(st.lists(strategies.spelled_in(alphabet, 5).filter(bool), max_size=4))
    pieces = data.draw(st.lists(strategies.spelled_in(alphabet, 6), max_size=8))
    assert shown(kata, pieces, stops) == before_stop("".join(pieces), stops)
    assert_is_prompt(kata, pieces, stops)


def test_a_stream_may_be_long(kata):
    text = prose()[:1500]
    assert shown(kata, [*text, "<|e", "nd|>", "more"], ["<|end|>", "the end?"]) == text
