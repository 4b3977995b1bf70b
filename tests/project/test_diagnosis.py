"""A wrong answer fails under the name of its mistake, and under no other."""

import pytest

from answers import CHOICE, FUNCTIONS, MISTAKES, REPLAY, edited, with_mistakes
from bpekata.course.mistakes import mistakes
from bpekata.terminal.json_output import cells


# The quick run tries each mistake in the first kata that can have it.
@pytest.mark.parametrize(
    ("name", "kata"),
    [
        pytest.param(name, kata, marks=[] if kata == katas[0] else [pytest.mark.exhaustive])
        for name, (katas, *_) in MISTAKES.items()
        for kata in katas
    ],
)
def test_one_mistake_gets_its_name_alone(grade, name, kata):
    failure = grade(kata, with_mistakes(name))
    assert failure.mistakes == [name]
    assert failure.message == f"{mistakes()[name].headline}."


@pytest.mark.parametrize(
    ("kata", "names"),
    [
        (2, ["threshold-strict", "tie-largest"]),
        (2, ["crashes-when-empty", "tie-first-seen"]),
        (3, ["drops-last-token", "mutates-input"]),
        (4, ["count-non-overlapping", "tie-joined"]),
        (4, ["threshold-strict", "not-deterministic"]),
        (4, ["merge-right-to-left", "tie-by-id"]),
        (4, ["crashes-when-empty", "threshold-not-checked", "tie-first-seen"]),
        (5, ["ids-first-seen", "encode-longest-match", "unseen-dropped"]),
        (6, ["negative-id-wraps", "leaks-lookup-error"]),
        (7, ["tie-first-seen", "encode-leftmost-first"]),
        (7, ["merge-right-to-left", "encode-longest-match", "ids-first-seen"]),
        (7, ["threshold-strict", "retrain-keeps-state", "unknown-id-dropped"]),
    ],
)
@pytest.mark.exhaustive
def test_several_mistakes_all_get_their_names(grade, kata, names):
    assert sorted(grade(kata, with_mistakes(*names)).mistakes) == sorted(names)


@pytest.mark.parametrize(
    ("kata", "edits", "name"),
    [
        (1, ("counts = {}", "counts = {}\n    tokens.append('')", "- 1)", "- 2)"), "mutates-input"),
        (
            2,
            (
                "return best if",
                "counts[0, 0] = 0\n    return best if",
            ),
            "mutates-input",
        ),
        (
            4,
            (
                CHOICE,
                "min((p for p in counts if counts[p] >= threshold), key=lambda p: (-counts[p], p))",
            ),
            "crashes-when-empty",
        ),
        (5, ("sorted(text)", "list(set(text))"), "not-deterministic"),
        (5, ('ValueError("unseen")', 'KeyError("unseen")'), "leaks-lookup-error"),
        (7, ("sorted(text)", "list(set(text))"), "not-deterministic"),
        (
            7,
            (
                "self.vocab = build_vocab(text, self.merges)",
                "self.vocab = self.vocab or build_vocab(text, self.merges)",
            ),
            "retrain-keeps-state",
        ),
        (
            7,
            (
                'return "".join(table[i] for i in ids)',
                'return "".join(table[ids.pop(0)] for _ in ids[:])',
            ),
            "mutates-input",
        ),
    ],
)
@pytest.mark.exhaustive
def test_a_name_covers_other_ways_to_make_the_mistake(grade, kata, edits, name):
    assert grade(kata, edited(FUNCTIONS, *edits)).mistakes == [name]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("kata", "old", "new", "call"),
    [
        (1, "len(tokens) - 1", "len(tokens) - 2", "count_pairs(['a', 'a'])"),
        (1, "(tokens):\n    counts = {}", "(tokens, counts={}):", None),
        (2, "-counts[p], p)", "-counts[p], p[0].lower(), p[1])", None),
        (4, "list(text), []", "list(text.lower()), []", "train('AAA', 2)"),
        (4, "list(text), []", "list(text.strip()), []", "train('   ', 2)"),
        (4, "return merges", "return merges[:120]", None),
        (4, "-counts[p], p)", "-counts[p], p[::-1])", "train('ababa', 2)"),
        (4, "-counts[p], p)", "-counts[p], len(''.join(p)), p)", None),
        (4, "list(text), []", "lst(text), []", "train('', 2)"),
        (5, "len(vocab))", "len(vocab) + 1)", "build_vocab('a', [])"),
        (5, REPLAY, REPLAY.replace("merges", "sorted(merges)"), None),
        (6, "sorted(vocab, key=vocab.get)", "list(vocab)", None),
        (7, "table[i] for i in ids)", "table[i] for i in ids).strip()", None),
        (7, "self.merges = train(text", "self.merges = train(text[:1500]", None),
    ],
)
def test_a_mistake_outside_the_catalogue_fails_with_no_name(grade, kata, old, new, call):
    failure = grade(kata, edited(FUNCTIONS, old, new))
    assert failure.mistakes == []
    assert call in (None, str(failure.call))
    assert failure.expected != failure.actual


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("count-non-overlapping", "train('aaa', 2)"),
        ("tie-joined", "train('aaabaaab', 2)"),
        ("tie-first-seen", "train('babab', 2)"),
        ("tie-largest", "train('ababa', 2)"),
        ("tie-by-id", "train('baabaab', 2)"),
        ("merge-right-to-left", "train('aaabab', 2)"),
    ],
)
@pytest.mark.exhaustive
def test_the_shortest_text_at_threshold_two_is_shown(grade, name, call):
    assert str(grade(4, with_mistakes(name)).call) == call


def test_the_table_ends_at_the_round_that_goes_wrong(grade):
    failure = grade(4, with_mistakes("tie-joined"))
    assert cells(failure)[1:] == [
        ["1", "a a a b a a a b", "(a,a)×4", "(a,a)", "(a,a)"],
        ["2", "aa a b aa a b", "(a,b)×2 (aa,a)×2", "(a,b)", "(aa,a)"],
    ]
    assert failure.advice == "The counts tie, and 'a' < 'aa', so (a,b) wins."


@pytest.mark.exhaustive
def test_a_mistake_that_hangs_is_a_timeout_with_no_name(grade, impatient):
    failure = grade(4, edited(FUNCTIONS, "        tokens = merge_pair(tokens, pair)\n", ""))
    assert (failure.kind, failure.mistakes) == ("timeout", [])


def test_a_mistake_in_training_is_named_before_encode_is_written(grade):
    unwritten = (
        "        return encode(text, self.merges, self.vocab)",
        "        raise NotImplementedError",
    )
    assert grade(7, edited(with_mistakes("tie-largest"), *unwritten)).mistakes == ["tie-largest"]
    assert grade(7, edited(FUNCTIONS, *unwritten)).message == "`encode` is not written yet."
