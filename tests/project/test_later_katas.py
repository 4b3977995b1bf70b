"""Katas 11 to 22: each known fault fails, under its name if it has one, and other styles pass."""

from difflib import SequenceMatcher

import pytest

from answers import edited
from bpekata.course.catalogue import find
from bpekata.course.stubs import stub

LOCKED = "with self._writing:\n            "
PUBLISH = "self._ranks = {**self._ranks, **ranks}"

# A kata, the name or else the kind of its failure, and the edits that plant it in the solution.
FAULTS = [
    (11, "chunks-not-weighted", "+= weight", "+= 1"),
    (11, "end-of-word-missing", "([*word, END_OF_WORD], w", "([*word], w"),
    (11, "wrong-answer", "= [*word, END_OF_WORD]", "= [*word.replace('</w>', ' '), ' ']"),
    (11, "wrong-answer", "trees.get(right, right)", "right"),
    (12, "tie-first-seen", "(-counts[pair], pair)", "-counts[pair]"),
    (12, "tie-by-id", "[pair], pair)", "[pair], [*map(_vocab(merges).index, pair)])"),
    (12, "encode-latest-first", "for pair in merges:", "for pair in merges[::-1]:"),
    (12, "broken-utf8-raises", '.decode(errors="replace")', ".decode()"),
    (
        12,
        "decode-token-by-token",
        'b"".join(vocab[token_id] for token_id in ids).decode(errors="replace")',
        '"".join(vocab[i].decode(errors="replace") for i in ids)',
    ),
    (12, "surrogate-accepted", "encode()]\n    for", "encode(errors='replace')]\n    for"),
    (13, "decode-token-by-token", "(vocab[token_id])", "(vocab[token_id], final=True)"),
    (13, "stream-drops-tail", ", final=True", ""),
    (13, "exception", '(errors="replace")', "()"),
    (13, "wrong-answer", "for token_id in ids", "for token_id in list(ids)"),
    (13, "timeout", "if rest :=", "while True: pass\n    if rest :="),
    (13, "bad-return", "yield piece", "yield piece.encode()"),
    (14, "split-loses-text", "if done < start", "if False", "if done < len(text)", "if False"),
    (14, "merges-cross-chunks", "list(split(text, pattern))", "[text]"),
    (14, "chunks-not-weighted", "+= weight", "+= 1"),
    (15, "wrong-answer", "in left), 1,", "in left), -256,"),
    (15, "wrong-answer", "stale.\n            push(pair)", "stale."),
    (
        15,
        "wrong-answer",
        "list(chunk_counts.values())",
        "[n % 2**32 for n in chunk_counts.values()]",
    ),
    (16, "special-not-longest", ", reverse=True", ""),
    (16, "wrong-answer", "map(re.escape, ", "map(str, "),
    (16, "wrong-answer", "if not allowed:", "if False:"),
    (17, "model-loses-pattern", 'Model(document["pattern"]', 'Model(""'),
    (17, "model-loses-specials", 'document["special_tokens"]', "{}"),
    (17, "wrong-answer", "(left, right) for", "[left, right] for"),
    (17, "wrong-answer", "path.read_bytes()", "path.read_text()"),
    (18, "wrong-answer", 'encoding="utf-8-sig"', ""),
    (18, "first-line-dropped", 'lines[0].startswith("#version")', "True"),
    (18, "hash-line-dropped", "if line:", "if line and line[0] != '#':"),
    (19, "match-shortest", "place + 1\n", "place + 1\n                break\n"),
    (19, "too-slow", "range(start, len(text))", "range(start, len(list(text)))"),
    (20, "reads-whole-stream", "read(1 << 16)", "read()"),
    (20, "skips-last-suffix", "in suffixes if", "in suffixes[:-1] if"),
    (20, "memory", "key=lambda i: ranks[i]", "key=lambda i: symbols[i:]"),
    (21, "lost-update", LOCKED, ""),
    (21, "reader-waits", "return self._ranks.get", f"{LOCKED}return self._ranks.get"),
    (21, "snapshot-changes", PUBLISH, "self._ranks.update(ranks)"),
    (21, "half-a-batch", PUBLISH, "for k in ranks: self._ranks = {**self._ranks, k: ranks[k]}"),
    (
        21,
        "half-a-batch",
        "return MappingProxyType(self._ranks)",
        "return {pair: self._ranks[pair] for pair in self._ranks}",
    ),
]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}-{fault[1]}")
@pytest.mark.exhaustive
def test_a_fault_fails_under_its_own_name_and_no_other(grade, runner, fault):
    kata, name, *edits = fault
    if name == "timeout":
        runner.timeout = 0.5
    failure = grade(kata, edited(find(kata).solution.read_text("utf-8"), *edits))
    assert (failure.mistakes or [failure.kind]) == [name]


WORD_TRAINER = """
import heapq
from collections import Counter, defaultdict

class Largest(tuple):
    def __lt__(self, other):
        return tuple.__gt__(self, other)

def train(chunk_counts, num_merges, threshold=1, ties="smallest"):
    if threshold < 1:
        raise ValueError(threshold)
    order = Largest if ties == "largest" else tuple
    words = [[bytes([b]) for b in chunk] for chunk in chunk_counts]
    weights, counts, where = list(chunk_counts.values()), Counter(), defaultdict(set)
    heap, merges = [], []

    def tally(i, sign):
        for pair in zip(words[i], words[i][1:]):
            counts[pair] += sign * weights[i]
            where[pair].add(i)
            heapq.heappush(heap, (-counts[pair], order(pair)))

    def best():
        while heap:
            count, pair = heapq.heappop(heap)
            if counts[tuple(pair)] == -count:
                return tuple(pair)

    for i in range(len(words)):
        tally(i, 1)
    while len(merges) < num_merges and (pair := best()) and counts[pair] >= threshold:
        merges.append(pair)
        for i in list(where[pair]):
            tally(i, -1)
            word, j = words[i], 0
            while j < len(word) - 1:
                if (word[j], word[j + 1]) == pair:
                    word[j] += word.pop(j + 1)
                j += 1
            tally(i, 1)
    return merges
"""

SLICES = """
def encode(text, vocab):
    ids, i = [], 0
    while i < len(text):
        token = next((text[i:j] for j in range(i + 32, i, -1) if text[i:j] in vocab), text[i])
        ids.append(vocab.get(token, -1))
        i += len(token)
    return ids
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize(("kata", "source"), [(15, WORD_TRAINER), (19, SLICES)], ids=["15", "19"])
def test_a_plain_answer_of_another_design_passes(grade, kata, source):
    assert grade(kata, source) is None


@pytest.mark.exhaustive
def test_scanning_all_pairs_is_too_slow_for_a_corpus(grade):
    scan = "def best():\n        return max(counts, key=counts.get, default=None) and _best()\n"
    assert (
        grade(15, edited(WORD_TRAINER, "def best():", f"{scan}    def _best():")).kind == "too-slow"
    )


def with_bugs(chosen):
    """Return kata 22's solution with some of the places where its stub differs."""
    right, wrong = find(22).solution.read_text("utf-8"), stub(find(22))
    right, wrong = right.splitlines(keepends=True), wrong.splitlines(keepends=True)
    hunks = [
        each for each in SequenceMatcher(None, right, wrong).get_opcodes() if each[0] == "replace"
    ]
    assert len(hunks) == len(PLANTED)
    for _, start, end, first, last in (hunks[i] for i in sorted(chosen, reverse=True)):
        right[start:end] = wrong[first:last]
    return "".join(right)


PLANTED = [
    ("wrong-answer", "byte_frequencies("),
    ("memory", "suffix_array("),
    ("wrong-answer", "count_pairs("),
    ("wrong-answer", "train("),
    ("timeout", "encode(b''"),
    ("wrong-answer", "encode(b'a"),
]


@pytest.mark.exhaustive
@pytest.mark.parametrize("bug", range(6))
def test_each_planted_bug_is_caught_alone_and_in_its_turn(grade, bug):
    kind, call = PLANTED[bug]
    for chosen in ([bug], range(bug, 6)):
        failure = grade(22, with_bugs(chosen))
        assert (failure.kind, call in str(failure.call)) == (kind, True)


def test_kata_17_must_refuse_json_that_is_not_an_object(grade):
    source = edited(find(17).solution.read_text("utf-8"), "not isinstance(document, dict)", "False")
    assert "AttributeError" in grade(17, source).message
