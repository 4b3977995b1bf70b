"""What the interviewer understands, and that whatever it replies is true."""

import re
from dataclasses import replace
from itertools import chain, product

import pytest

from bpekata.course.catalogue import read_toml
from bpekata.interviewer import intents as i
from bpekata.interviewer.classifier import digest_of, labelled_examples, load_classifier
from bpekata.oracle.rules import HOUSE, TOPICS, Rules, all_rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.oracle.training import train
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds
from utterances import UNSEEN, interviewers, score, subjects, talk

ONSITE = rounds()["onsite"]
BPE = ONSITE.knowledge
SUBJECTS = {round.folder.name: round for round in reversed(rounds().values())}
each_subject = pytest.mark.parametrize("round", SUBJECTS.values(), ids=SUBJECTS)


def meaning(*intents):
    """Return a way to understand that always finds these intents."""
    return lambda *_: list(intents)


@each_subject
def test_the_weights_were_learned_from_the_present_examples(round):
    digest = digest_of(labelled_examples(round.folder))
    assert load_classifier(round.folder).examples_digest == digest, "run `make learn`"


@each_subject
def test_every_label_has_its_answer_and_every_answer_can_be_asked_for(round):
    knowledge, model = round.knowledge, load_classifier(round.folder)
    columns = model.columns
    assert set(model.topics) - {"time", "repeat", "change"} == {*knowledge.rules, *knowledge.facts}
    readings = {
        (f"reading {t}", name) for t, rule in knowledge.rules.items() for name in rule.readings
    }
    assert {(q, answer) for q, answer in columns if q.startswith("reading")} == readings
    assert {answer for q, answer in columns if q == "flaw"} == {"none", *knowledge.plans}


def test_no_unseen_utterance_is_among_the_examples():
    def words(text):
        return tuple(re.findall(r"\w+", text.lower()))

    learned = {words(t) for each in SUBJECTS.values() for t, _ in labelled_examples(each.folder)}
    unseen = [read_toml(UNSEEN / f"{subject}.toml") for subject in subjects()]
    assert not [t for each in unseen for t in chain(*each.values()) if words(t) in learned]


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", subjects())
def test_most_unseen_utterances_get_their_replies(subject):
    right, total = score(subject)["right"]
    assert right >= 0.8 * total


@pytest.mark.parametrize("topic", [*BPE.rules, *BPE.facts])
def test_every_topic_can_be_asked_by_name(topic):
    assert talk(topic).topic == talk(f"{topic.upper()}?").topic == topic


ASSUMPTIONS = {
    "I'll assume aaa has two (a, a).": ("overlap", {"overlapping"}),
    "I assume overlaps don't count": ("overlap", {"non-overlapping"}),
    "So ties go to the smallest tuple, right?": ("ties", {"smallest-pair"}),
    "Ties are lexicographic?": ("ties", {"smallest-pair", "smallest-joined"}),
    "Can I break ties at random?": ("ties", set()),
    "so aaa becomes a aa": ("direction", {"right-to-left"}),
    "I won't merge from the right": ("direction", {"left-to-right"}),
    "ids go by first appearance, yes?": ("ids", {"first-seen-chars"}),
    "max(counts, key=counts.get) settles ties?": ("ties", {"first-seen"}),
    "so 'brrr' has one rr pair": ("overlap", {"non-overlapping"}),
    "I won't raise on an id that isn't in the vocab": ("unknown", {"skip", "replace"}),
}


@pytest.mark.parametrize("text", ASSUMPTIONS)
def test_an_assumption_gets_its_reading_a_yes_or_no_and_the_rule(text):
    topic, holds = ASSUMPTIONS[text]
    for value in TOPICS[topic]:
        said = talk(text, rules=replace(HOUSE, **{topic: value}))
        assert (said.topics, said.value, said.agrees) == ([topic], value, value in holds)
        assert said.answer.startswith("If you mean that ")
        verdict = "yes" if value in holds else "no"
        assert said.answer.endswith(f": {verdict}. {BPE.rules[topic].answers[value]}")


@pytest.mark.parametrize(
    "text",
    [
        "My plan is to merge a random pair each round. Sound good?",
        "I'll keep a list of tokens and recount each round. Sound OK?",
    ],
)
def test_no_plan_is_approved(text):
    said = talk(text)
    assert (said.plan, said.answer) == (True, "Noted. Try it on the example before you submit.")


def test_a_wrong_plan_gets_an_input_on_which_it_fails():
    said = talk("For encode I'll just do greedy longest match against the vocab. Is that OK?")
    assert said.plan and "what does that give here?" in said.answer
    assert "`encode('abc')` gives `[0, 8]`" in said.answer  # a and bc; the longest match is ab


@each_subject
def test_the_input_for_a_wrong_plan_gives_no_rule_away(round):
    for flaw, interviewer in product(round.knowledge.plans, interviewers(round.folder.name)):
        said = talk("", interviewer=interviewer, understand=meaning(i.StatesPlan(flaw)))
        assert (bool(said.worked), said.topics) == (True, []), flaw


@pytest.mark.parametrize(
    "text",
    [
        "Decode raises KeyError instead of ValueError.",
        "Let me think for a second.",
        "Okay, now I'm writing a test for the tie case.",
        "Hmm, so my test with train('aaa', 2) fails, let me print the counts.",
    ],
)
def test_a_remark_is_followed_and_gets_no_verdict_and_no_rule(text):
    said = talk(text)
    assert (said.understood, said.agrees, said.topics, said.example) == (True, None, [], None)


def test_a_question_about_an_error_in_the_candidates_code_gives_no_rule_away():
    assert talk("I'm getting an IndexError here, any idea why?").topics == ["stuck"]


def test_each_item_of_a_list_is_answered():
    said = talk("ties, direction, id numbering and unknown characters?")
    assert set(said.topics) == {"ties", "direction", "ids", "unknown"}
    assert talk("ties done, can I use numpy?").topics == ["libraries"]


def test_it_follows_the_thread():
    assert talk("What are the ids?", "And how are those assigned?").topics == ["ids"]
    why = talk("Can I break ties at random?", "why not?")
    assert why.topics == ["ties"] and "the one that I want" in why.answer
    assert "Round 1" in talk("train('abab', 2)?", "how come?").answer
    assert talk("encode('abab')?", "how come?").example.call == "encode('abab')"
    assert talk("train('abab', 2)?", "And with threshold 1?").example.call == "train('abab', 1)"


def test_after_a_change_no_verdict_is_given_on_the_old_rule():
    changed = replace(Interviewer.opening(ONSITE), change=ONSITE.changes[1])
    said = talk("Longest in characters, and count still comes first, right?", interviewer=changed)
    assert said.topics == ["change"] and "The count still comes first" in said.answer
    said = talk("So ties go to the smallest tuple, right?", interviewer=changed)
    assert (said.agrees, changed.change.text in said.answer) == (None, True)


def test_edge_cases_are_all_told_except_those_of_parts_not_given():
    assert {"threshold", "empty", "unknown"} <= set(talk("any invalid inputs?").topics)
    screen = Interviewer.opening(rounds()["screen"])
    assert "unknown" not in talk("any invalid inputs?", interviewer=screen).topics


@pytest.mark.exhaustive
def test_examples_are_the_oracles_under_every_set_of_rules():
    for rules in all_rules():
        right = Tokenizer(rules)
        right.train("baaab aaa", 2)
        first = "What does train('baaab aaa', 2) give?"
        assert talk(first, rules=rules).example.result == [list(pair) for pair in right.merges]
        second = talk(first, "And encode('aaab')?", rules=rules)
        assert second.example.result == right.encode("aaab")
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
            assert said.example and (topic in said.topics or len(after) > 1 or len(before) == 1)


def test_other_examples_are_new_and_the_same_under_all_rules():
    asked = ["Another example?", "can I see a different one", "one more example please"]
    calls = set()
    for count in (1, 2, 3):
        replies = [talk(*asked[:count], rules=rules) for rules in list(all_rules())[::7]]
        assert len({said.answer for said in replies}) == 1
        assert not any(said.topics for said in replies)
        calls.add(replies[0].example.call)
    assert len(calls) == 3


def test_a_walkthrough_says_why_training_stops():
    said = talk("Why isn't (ab, ab) merged there?", rules=Rules(overlap="non-overlapping"))
    assert "`(ab, ab)` ×1" in said.answer
    assert "No count reaches 2" in said.answer


@pytest.mark.parametrize("text", ["?", "what should I ask?", "日本語", "other", "\x1b[2J"])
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
    assert "more than I can work" in talk(call).answer


def test_the_time_left_is_told():
    assert talk("How long do I have?", seconds_left=1500).answer == "You have 25 minutes left."
    assert "Time is up" in talk("How long do I have?", seconds_left=-1).answer


def test_it_is_true_that_two_merges_never_spell_one_token():
    for rules, letters in product(list(all_rules())[::6], product("ab", repeat=8)):
        tokens = [left + right for left, right in train("".join(letters), 1, rules)]
        assert len(tokens) == len(set(tokens))
