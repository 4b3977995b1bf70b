"""The bytes round: right answers pass under their own rules alone, and wrong ones are named."""

from types import ModuleType, SimpleNamespace

import pytest

from bpekata.app.interview import mock as mocks
from bpekata.app.interview import steps, talking
from bpekata.app.interview.finishing import finish
from bpekata.app.interview.judging import judge
from bpekata.checks.outcomes import outcome
from bpekata.grading.sources import Reader
from bpekata.solutions import k12_bytes
from bpekata.subjects.bytes import hidden_tests
from bpekata.subjects.bytes.mistakes import mistake_names, tokenizer_class
from bpekata.subjects.bytes.reference import Tokenizer
from bpekata.subjects.classes.comparing import agrees
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds
from byte_answers import CHANGES, HOUSE, IDS_IN_A_DICT, LISTS_OF_BYTES, following

BYTES = rounds()["bytes"]
UNLIKE = BYTES.all_rules[-1]  # It differs from the house's in every rule.


@pytest.fixture
def mock(workspace, new_session):
    return mocks.start(new_session(), "bytes", seed=1, house=True)


@pytest.fixture
def judged(mock, runner):
    def judged(source, rules=HOUSE):
        mock.record.file.write_text(source, "utf-8")
        return judge(runner, mock.snapshot(Reader()), Interviewer.opening(BYTES, rules))

    return judged


def module_of(source):
    exec(source, vars(module := ModuleType("answer")))
    return module


def passes(module, rules, calls=None, change=""):
    right = SimpleNamespace(Tokenizer=tokenizer_class([], rules, change))
    calls = calls or (call for part in hidden_tests.CALLS.values() for call in part(rules))
    return all(agrees(outcome(call.run, module), outcome(call.run, right)) for call in calls)


def test_the_house_rules_are_kata_12s():
    assert BYTES.all_rules[0] == HOUSE
    text, tokenizer = "aaabaaab cd é é cd", Tokenizer(HOUSE)
    for size in range(256, 275):
        tokenizer.train(text, size)
        assert tokenizer.encode(text) == k12_bytes.encode(text, k12_bytes.train(text, size))


def test_the_prompt_gives_no_rule_away():
    assert len({Interviewer.opening(BYTES, rules).prompt for rules in BYTES.all_rules}) == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", BYTES.all_rules[::31], ids=lambda rules: " ".join(rules.values()))
def test_their_own_rules_pass_and_any_one_change_fails(rules):
    assert passes(module_of(following(rules)), rules)
    for other in (each for each in BYTES.all_rules if len(each.items() - rules.items()) == 1):
        assert not passes(module_of(following(other)), rules)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("style", "rules"), [(IDS_IN_A_DICT, UNLIKE), (LISTS_OF_BYTES, HOUSE)])
def test_a_right_answer_passes_in_any_style(judged, style, rules):
    assert judged(following(rules, style), rules).passed == ["part 1", "part 2"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", mistake_names(HOUSE))
def test_each_mistake_fails_the_hidden_tests(name):
    assert not passes(SimpleNamespace(Tokenizer=tokenizer_class([name], HOUSE)), HOUSE)


@pytest.mark.parametrize("condition", ["not text", "len(text) == 1"])
def test_training_again_on_a_text_with_no_pair_must_forget_the_old_merges(condition):
    early_return = f"if {condition} and vocab_size >= 256 and vars(self): return\n        "
    source = following().replace("if vocab_size < 256", f"{early_return}if vocab_size < 256")
    assert not passes(module_of(source), HOUSE)


SLIPS = {
    "code-points-for-bytes": ("list(text.encode())", "list(map(ord, text))"),
    "one-merge-too-many": ("range(256, vocab_size)", "range(256, vocab_size + 1)"),
    "vocab-size-as-merges": ("range(256, vocab_size)", "range(256, 256 + vocab_size)"),
    "vocab-size-not-checked": ("if vocab_size < 256", "if False"),
    "crashes-when-empty": ("if not stats and", "if False and"),
    "drops-last-token": ("while i < len(ids)", "while i < len(ids) - 1"),
    "encode-leftmost-first": ("min(known, key=self.merges.get)", "known[0]"),
    "retrain-keeps-state": ("self.merges = {}", "self.merges = vars(self).get('merges', {})"),
    "leaks-lookup-error": ("raise ValueError(ids)", "pass"),
    "decode-token-by-token": (
        'b"".join(self.vocab[i] for i in ids).decode("utf-8", errors)',
        '"".join(self.vocab[i].decode("utf-8", errors) for i in ids)',
    ),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_in_a_real_answer_fails_and_is_named(judged, name):
    result = judged(following().replace(*SLIPS[name]))
    assert result.failure and result.mistakes == [name]


def test_the_rules_that_the_code_follows_are_found(judged):
    assert judged(following(UNLIKE)).assumed == UNLIKE


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("rules", [HOUSE, UNLIKE], ids=["house", "unlike"])
def test_a_changed_requirement_needs_changed_code(change, rules):
    calls = list(hidden_tests.after_a_change(change))
    assert passes(module_of(following(rules) + CHANGES[change]), rules, calls, change)
    assert not passes(module_of(following(rules)), rules, calls, change)


@pytest.mark.parametrize(
    ("said", "topic", "reply"),
    [
        ("what should happen if we run out of pairs early?", "no-pair", "stop quietly"),
        ("I'll decode with errors='replace', fine?", "broken-utf8", ": yes."),
        ("who wins when two pairs have the same count", "ties", "as bytes"),
        ("What does train('ab', 300) give?", "no-pair", "learns `(a,b)` as 256."),
        ("decode([195])?", "broken-utf8", "\ufffd"),
    ],
)
def test_the_interviewer_answers(mock, said, topic, reply):
    replied = talking.ask(mock, said)
    assert replied.topics == [topic] and reply in replied.answer


@pytest.mark.exhaustive
def test_a_whole_mock_scores_the_candidates_tests(mock):
    test = "def test_it():\n    t = Tokenizer()\n    t.train('éé', 257)\n"
    test += "    assert t.encode('éé') == [256, 256]\n"
    mock.record.file.write_text(following() + test, "utf-8")
    assert steps.run(mock).passed
    assert steps.run_on(mock, "abab").example.calls[0].actual == "[257]"
    assert steps.submit(mock).passed
    while mock.status().question:
        talking.skip(mock)
    with mock.record.file.open("a") as file:
        file.write(CHANGES[mock.status().change.name])
    finished = finish(mocks.find_open(mock.session))
    assert finished.rubric["Adapts"].met
    assert {"code-points-for-bytes", "one-merge-too-many"} <= {*finished.debrief.own_tests.caught}
