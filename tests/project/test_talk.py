from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from bpekata.course.catalogue import read_toml
from bpekata.oracle.rules import HOUSE, TOPICS, all_rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.oracle.training import train
from bpekata.subjects.script import rounds
from utterances import marks, talk

HERE = Path(__file__).parent
BPE = rounds()["onsite"].knowledge


@pytest.mark.parametrize("file", ["development_utterances.toml", "blind_utterances.toml"])
def test_labelled_utterances_get_their_replies(file):
    assert [(label, said) for label, mark, said in marks(HERE / file) if mark != "right"] == []


def test_single_questions_are_seldom_misread():
    questions = read_toml(HERE / "held_out_questions.toml")
    del questions["unsure"]
    found = [topic in talk(text).topics for topic in questions for text in questions[topic]]
    assert sum(found) >= 0.95 * len(found)


@pytest.mark.parametrize("topic", [*BPE.rules, *BPE.facts])
def test_every_topic_can_be_asked_by_name(topic):
    assert talk(topic).topics == talk(f"{topic.upper()}?").topics == [topic]


ASSUMPTIONS = {
    "I'll assume aaa has two (a, a).": ("overlap", {"overlapping"}),
    "I assume overlaps don't count": ("overlap", {"non-overlapping"}),
    "So ties go to the smallest tuple, right?": ("ties", {"smallest-pair"}),
    "Ties are lexicographic?": ("ties", {"smallest-pair", "smallest-joined"}),
    "lexicographic min on ties?": ("ties", {"smallest-pair", "smallest-joined"}),
    "Tied pairs are sorted A to Z?": ("ties", {"smallest-pair", "smallest-joined"}),
    "Can I break ties at random?": ("ties", set()),
    "so aaa becomes a aa": ("direction", {"right-to-left"}),
    "I won't merge from the right": ("direction", {"left-to-right"}),
    "ids go by first appearance, yes?": ("ids", {"first-seen-chars"}),
    "max(counts, key=counts.get) settles ties?": ("ties", {"first-seen"}),
    "max(counts, key=lambda p: (counts[p], p)) for ties?": ("ties", {"largest-pair"}),
    "so 'brrr' has one rr pair": ("overlap", {"non-overlapping"}),
    "five k's become k kk kk?": ("direction", {"right-to-left"}),
    "for 'banana' b=0, a=1, n=2?": ("ids", {"first-seen-chars"}),
    "I won't raise on an id that isn't in the vocab": ("unknown", {"skip", "replace"}),
}


@pytest.mark.parametrize("text", ASSUMPTIONS)
def test_an_assumption_gets_yes_or_no_and_the_rule(text):
    topic, holds = ASSUMPTIONS[text]
    for value in TOPICS[topic]:
        said = talk(text, rules=replace(HOUSE, **{topic: value}))
        assert (said.topics, said.value, said.agrees) == ([topic], value, value in holds)
        assert said.answer.startswith("Yes" if value in holds else "No")
        assert BPE.rules[topic].answers[value] in said.answer


def test_two_named_pairs_do_not_tell_which_came_first():
    text = "on equal counts (b, a) beats (a, b)?"
    agrees = [talk(text, rules=replace(HOUSE, ties=value)).agrees for value in TOPICS["ties"]]
    assert agrees == [False, False, True, None]


@pytest.mark.parametrize(
    "text",
    [
        "position in the text doesn't matter for a tie, right?",
        "for aaaa the direction doesn't matter, right?",
        "order of appearance doesn't matter for ids, they're sorted, right?",
    ],
)
def test_one_aspect_that_does_not_matter_is_not_taken_for_a_free_choice(text):
    assert talk(text).agrees is not False


@pytest.mark.exhaustive
def test_examples_are_the_oracles_under_every_set_of_rules():
    for rules in all_rules():
        right = Tokenizer(rules)
        right.train("baaab aaa", 2)
        first = "What does train('baaab aaa', 2) give?"
        assert talk(first, rules=rules).example.result == [list(pair) for pair in right.merges]
        assert talk(first, "And encode('aaab')?", rules=rules).example.result == right.encode(
            "aaab"
        )
        unknown = {"raise": "ValueError", "replace": "\ufffd", "skip": ""}[rules.unknown]
        said = talk("decode([9])?", rules=rules)
        assert (said.example.result, said.topics) == (unknown, ["unknown"])


@pytest.mark.parametrize(
    "text", ["train('aaa', 2)?", "encode('ab')?", "Walk me through the example", "train('ba', 1)"]
)
def test_a_rule_that_a_reply_gives_away_counts_as_asked(text):
    """Among interviewers with one prompt, a reply that pins down a rule must list it."""
    groups = {}
    for rules in all_rules():
        prompt = (tuple(train("abababa", 2, rules)), rules.ties.startswith("smallest"))
        groups.setdefault(prompt, []).append((rules, talk(text, rules=rules)))
    for group, topic in product(groups.values(), TOPICS):
        before = {vars(rules)[topic] for rules, _ in group}
        for _, said in group:
            after = {vars(rules)[topic] for rules, other in group if other.answer == said.answer}
            assert topic in said.topics or len(after) > 1 or len(before) == 1


def test_other_examples_are_new_and_the_same_under_all_rules():
    asked = ["Another example?", "and an example of encode?", "one more example please"]
    calls = set()
    for count in (1, 2, 3):
        replies = [talk(*asked[:count], rules=rules) for rules in list(all_rules())[::7]]
        assert len({said.answer for said in replies}) == 1
        assert not any(said.topics for said in replies)
        calls.add(replies[0].example.call)
    assert len(calls) == 3


def test_a_walkthrough_says_why_training_stops():
    said = talk("Why isn't (ab, ab) merged there?", rules=replace(HOUSE, overlap="non-overlapping"))
    assert "`(ab, ab)` ×1" in said.answer
    assert "No count reaches 2" in said.answer


@pytest.mark.parametrize("text", ["hmm", "?", "what should I ask?", "日本語", "other", "\x1b[2J"])
def test_confusion_gives_no_rule_away(text):
    said = talk(text)
    assert (said.understood, said.topics) == (False, [])
    assert not any(topic in said.answer for topic in TOPICS)


def test_half_a_question_is_never_dropped_in_silence():
    said = talk("What's the tiebreak, and do you prefer cats to dogs?")
    assert said.topics == ["ties"]
    assert 'I did not follow "do you prefer cats to dogs?"' in said.answer


@pytest.mark.parametrize("call", [f"train('{'ab' * 200}', 1)", "train('ab' * 999999999, 2)"])
def test_a_long_example_is_refused(call):
    assert talk(call).example is None


def test_the_time_left_is_told():
    assert talk("How long do I have?", seconds_left=1500).answer == "You have 25 minutes left."
    assert "Time is up" in talk("How long do I have?", seconds_left=-1).answer


def test_it_is_true_that_two_merges_never_spell_one_token():
    for rules, letters in product(list(all_rules())[::6], product("ab", repeat=8)):
        tokens = [left + right for left, right in train("".join(letters), 1, rules)]
        assert len(tokens) == len(set(tokens))


def test_an_assumption_that_is_easy_to_misread_never_gets_the_wrong_verdict():
    tricky = read_toml(HERE / "tricky_assumptions.toml")
    assert [text for text in tricky["true"] if talk(text).agrees is False] == []
    assert [text for text in tricky["false"] if talk(text).agrees is True] == []
