from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import CountingIterator
from bpekata.checks.naming import matching_mistake


def decoded(kata, *tokens):
    """Return all that is yielded for ids that stand for these tokens."""
    vocab = {10 * place: token for place, token in enumerate(tokens)}
    return "".join(islice(kata.decode_stream(list(vocab), vocab), 1000))


def test_whole_characters_come_through(kata):
    assert decoded(kata, b"a", "é日".encode()) == "aé日"
    assert decoded(kata) == ""


def test_a_character_may_be_spread_over_tokens(kata):
    yours = decoded(kata, b"\xc3", b"\xa9")
    assert yours == "é", matching_mistake(yours, {"decode-token-by-token": "\ufffd\ufffd"})
    assert decoded(kata, b"a\xf0", b"\x9f", b"", b"\x98", b"\x80b") == "a\U0001f600b"


def test_a_character_that_the_end_cuts_off_is_replaced(kata):
    yours = decoded(kata, b"a\xc3")
    assert yours == "a\ufffd", matching_mistake(yours, {"stream-drops-tail": "a"})


def test_every_short_sequence_decodes_as_it_would_at_once(kata):
    for length in range(5):
        for tokens in product(
            [b"a", b"\xc3", b"\xa9", b"\xe2", b"\xff", b"\xf0\x9f"], repeat=length
        ):
            assert decoded(kata, *tokens) == b"".join(tokens).decode(errors="replace")


@pytest.mark.parametrize(
    ("first", "finished"),
    [
        ([b"a"], "a"),
        ([b"\xc3", b"\xa9"], "é"),
        ([b"a\xc3"], "a"),
        ([b"\xff", b"a"], "\ufffda"),
        (["\ufffd".encode(), b"a"], "\ufffda"),
    ],
)
def test_a_finished_character_is_yielded_before_another_id_is_read(kata, first, finished):
    vocab = dict(enumerate([*first, b"\xa9", b"z"]))
    ids, in_time = CountingIterator(list(vocab)), ""
    for piece in islice(kata.decode_stream(ids, vocab), 1000):
        in_time += piece if ids.taken <= len(first) else ""
    assert in_time == finished, f"That is what had come before id {len(first)} was read."


@pytest.mark.parametrize("unknown", [1, -1])
def test_an_unknown_id_is_refused(kata, unknown):
    with pytest.raises(ValueError):
        list(islice(kata.decode_stream([0, unknown], {0: b"a"}), 1000))


@given(strategies.texts(), st.integers(1, 5))
def test_any_text_survives_being_cut_anywhere(kata, text, step):
    data = text.encode()
    assert decoded(kata, *(data[i : i + step] for i in range(0, len(data), step))) == text
