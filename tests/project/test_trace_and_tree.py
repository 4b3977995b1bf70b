from itertools import count
from xml.etree import ElementTree

import pytest

from bpekata.app.explore import Trace
from bpekata.checks.prose import prose
from bpekata.checks.texts import short_texts, texts_with_runs
from bpekata.oracle.incremental import count_pair_updates, incremental_rounds
from bpekata.oracle.rules import HOUSE
from bpekata.oracle.training import count as count_pairs
from bpekata.oracle.training import rounds

SENNRICH = "low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3


def test_a_round_shows_its_tokens_its_tie_and_its_lengths(cli):
    out = cli("trace", "abababa", "--try", "abaz").out
    assert "a b a b a b a" in out
    assert "2 pairs have a count of 3; (a,b) wins as the smallest pair" in out
    assert "7 → 4 tokens" in out
    assert "ab a z" in out


def test_the_known_first_round_takes_46_tokens_to_42(cli):
    out = cli("trace", "like liker love lovely hug hugs hugging hearts").out
    assert all(part in out for part in ["Round 1: merge (␣,h)", "46 → 42", "9 merges"])


def test_other_rules_and_words_can_be_traced(cli):
    assert "Round 1: merge (b,a)" in cli("trace", "abababa", "--rule", "ties=largest-pair").out
    out = cli("trace", SENNRICH, "--words", "--vocab-size", 21, "--try", "lowest").out
    assert "Round 3: merge (est,␣)" in out
    assert "low est␣" in out


def test_stepping_tokenizes_by_the_merges_so_far(cli):
    out = cli("trace", "abababa", "--step", stdin=b"abab\n\nabab\nq\n").out
    assert "after 1 merge: 2 tokens" in out
    assert "after 2 merges: 1 token" in out


@pytest.mark.exhaustive
def test_a_long_text_is_windowed(cli, tmp_path):
    (tmp_path / "long.txt").write_text(prose()[:6000], "utf-8")
    out = cli("trace", "--file", tmp_path / "long.txt").out
    assert "more rounds" in out
    assert len(out.splitlines()) < 250


def test_a_trace_that_runs_out_of_time_names_what_it_left_out():
    trace = Trace(prose()[:500], HOUSE, False, 2, None, clock=count(step=1.5).__next__)
    everything = [each.pair for each in rounds([(list(prose()[:500]), 1)], 2)]
    made = [each.pair for each in trace.rounds()]
    assert made == everything[:3]
    assert "after 3 merges" in trace.stop_reason
    assert "left out" in trace.stop_reason


def test_a_late_trace_that_is_complete_does_not_claim_to_have_stopped_early():
    trace = Trace("abab", HOUSE, False, 2, None, clock=count(step=99).__next__)
    assert len(list(trace.rounds())) == 1
    assert trace.stop_reason == "No pair reaches the threshold of 2."


@pytest.mark.parametrize("threshold", [1, 2])
def test_the_incremental_rounds_are_the_naive_ones(threshold):
    for text in [*short_texts(5), *texts_with_runs(40)]:
        naive, merges = rounds([(list(text), 1)], threshold), []
        for step, plain in zip(incremental_rounds(text, threshold), naive, strict=True):
            merges.append(step.pair)
            old, new = plain.counts, count_pairs(plain.after)
            every = [(pair, old.get(pair, 0), new.get(pair, 0)) for pair in {*old, *new}]
            assert step.pair == plain.pair
            assert set(step.changes) == {each for each in every if each[1] != each[2]}
            assert [link.token for link in step.links] == plain.after[0][0]
            assert [link.before for link in step.links[1:]] == [x.position for x in step.links[:-1]]
            assert all(entry.true_count == new.get(entry.pair, 0) for entry in step.heap)
            assert step.total_work == count_pair_updates(text, merges)


def test_the_incremental_trace_shows_stale_entries_and_the_work_saved(cli):
    out = cli("trace", "abababa", "--incremental").out
    assert "(b,a)×3 [stale, now 0]" in out
    assert "(b,a)×3 is stale, now 0: dropped" in out
    assert "In all, 22 pair updates; recounting would have made 11." in out
    out = cli("trace", prose()[:2000], "--incremental").out
    assert "pushed back" in out
    assert "more rounds" in out


def test_markup_and_control_characters_stay_text(cli, tmp_path):
    text, svg = "[red]<b>&\x1b\n", tmp_path / "tree.svg"
    out = cli("trace", text * 2).out + cli("tree", text, "--text", text * 2, "--svg", svg).out
    assert "\x1b" not in out
    assert r"[red]<b>&\x1b\n" in out
    labels = [node.text for node in ElementTree.parse(svg).iter() if node.tag.endswith("text")]
    assert r"[red]<b>&\x1b\n" in labels


def test_a_tree_shows_each_token_above_its_halves(cli):
    out = cli("tree", "lowest", "--words", "--vocab-size", 21, "--text", SENNRICH).out
    assert "low  round 5\n├── lo  round 4\n│   ├── l\n│   └── o\n└── w\n" in out
    grown = cli("tree", "abab", "--text", "abababa", "--step", stdin=b"\n\n").out
    assert grown.index("2 tokens after 1 merge") < grown.index("1 token after 2 merges")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["trace"], "either a text or --file"),
        (["trace", "ab", "--threshold", 0], "--threshold"),
        (["trace", "ab", "--vocab-size", 1], "at least 2"),
        (["trace", "ab", "--rule", "ties=best"], "smallest-pair"),
        (["trace", "ab", "--rule", "tie"], "overlap"),
        (["trace", "ab", "--incremental", "--words"], "house rules"),
        (["trace", "ab", "--incremental", "--rule", "ties=first-seen"], "house rules"),
        (["tree", "", "--text", "ab"], "empty"),
        (["tree", "a" * 101, "--text", "ab"], "limit"),
    ],
)
def test_a_bad_request_names_its_cause(cli, args, cause):
    assert cli(*args).refused(cause)


def test_the_picture_never_replaces_the_training_text(cli, tmp_path):
    (file := tmp_path / "text").write_text("abab")
    assert cli("tree", "ab", "--file", file, "--svg", file).refused("would be lost")
