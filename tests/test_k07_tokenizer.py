from random import Random

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.outcomes import outcome
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, chains_of_merges, short_texts
from bpekata.oracle import tokenizer as oracle
from bpekata.oracle.training import train
from bpekata.runner.calls import Call, Step, Variable


def trained(module, text, threshold=2):
    tokenizer = module.Tokenizer()
    tokenizer.train(text, threshold)
    return tokenizer


def assert_like_the_oracle(kata, corpus, threshold, *texts):
    yours, right = trained(kata, corpus, threshold), trained(oracle, corpus, threshold)
    assert yours.merges == right.merges
    for text in texts:
        ids = right.encode(text)
        assert yours.encode(text) == ids
        assert yours.decode(ids) == text


def test_the_interviewers_example_works(kata):
    tokenizer = trained(kata, "abababa")
    assert tokenizer.merges == [("a", "b"), ("ab", "ab")]
    assert tokenizer.encode("abababa") == [3, 2, 0]
    assert tokenizer.decode([3, 2, 0]) == "abababa"


def test_a_count_equal_to_the_threshold_qualifies(kata):
    assert trained(kata, "abab", 2).merges == [("a", "b")]
    assert trained(kata, "abab", 3).merges == []


def test_overlapping_occurrences_all_count(kata):
    assert trained(kata, "aaa").merges == [("a", "a")]


def test_the_smallest_pair_wins_a_tie(kata):
    assert trained(kata, "aaabdaaabac").merges == [("a", "a"), ("a", "b"), ("aa", "ab")]
    assert trained(kata, "baabaab").merges == [("a", "a"), ("aa", "b")]


def test_a_run_is_merged_from_the_left(kata):
    assert trained(kata, "aaabab").merges == [("a", "a"), ("a", "b")]
    assert trained(kata, "aaa").encode("aaaaa") == [1, 1, 0]


def test_training_stops_when_no_pair_is_left(kata):
    assert trained(kata, "").merges == []
    assert trained(kata, "a").merges == []
    assert trained(kata, "ab", 1).merges == [("a", "b")]


@pytest.mark.parametrize("text", ["ab", ""])
@pytest.mark.parametrize("threshold", [0, -1])
def test_a_threshold_below_one_is_refused(kata, text, threshold):
    with pytest.raises(ValueError):
        trained(kata, text, threshold)


def test_characters_are_numbered_in_sorted_order(kata):
    assert trained(kata, "baB ").encode(" Bab") == [0, 1, 2, 3]
    assert trained(kata, "a").encode("a") == [0]


def test_merges_apply_in_the_order_learned(kata):
    assert_like_the_oracle(kata, "bcbcbcabab", 2, "abc", "ababc")
    assert_like_the_oracle(kata, "abaxabayab", 2, "abab")
    assert_like_the_oracle(kata, "abxabyabzbbb", 2, "abbb")


def test_an_empty_text_has_no_ids(kata):
    assert trained(kata, "abab").encode("") == []
    assert trained(kata, "abab").decode([]) == ""


@pytest.mark.parametrize("text", ["z", "abz", "azb", "A", "a b", "a\n", "\ufffd"])
def test_an_unseen_character_is_refused(kata, text):
    tokenizer = trained(kata, "abab")
    with pytest.raises(ValueError):
        tokenizer.encode(text)
    assert tokenizer.encode("aba") == [2, 0]


@pytest.mark.parametrize("ids", [[3], [0, 9], [9, 0], [-1], [0, -3], [-9]])
def test_an_unknown_id_is_refused(kata, ids):
    tokenizer = trained(kata, "abab")
    with pytest.raises(ValueError):
        tokenizer.decode(ids)


def test_an_untrained_tokenizer_knows_nothing(kata):
    assert kata.Tokenizer().merges == []
    with pytest.raises(ValueError):
        kata.Tokenizer().encode("a")
    with pytest.raises(ValueError):
        kata.Tokenizer().decode([0])


@pytest.mark.parametrize("second", ["cdcd", "bcbc", "b", ""])
def test_training_again_replaces_everything(kata, second):
    tokenizer, right = trained(kata, "ababab"), trained(oracle, second)
    assert (tokenizer.encode("b"), tokenizer.decode([0])) == ([1], "a")
    tokenizer.train(second, 2)
    assert tokenizer.merges == right.merges
    for text in [second, second[:1]]:
        assert tokenizer.encode(text) == right.encode(text)
        assert tokenizer.decode(right.encode(text)) == text
    with pytest.raises(ValueError):
        tokenizer.encode("a")
    with pytest.raises(ValueError):
        tokenizer.decode([3])


def test_instances_share_nothing(kata):
    first, second = trained(kata, "abab"), trained(kata, "bcbc")
    assert (first.merges, second.merges) == ([("a", "b")], [("b", "c")])
    assert (first.encode("b"), second.encode("b")) == ([1], [0])
    assert (first.decode([2]), second.decode([2])) == ("ab", "bc")


def test_an_untrained_tokenizer_accepts_an_empty_text(kata):
    assert kata.Tokenizer().encode("") == []
    assert kata.Tokenizer().decode([]) == ""


def test_the_caller_may_change_or_keep_a_list_of_ids(kata):
    t, ids = Variable("t"), Variable("ids")
    start = [Step("Tokenizer", target="t"), Step("train", ("abab", 2), t)]
    start.append(Step("encode", ("aba",), t, target="ids"))
    assert kata.run(Call([*start, Step("clear", (), ids), Step("encode", ("aba",), t)])) == [2, 0]
    assert kata.run(Call([*start, Step("encode", ("b",), t), Step("", (ids,))])) == [2, 0]


def test_any_sequence_of_calls_on_two_tokenizers_is_right(kata):
    """Many of these texts give vocabs of one size, so that a stale table is not noticed by size."""
    random = Random(0)
    corpora = ["ab", "xy", "bx", "abab", "baba", "xyxy", "aaa", "abxabx", "b", ""]
    for _ in range(40):
        pairs = [(kata.Tokenizer(), oracle.Tokenizer()) for _ in range(2)]
        for _ in range(25):
            yours, right = random.choice(pairs)
            if random.random() < 0.3:
                corpus, threshold = random.choice(corpora), random.choice([1, 2, 3])
                yours.train(corpus, threshold)
                right.train(corpus, threshold)
                continue
            text, ids = random.choice(corpora), random.choices(range(4), k=random.randint(1, 2))
            assert outcome(yours.encode, text) == outcome(right.encode, text)
            assert outcome(yours.decode, ids) == outcome(right.decode, ids)
            assert yours.merges == right.merges


def test_every_character_is_kept_as_it_is(kata):
    for char in AWKWARD:
        assert_like_the_oracle(kata, f"{char * 3}e{char}e{char}", 2, f"{char}e{char}")


@pytest.mark.parametrize(("longest", "threshold"), [(7, 2), (6, 1)])
def test_every_short_text_learns_the_right_merges(kata, longest, threshold):
    for text in [*short_texts(longest), *short_texts(longest + 2, "ab")]:
        assert trained(kata, text, threshold).merges == train(text, threshold)


@pytest.mark.parametrize("corpus", ["aaabaaab", "abababbbb", "babaabaabbab", "bbabbaaabaab"])
def test_every_short_text_gets_the_right_ids(kata, corpus):
    assert_like_the_oracle(kata, corpus, 1, *short_texts(6, "ab"))


@given(strategies.corpora_and_texts(), strategies.thresholds())
def test_any_text_is_learned_encoded_and_decoded_again(kata, texts, threshold):
    corpus, text = texts
    assert_like_the_oracle(kata, corpus, threshold, corpus, text)


def test_long_tokens_and_high_thresholds_work_too(kata):
    for text, threshold in [("a" * 300, 2), ("ab" * 300, 300), ("ab" * 300, 301), ("abc" * 30, 7)]:
        assert_like_the_oracle(kata, text, threshold, text)


@pytest.mark.long
def test_training_may_take_over_a_thousand_rounds(kata):
    for text, merges in chains_of_merges():
        tokenizer, last_id = trained(kata, text, 1), 2 * len(merges)
        assert tokenizer.merges == merges
        assert tokenizer.encode(text + text[0]) == [last_id, 0]
        assert tokenizer.decode([last_id]) == text


@pytest.mark.long
def test_real_text_matches_merge_for_merge_and_id_for_id(kata):
    for text, threshold in growing_passages():
        assert_like_the_oracle(kata, text, threshold, text, text[:300][::-1])
