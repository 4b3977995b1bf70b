"""Right answers to katas 23 to 26 that are unlike the references. Faults are planted in these."""

MATCHING = """
from functools import cache

def longest(text, vocab):
    return max((token for token in vocab if text.startswith(token)), key=len, default="")

def encode(text, vocab, unknown_id):
    ids, unknown = [], False
    while text:
        token = longest(text, vocab)
        if token:
            ids.append(vocab[token])
        elif not unknown:
            ids.append(unknown_id)
        unknown = not token
        text = text[len(token) or 1:]
    return ids

def encode_stream(pieces, vocab, unknown_id):
    held, in_run = "", False

    def drain(least):
        nonlocal held, in_run
        while len(held) >= least:
            token = longest(held, vocab)
            if token and in_run:
                yield unknown_id
            if token:
                yield vocab[token]
            held, in_run = held[len(token) or 1:], not token

    for piece in pieces:
        held += piece
        yield from drain(32)
    yield from drain(1)
    if in_run:
        yield unknown_id

def fewest_tokens(text, vocab):
    @cache
    def best(start):
        if start == len(text):
            return ()
        found = None
        for token in sorted(vocab, key=len, reverse=True):
            if text.startswith(token, start) and (rest := best(start + len(token))) is not None:
                if found is None or len(rest) + 1 < len(found):
                    found = (vocab[token], *rest)
        return found

    if best(0) is None:
        raise ValueError(text)
    return list(best(0))
"""

BUCKETS = """
from collections import defaultdict

def tokenize(data, alphabet):
    id_of = {token: i for i, token in enumerate(alphabet)}
    end = {i: i + 1 for i in range(len(data))}
    start = {i + 1: i for i in range(len(data))}
    waiting = defaultdict(list)

    def note(left):
        if left in end and end[left] in end:
            waiting[id_of.get(data[left:end[end[left]]])].append(left)

    for left in range(len(data)):
        note(left)
    for new_id in range(256, len(alphabet)):
        for left in sorted(waiting[new_id]):
            if end.get(left) in end and data[left:end[end[left]]] == alphabet[new_id]:
                end[left] = end.pop(end[left])
                start[end[left]] = left
                note(start.get(left))
                note(left)
    return [id_of[data[left:right]] for left, right in end.items()]
"""

SAMPLER = """
def estimate_count(data, count_tokens, budget, rng):
    if len(data) <= budget:
        return count_tokens(data)
    windows = 20
    width = budget // windows
    starts = [rng.randrange(len(data) - width + 1) for _ in range(windows)]
    counted = sum(count_tokens(data[i:i + width]) for i in starts)
    return counted * len(data) / (windows * width)
"""
RANDOM_STARTS = "[rng.randrange(len(data) - width + 1) for _ in range(windows)]"

BY_CHARACTER = """
def until_stop(pieces, stops):
    if not all(stops):
        raise ValueError("empty")
    return scan(pieces, stops)

def scan(pieces, stops):
    held = ""
    for piece in pieces:
        for char in piece:
            held += char
            ended = [stop for stop in stops if held.endswith(stop)]
            if ended:
                yield held[:-len(max(ended, key=len))]
                return
            while held and not any(stop.startswith(held) for stop in stops):
                yield held[0]
                held = held[1:]
    if held:
        yield held
"""

MORE_TESTS = """
from hypothesis import given, strategies as st

@given(text=st.text("abc", max_size=12))
def test_a_round_trip(Tokenizer, text):
    tokenizer = trained(Tokenizer, text, 2)
    assert tokenizer.decode(tokenizer.encode(text)) == text

@pytest.mark.parametrize("text", ["a", pytest.param("ab", id="two")])
def test_nothing_repeats(cls, text):
    assert trained(cls, text, 2).merges == []

@pytest.fixture
def untrained(Tokenizer):
    return Tokenizer()

class TestUntrained:
    def test_it_has_no_merges(self, untrained):
        assert untrained.merges == []
"""
