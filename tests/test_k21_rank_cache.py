from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks.interleaving import interleavings
from bpekata.runner.calls import Call, Step, Variable

AB, BC, CD = (b"a", b"b"), (b"b", b"c"), (b"c", b"d")
OLD, NEW = {AB: 1, BC: 2}, {AB: 4, BC: 3, CD: 5}

READERS = {
    "get_rank": lambda cache: {pair: rank for pair in NEW if (rank := cache.get_rank(pair))},
    "top_k": lambda cache: cache.top_k(9),
    "snapshot": lambda cache: dict(cache.snapshot()),
}


def holding(module, ranks):
    cache = module.RankCache()
    cache.set_ranks(dict(ranks))
    return cache


def publish(cache):
    cache.set_ranks(dict(NEW))


def in_order(ranks):
    return sorted(sorted(ranks.items()), key=lambda item: item[1], reverse=True)


def test_a_new_cache_is_empty(kata):
    holding(kata, OLD)
    cache = kata.RankCache()
    assert cache.get_rank(AB) is None
    assert cache.top_k(3) == []
    assert cache.snapshot() == {}


def test_a_batch_updates_and_keeps_the_rest(kata):
    cache = holding(kata, OLD)
    cache.set_ranks({BC: 0, CD: 7})
    assert [cache.get_rank(pair) for pair in (AB, BC, CD)] == [1, 0, 7]


def test_top_k_gives_the_highest_first_and_ties_to_the_smallest_pair(kata):
    cache = holding(kata, {(b"aa", b"a"): 1, AB: 1, CD: 2})
    assert cache.top_k(2) == [(CD, 2), (AB, 1)]
    assert cache.top_k(0) == []


def test_two_caches_share_nothing(kata):
    first, second = holding(kata, OLD), holding(kata, {CD: 1})
    assert (first.get_rank(AB), second.get_rank(AB)) == (1, None)
    assert (first.top_k(9), second.top_k(9)) == (in_order(OLD), [(CD, 1)])


def test_the_caller_may_change_a_list_from_top_k(kata):
    cache = Variable("cache")
    steps = [Step("RankCache", target="cache"), Step("set_ranks", (OLD,), cache)]
    steps += [Step("top_k", (9,), cache, target="top"), Step("clear", (), Variable("top"))]
    assert kata.run(Call([*steps, Step("top_k", (9,), cache)])) == in_order(OLD)


def test_any_sequence_of_calls_on_a_large_cache_is_right(kata):
    random, cache, model = Random(0), kata.RankCache(), {}
    pairs = [(bytes([left]), bytes([right])) for left in range(40) for right in range(40)]
    for size in [0, 1, 1, 3, 0, 30, 1600, 1, 1600, 5]:
        batch = {pair: random.randint(-3, 3) for pair in random.sample(pairs, size)}
        cache.set_ranks(batch)
        model |= batch
        for k in (1, 3, 2000):
            assert cache.top_k(k) == in_order(model)[:k]
        for pair in [*pairs[:5], *list(batch)[:5]]:
            assert cache.get_rank(pair) == model.get(pair)


@given(st.lists(st.dictionaries(st.sampled_from([AB, BC, CD]), st.integers(-2, 3)), max_size=4))
def test_any_batches_add_up_as_in_a_dict(kata, batches):
    cache, model = kata.RankCache(), {}
    for batch in batches:
        cache.set_ranks(batch)
        model |= batch
        assert cache.snapshot() == model
        assert cache.top_k(2) == in_order(model)[:2]
        assert cache.top_k(9) == in_order(model)


def test_a_snapshot_never_changes(kata):
    with kata.unchecked("before = cache.snapshot(); cache.set_ranks(…); before") as module:
        cache = holding(module, OLD)
        before = cache.snapshot()
        publish(cache)
        assert dict(before) == OLD, "snapshot-changes"


def test_the_caller_may_reuse_a_batch(kata):
    with kata.unchecked("cache.set_ranks(batch); batch.clear(); cache.snapshot()") as module:
        cache, batch = module.RankCache(), dict(OLD)
        cache.set_ranks(batch)
        batch.clear()
        assert dict(cache.snapshot()) == OLD


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_neither_waits_for_a_writer_nor_sees_half_a_batch(kata, reader):
    with kata.unchecked(f"{reader}, in the middle of set_ranks({NEW})", seconds=20) as module:
        for each in interleavings(lambda: holding(module, OLD), publish, READERS[reader], 3):
            assert not each.waited, f"reader-waits\n{each.description}"
            assert dict(each.second) in (OLD, NEW), f"half-a-batch\n{each.description}"


@pytest.mark.parametrize("reader", ["top_k", "snapshot"])
def test_a_batch_that_lands_during_a_read_is_not_half_seen(kata, reader):
    whole = [in_order(each) if reader == "top_k" else each for each in (OLD, NEW)]
    with kata.unchecked(f"set_ranks({NEW}), in the middle of {reader}", seconds=30) as module:
        for each in interleavings(lambda: holding(module, OLD), READERS[reader], publish, 3):
            assert not each.waited, f"reader-waits\n{each.description}"
            assert each.first in whole, f"half-a-batch\n{each.description}"


def test_racing_writers_lose_nothing(kata):
    def writer(pair):
        return lambda cache: cache.set_ranks({pair: 1})

    with kata.unchecked("set_ranks, in the middle of another set_ranks", seconds=60) as module:
        for each in interleavings(module.RankCache, writer(AB), writer(BC), 0.03):
            assert dict(each.shared.snapshot()) == {AB: 1, BC: 1}, (
                f"lost-update\n{each.description}"
            )
