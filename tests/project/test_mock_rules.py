"""All 96 interviewers: each passes their own rules and no others, and tells nothing unasked."""

from collections import Counter
from dataclasses import replace
from types import ModuleType

import pytest

from answers import FUNCTIONS, LINKED_LIST, edited, following
from bpekata.app.interview.judging import judge
from bpekata.app.interview.kit import kit
from bpekata.checks.outcomes import outcome
from bpekata.course.catalogue import find
from bpekata.grading.sources import Reader
from bpekata.oracle.rules import HOUSE, TOPICS, Rules, all_rules
from bpekata.subjects.bpe import hidden_tests
from bpekata.subjects.bpe.handouts import planted_bugs
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds

ONSITE = rounds()["onsite"]
STRICT = """
usual = Tokenizer.train
Tokenizer.train = lambda self, text, threshold: usual(self, text, threshold + (threshold > 0))
"""


@pytest.fixture
def judged(tmp_path, runner):
    def judged(source, rules=HOUSE, round="onsite"):
        (tmp_path / "tokenizer.py").write_text(source, "utf-8")
        snapshot, _ = Reader().snapshot(find(7), tmp_path / "tokenizer.py")
        return judge(runner, snapshot, Interviewer.opening(rounds()[round], vars(rules)))

    return judged


def handout(round, seed):
    return round.subject.handout(round, seed)


def passes(answer_rules, rules, parts):
    module = ModuleType("answer")
    exec(following(answer_rules), vars(module))
    calls = (call for part in parts for call in hidden_tests.CALLS[part](rules))
    return all(outcome(c.run, module) == outcome(c.run, hidden_tests.oracle(rules)) for c in calls)


EVERYONE = [
    pytest.param(
        rules, id=" ".join(vars(rules).values()), marks=[pytest.mark.exhaustive] * (i != 95)
    )
    for i, rules in enumerate(all_rules())
]


@pytest.mark.parametrize("rules", EVERYONE)
def test_their_own_rules_pass_and_any_one_change_fails(rules):
    for topic, values in TOPICS.items():
        part = "encoding" if topic in ("ids", "unknown") else "training"
        for value in set(values) - {vars(rules)[topic]}:
            assert not passes(replace(rules, **{topic: value}), rules, [part]), value
    assert passes(rules, rules, ["training", "encoding"])


@pytest.mark.exhaustive
def test_the_judge_works_out_what_the_code_assumed(judged):
    theirs = Rules(
        "non-overlapping", "smallest-joined", "right-to-left", "first-seen-chars", "skip"
    )
    assert judged(following(theirs), theirs).failure is None
    result = judged(following(replace(theirs, ties="largest-pair", unknown="replace")), theirs)
    assert (result.passed, result.failure.mistakes, result.failure.table) == ([], [], ())
    assert result.assumed == {**vars(theirs), "ties": "largest-pair", "unknown": "replace"}
    assert result.mistakes == ["tie-largest"]


@pytest.mark.exhaustive
def test_a_named_mistake_shows_a_rule_even_beside_another_bug(judged):
    source = following(replace(HOUSE, ties="first-seen")) + STRICT
    assert judged(source).assumed["ties"] == "first-seen"


@pytest.mark.exhaustive
def test_a_round_without_encoding_names_no_mistake_in_encoding(judged):
    source = following(replace(HOUSE, ties="largest-pair", ids="first-seen-chars"))
    assert judged(source).mistakes == ["tie-largest", "ids-first-seen"]
    assert judged(source, round="screen").mistakes == ["tie-largest"]


CAPPED = (
    "while pair := best_pair(count_pairs(tokens), threshold):",
    ("while len(merges) < 1000 and (pair := best_pair(count_pairs(tokens), threshold)):"),
)
RECURSIVE = (
    "return decode(ids, self.vocab)",
    """parts = {a + b: (a, b) for a, b in self.merges}
        def spell(token):
            return spell(parts[token][0]) + spell(parts[token][1]) if token in parts else token
        return "".join(spell(decode([i], self.vocab)) for i in ids)""",
)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("edit", "passed"), [(CAPPED, []), (RECURSIVE, ["part 1"])])
def test_an_answer_that_cannot_take_a_thousand_merges_fails(judged, edit, passed):
    result = judged(edited(FUNCTIONS, *edit))
    assert result.failure and result.passed == passed


@pytest.mark.exhaustive
def test_every_interviewer_is_drawn_and_most_differ_in_one_or_two_topics():
    drawn = [Rules(**Interviewer.draw(ONSITE, seed).rules) for seed in range(3000)]
    assert set(drawn) == set(all_rules())
    distances = Counter(len(vars(each).items() - vars(HOUSE).items()) for each in drawn)
    assert distances[1] + distances[2] > 2000
    assert {Rules(**Interviewer.draw(ONSITE, seed, house=True).rules) for seed in range(20)} == {
        HOUSE
    }


def test_the_prompt_is_true_and_the_example_settles_what_it_shows():
    for rules in all_rules():
        interviewer = Interviewer.opening(ONSITE, vars(rules))
        assert ("lexicographic" in interviewer.prompt) == rules.ties.startswith("smallest")
        assert (", then" in interviewer.prompt) == (rules.overlap == "overlapping")
        assert interviewer.settled == ["overlap"] + ["ties"] * (rules.ties == "largest-pair")


def test_a_blank_file_is_the_same_for_everyone():
    assert len({handout(ONSITE, seed) for seed in range(50)}) == 1


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.exhaustive
def test_a_review_holds_exactly_its_planted_mistakes(judged, seed):
    result = judged(handout(rounds()["review"], seed), round="review")
    assert result.failure
    assert len(planted_bugs(seed)) in (2, 3)
    assert sorted(result.mistakes) == sorted(planted_bugs(seed))


@pytest.mark.exhaustive
def test_the_scale_round_wants_the_same_merges_faster(judged):
    slow = handout(rounds()["scale"], 0)
    result = judged(slow, round="scale")
    assert (result.passed, result.failure.kind) == (["part 1"], "too-slow")
    method = "def fast(self, text, threshold): self.merges = train(text, threshold)"
    fast = f"{slow}{LINKED_LIST}\n{method}\nTokenizer.train = fast"
    assert judged(fast, round="scale").failure is None


@pytest.mark.parametrize("round", rounds().values(), ids=rounds())
def test_the_kit_holds_the_interviewers_answers_on_one_page(round):
    interviewer = Interviewer.draw(round, 5)
    page = kit(round.name, 5).page
    assert all(interviewer.answer_on(topic) in page for topic in round.topics)
    for question in (each.worded(5) for each in round.questions):
        assert all(text in page for text in [question.text, *(question.points or [question.model])])
    assert not round.changes or interviewer.pick_change(5).text in page
    assert len(page.split()) < 1150
