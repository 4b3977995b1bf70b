"""The hidden tests of `decode_until_stop`. They run as a kata's tests do."""

from itertools import islice, product

import pytest

from bpekata.checks.arguments import CountingIterator
from bpekata.checks.independence import assert_streams_are_independent
from bpekata.checks.naming import matching_mistake
from bpekata.checks.outcomes import VALUE_ERROR, outcome
from bpekata.checks.spy import Spy
from bpekata.subjects.stopping.wrong_code import before_stop, joined, safe_part


def shown(kata: Spy, tokens: list[bytes], stops: list[str]) -> object:
    vocab = {10 * place: token for place, token in enumerate(tokens)}
    return outcome(lambda: joined(kata.decode_until_stop(list(vocab), vocab, stops)))


def test_a_character_may_be_spread_over_tokens(kata: Spy) -> None:
    yours = shown(kata, [b"\xc3", b"\xa9E", b"ND!"], ["END"])
    assert yours == "é", matching_mistake(yours, {"decode-token-by-token": "\ufffd\ufffd"})


def test_broken_bytes_are_replaced(kata: Spy) -> None:
    yours = shown(kata, [b"a\xff", b"b"], ["END"])
    assert yours == "a\ufffdb", matching_mistake(yours, {"broken-utf8-raises": VALUE_ERROR})
    yours = shown(kata, [b"aE\xc3"], ["END"])
    assert yours == "aE\ufffd", matching_mistake(yours, {"stream-drops-tail": "aE"})


@pytest.mark.parametrize("stops", [[], ["é"], ["aéa", "éa"], ["a\ufffd"]])
def test_every_short_sequence_is_right(kata: Spy, stops: list[str]) -> None:
    for length in range(5):
        for tokens in product([b"a", b"\xc3", b"\xa9", b"\xa9a", b""], repeat=length):
            text = b"".join(tokens).decode(errors="replace")
            assert shown(kata, list(tokens), stops) == before_stop(text, stops)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_text_is_yielded_in_time_and_no_id_is_read_after_the_stop(kata: Spy, size: int) -> None:
    data, stops = "aé€\U0001f600 €é€!z and more".encode(), ["€!"]
    vocab = dict(enumerate(data[i : i + size] for i in range(0, len(data), size)))
    ids = CountingIterator(list(vocab))
    yielded = [(ids.taken, text) for text in islice(kata.decode_until_stop(ids, vocab, stops), 999)]
    for read in range(1, len(vocab)):
        so_far = data[: read * size].decode(errors="ignore")
        if stops[0] in so_far:
            assert ids.taken == read, "reads-past-stop\nThe values are how many ids were read."
            break
        due = safe_part(so_far, stops)
        in_time = "".join(text for taken, text in yielded if taken <= read)
        assert in_time[: len(due)] == due, (
            f"stop-holds-too-much\nThat is what had been yielded before id {read + 1} was read."
        )


def test_an_empty_stop_is_refused(kata: Spy) -> None:
    assert shown(kata, [b"a"], [""]) == VALUE_ERROR


def test_streams_do_not_affect_one_another(kata: Spy) -> None:
    vocab = {0: b"a\xc3", 1: b"\xa9", 2: b"b"}
    cases = product([[0, 1, 2], [2, 0]], [vocab], [["éb"], ["x"]])
    assert_streams_are_independent(kata, "decode_until_stop", *cases)
