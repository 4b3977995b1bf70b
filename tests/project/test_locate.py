"""locate, and the hints that use it."""

from pathlib import Path

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.app import locating
from bpekata.course.catalogue import find
from bpekata.diagnosis.locate import expression_edits, missing_code, statement_edits
from bpekata.diagnosis.locate.code import Code

DECODER = """\
def decode(ids, vocab):  # é stays as it is
    tokens = {number: token for token, number in vocab.items()}
    text = ""
    for number in ids:
        if number not in tokens:
            raise ValueError(number)
        text += tokens[number]
    return text
"""
WRONG = edited(DECODER, "text += ", "text = ")


def test_a_repair_is_reported_and_the_file_is_left_alone(write, cli):
    file = write(6, WRONG)
    run = cli("locate", "--json")
    assert run.code == 1
    assert run.json.items() >= {"function": "decode", "line": 7, "proof": "edit"}.items()
    assert (run.json["fixed"], file.read_text("utf-8")) == (DECODER, WRONG)
    assert "+        text += tokens[number]" in cli("locate", 6).out


def test_a_right_answer_has_nothing_to_locate(write, cli):
    run = cli("locate", 6, "--file", write(6, DECODER), "--json")
    assert run.code == 0
    assert [run.json[key] for key in ("function", "line", "proof", "fixed")] == [None] * 4


def test_a_syntax_error_is_located(write, cli):
    found = cli("locate", 6, "--file", write(6, "x = 1\ndef decode(:\n"), "--json").json
    assert (found["line"], found["proof"]) == (2, "exception")


@pytest.mark.exhaustive
def test_hints_give_the_function_then_the_line_then_the_edit(write, cli):
    write(6, WRONG + "def unused(): ...\n")
    function, line, edit, general = (cli("hint").out for _ in range(4))
    assert "decode" in function and "tokens[number]" not in function
    assert "line 7" in line and "+=" not in line
    assert "text += tokens[number]" in edit
    assert "hint 1 of" in general


def test_a_hint_says_if_its_mistake_is_not_the_one_in_the_headline(write, cli):
    write(4, with_mistakes("tie-joined", "threshold-strict"))
    assert ["also:" in cli("hint", 4).out.lower() for _ in range(2)] == [False, True]


def test_an_edit_that_removes_an_early_stop_leaves_no_empty_if(write, cli):
    stop = "        merges.append("
    source = edited(FUNCTIONS, stop, f"        if len(merges) > 1:\n            break\n{stop}")
    fixed = cli("locate", 4, "--file", write(4, source), "--json").json["fixed"]
    assert "pass" not in fixed.split() and fixed != source


def test_the_only_function_of_a_file_is_no_hint(write, cli):
    write(6, WRONG)
    assert "line 7" in cli("hint").out


@pytest.mark.exhaustive
def test_with_several_bugs_each_is_found_in_turn(write, cli):
    source = with_mistakes("tie-joined", "threshold-strict")
    source = edited(source, "range(len(tokens) - 1)", "range(len(tokens) - 2)")
    proofs = []
    for _ in range(3):
        found = cli("locate", 4, "--file", write(4, source), "--json").json
        source = found["fixed"]
        proofs.append((found["proof"], found["function"]))
    assert [proof for proof, _ in proofs] == ["progress", "progress", "edit"]
    assert {function for _, function in proofs} == {"count_pairs", "best_pair"}


@pytest.fixture
def without_edits(monkeypatch):
    monkeypatch.setattr("bpekata.grading.locating._EditSearch.run", lambda *_: None)


BYTES = """\
def as_tokens(text):
    return [bytes([byte]) for byte in text.encode()]

def train(text, vocab_size):
    return [tuple(as_tokens(text)[:2])]

def encode(text, merges):
    return [token[0] for token in as_tokens(text)]

def decode(ids, merges):
    return "".join(bytes([each]).decode(errors="replace") for each in ids)
"""


def test_a_helper_that_two_wrong_functions_share_is_not_blamed(write, cli, without_edits):
    write(12, BYTES)
    assert cli("locate", 12, "--json").json["function"] != "as_tokens"


def test_a_named_mistake_has_a_line(write, cli, without_edits):
    write(12, find(12).solution.read_text("utf-8") + BYTES[BYTES.index("def decode") :])
    assert "bytes([each]).decode" in cli("locate", 12).out


def test_the_line_that_raises_is_given_and_its_error_is_named_in_full(write, cli, without_edits):
    write(6, "import re\ndef decode(ids, vocab):\n    return re.sub('(', '', '')\n")
    found = cli("locate", 6, "--json").json
    assert (found["line"], found["proof"]) == (3, "exception")
    assert "your code raises re." in cli("check", 6).out


def test_a_helper_that_no_edit_repairs_is_found_by_its_wrong_result(write, cli, without_edits):
    write(4, edited(FUNCTIONS, "out.append(pair[0] + pair[1])", "out.append(pair[1] + pair[0])"))
    found = cli("locate", "--json").json
    assert (found["function"], found["proof"], found["fixed"]) == ("merge_pair", "state", None)


def test_the_line_that_sets_a_wrong_vocab_is_given(write, cli, without_edits):
    tokenizer = """
class Tokenizer:
    def __init__(self):
        self.merges, self.vocab = [], {}
    def train(self, text, threshold):
        self.merges = train(text, threshold)
        self.vocab = {t: i for i, t in enumerate(sorted({*text, *map("".join, self.merges)}))}
    def encode(self, text):
        tokens = list(text)
        for pair in self.merges:
            tokens = merge_pair(tokens, pair)
        return [self.vocab[token] for token in tokens]
    def decode(self, ids):
        return "".join(list(self.vocab)[i] for i in ids)
"""
    write(7, FUNCTIONS + tokenizer)
    assert "self.vocab = {t: i" in cli("locate", 7).out


@pytest.mark.exhaustive
def test_an_edit_that_only_slows_other_code_down_is_no_progress(write, cli):
    flat = """
def train(text, num_merges):
    corpus = []
    for word in text.split():
        corpus.append([c for c in word + END_OF_WORD])
    learned = []
    while len(learned) < num_merges:
        totals = {}
        for pieces in corpus:
            for i in range(len(pieces) - 1):
                key = (pieces[i], pieces[i + 1])
                totals[key] = totals.get(key, 0) + 1
        if len(totals) == 0:
            break
        chosen = best_pair(totals, 1)
        learned.append(chosen)
        for w in range(len(corpus)):
            corpus[w] = merge_pair(corpus[w], chosen)
    return learned

def merge_tree(word, merges):
    labels = [*word, " "]
    trees = list(labels)
    for left, right in merges:
        for i in range(len(labels)):
            if labels[i : i + 2] == [left, right]:
                labels[i : i + 2], trees[i : i + 2] = [left + right], [(left, right)]
    return trees
"""
    write(11, find(11).solution.read_text("utf-8") + flat)
    assert cli("locate", 11, "--json").json["function"] in ("merge_tree", None)


def test_running_only_one_line_does_not_prove_that_line_wrong(write, cli, without_edits):
    write(6, "def decode(ids, vocab):\n    return ''\n")
    found = cli("locate", "--json").json
    assert (found["function"], found["line"], found["proof"]) == ("decode", None, None)
    assert found["message"] == "The line could not be found. The failing call runs `decode`."


def test_it_gives_up_honestly_when_the_time_is_over(write, new_session):
    write(6, WRONG)
    verdict = locating.current(session := new_session(), "6")
    found = locating.location(session, verdict, seconds=0)
    assert (found.line, found.fixed, "time ran out" in found.message) == (None, None, True)


@pytest.mark.exhaustive
def test_an_edit_that_kills_the_child_does_not_end_the_search(write, cli):
    deadly = "import os\n" + edited(
        WRONG, '    text = ""\n', '    text = ""\n    if 2 < 1:\n        os._exit(1)\n'
    )
    assert cli("locate", 6, "--file", write(6, deadly), "--json").json["proof"] == "edit"


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        (expression_edits.slips, "x = a <  b  # ü", "x = a <=  b  # ü"),
        (expression_edits.slips, "x = 'é' + f(b)", "x = 'é' + b"),
        (expression_edits.slips, "x = max(a, b)", "x = min(a, b)"),
        (expression_edits.similar_names, "x = a", "x = b"),
        (expression_edits.wrappings, "x = a", "x = sorted(a)"),
        (
            statement_edits.rearrangements,
            "for x in a:\n\t\tb()\n\ta()",
            "for x in a:\n\t\tb()\n\t\ta()",
        ),
        (statement_edits.rearrangements, "if a:\n\t\tb()", "while a:\n\t\tb()"),
        (statement_edits.rearrangements, "sorted(a)", "a = sorted(a)"),
        (missing_code.back_links, "a[1] = 2", "a[1] = 2\n\tb[2] = 1"),
        (
            missing_code.leftovers,
            "for x in a:\n\t\tyield b",
            "for x in a:\n\t\tyield b\n\tif b:\n\t\tyield b",
        ),
    ],
)
def test_an_edit_changes_only_its_own_place(kind, before, after):
    code = Code(f"def f(a, b):\n\t{before}\n")
    sources = [code.apply(edit) for node in code.parents for edit in kind(code, node)]
    assert f"def f(a, b):\n\t{after}\n" in sources


@pytest.mark.exhaustive
def test_a_debrief_gives_the_line_that_still_fails(workspace, cli, monkeypatch):
    monkeypatch.setattr("bpekata.app.interview.judging.LOCATING_SECONDS", 120)
    source = edited(FUNCTIONS, "range(len(tokens) - 1)", "range(len(tokens) - 2)")
    started = cli("mock", "start", "--house", "--round", "screen", "--json").json
    Path(started["file"]).write_text(source)
    assert r"Where: line 4, in count\_pairs." in Path(
        cli("mock", "finish", "--json").json["report"]
    ).read_text("utf-8")
