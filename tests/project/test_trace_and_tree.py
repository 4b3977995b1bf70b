from xml.etree import ElementTree

import pytest

from bpekata.checks.prose import prose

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


def test_a_long_text_is_windowed(cli, tmp_path):
    (tmp_path / "long.txt").write_text(prose()[:6000], "utf-8")
    out = cli("trace", "--file", tmp_path / "long.txt").out
    assert "more rounds" in out
    assert len(out.splitlines()) < 250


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
        (["trace", "ab", "--vocab-size", 1], "2 characters"),
        (["trace", "ab", "--rule", "ties=best"], "smallest-pair"),
        (["trace", "ab", "--rule", "tie"], "overlap"),
        (["tree", "", "--text", "ab"], "empty"),
        (["tree", "a" * 101, "--text", "ab"], "limit"),
    ],
)
def test_a_bad_request_names_its_cause(cli, args, cause):
    assert cli(*args).refused(cause)


def test_the_picture_never_replaces_the_training_text(cli, tmp_path):
    (file := tmp_path / "text").write_text("abab")
    assert cli("tree", "ab", "--file", file, "--svg", file).refused("would be lost")
