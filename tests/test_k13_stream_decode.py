from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import CountingIterator
from bpekata.checks.naming import matching_mistake
from bpekata.runner.calls import Call, Step, Variable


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
        ([b"\xe2", b"\x82", b"\xac"], "€"),
        ([b"\xf0\x9f", b"\x98\x80"], "\U0001f600"),
        ([b"\xc3", b"\xa9\xc3"], "é"),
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


def test_an_unknown_id_is_refused_only_when_it_is_reached(kata):
    pieces = filter(None, kata.decode_stream([0, 1], {0: b"a"}))
    assert next(pieces, None) == "a"
    with pytest.raises(ValueError):
        next(pieces, None)


def test_two_streams_do_not_affect_one_another(kata):
    vocab = {0: b"a\xc3", 1: b"\xa9", 2: b"b"}
    first, second = Variable("first"), Step("decode_stream", ([2], vocab))
    start = [Step("decode_stream", ([0, 1], vocab), target="first"), Step("next", (first,))]
    assert kata.run(Call([*start, Step("join", (second,), "")])) == "b"
    rest = kata.run(Call([*start, Step("join", (second,), ""), Step("join", (first,), "")]))
    assert rest in ("é", "aé")  # The first piece may have been empty.


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffa\ufeff\r\n\0".encode(),
        b"\xc0\x80a",  # too long a form
        b"\xe0\x80\x80a",
        b"\xed\xa0\x80a",  # a surrogate
        b"\xf4\x90\x80\x80a",  # above the last character
        b"\xf8\x88\x80\x80\x80",
        b"\xf0\x9f\x98a\xe2\x82",
        "\x7f\x80\u07ff\u0800\uffff\U00010000\U0010ffff".encode(),
    ],
)
def test_unusual_bytes_decode_as_they_would_at_once(kata, data):
    assert decoded(kata, data) == data.decode(errors="replace")
    assert decoded(kata, *(bytes([byte]) for byte in data)) == data.decode(errors="replace")


def test_a_stream_may_be_long(kata):
    pieces = kata.decode_stream([0, 1] * 1500, {0: b"\xc3", 1: b"\xa9"})
    assert "".join(islice(pieces, 100_000)) == "é" * 1500


@given(strategies.texts(), st.integers(1, 5))
def test_any_text_survives_being_cut_anywhere(kata, text, step):
    data = text.encode()
    assert decoded(kata, *(data[i : i + step] for i in range(0, len(data), step))) == text
