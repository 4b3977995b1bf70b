"""One plain answer to the interview track, and edits that each plant one mistake in it.

These are written apart from the wrong code in bpekata.diagnosis, the way that learners write them.
"""

FUNCTIONS = """
def count_pairs(tokens):
    counts = {}
    for i in range(len(tokens) - 1):
        pair = (tokens[i], tokens[i + 1])
        counts[pair] = counts.get(pair, 0) + 1
    return counts

def best_pair(counts, threshold, ids=None):
    if not counts:
        return None
    best = min(counts, key=lambda p: (-counts[p], p))
    return best if best and counts[best] >= threshold else None

def merge_pair(tokens, pair):
    out, i = [], 0
    while i < len(tokens):
        if tuple(tokens[i : i + 2]) == pair:
            out.append(pair[0] + pair[1])
            i += 2
        else:
            out.append(tokens[i])
            i += 1
    return out

def train(text, threshold):
    if threshold < 1:
        raise ValueError("threshold")
    tokens, merges = list(text), []
    while pair := best_pair(count_pairs(tokens), threshold):
        merges.append(pair)
        tokens = merge_pair(tokens, pair)
    return merges

def build_vocab(text, merges):
    vocab = {}
    for token in sorted(text) + [a + b for a, b in merges]:
        vocab.setdefault(token, len(vocab))
    return vocab

def encode(text, merges, vocab):
    tokens = list(text)
    for pair in merges:
        tokens = merge_pair(tokens, pair)
    if any(token not in vocab for token in tokens):
        raise ValueError("unseen")
    return [vocab[token] for token in tokens if token in vocab]

def decode(ids, vocab):
    table = sorted(vocab, key=vocab.get)
    if any(not 0 <= i < len(table) for i in ids):
        raise ValueError("unknown")
    return "".join(table[i] for i in ids)

class Tokenizer:
    def __init__(self):
        self.merges, self.vocab = [], {}

    def train(self, text, threshold):
        self.merges = train(text, threshold)
        self.vocab = build_vocab(text, self.merges)

    def encode(self, text):
        return encode(text, self.merges, self.vocab)

    def decode(self, ids):
        return decode(ids, self.vocab)
"""

LINKED_LIST = """
import heapq
from collections import defaultdict

def train(text, threshold, max_merges=None):
    if threshold < 1:
        raise ValueError(threshold)
    tokens, size = list(text), len(text)
    before, after = list(range(-1, size - 1)), list(range(1, size + 1))
    places, heap, merges = defaultdict(set), [], []

    def add(i):
        if i >= 0 and after[i] < size:
            pair = tokens[i], tokens[after[i]]
            places[pair].add(i)
            heapq.heappush(heap, (-len(places[pair]), pair))

    def remove(i):
        if i >= 0 and after[i] < size:
            places[tokens[i], tokens[after[i]]].discard(i)

    def best():
        while heap:
            count, pair = heapq.heappop(heap)
            if -count == len(places[pair]):
                return pair
            if places[pair]:
                heapq.heappush(heap, (-len(places[pair]), pair))

    for i in range(size):
        add(i)
    while len(merges) != max_merges and (pair := best()) and len(places[pair]) >= threshold:
        merges.append(pair)
        for i in sorted(places[pair]):
            if i in places[pair]:
                j = after[i]
                remove(before[i]), remove(i), remove(j)
                tokens[i], after[i] = tokens[i] + tokens[j], after[j]
                if after[i] < size:
                    before[after[i]] = i
                add(before[i]), add(i)
    return merges
"""

CHOICE = "min(counts, key=lambda p: (-counts[p], p))"
SCAN = "    out, i = [], 0\n"
REPLAY = "    for pair in merges:\n        tokens = merge_pair(tokens, pair)\n"
ID_CHECK = "any(not 0 <= i < len(table) for i in ids)"
TRAINERS = (4, 7)
MERGERS = (3, 4, 5, 7)
ENCODERS = (5, 7)
DECODERS = (6, 7)


def _picking(choice):
    return f"""\
    while found := [p for p in zip(tokens, tokens[1:]) if p in merges]:
        tokens = merge_pair(tokens, {choice})
"""


# For each mistake: the katas in which it can occur, then what to replace, and with what.
MISTAKES = {
    "count-non-overlapping": (
        (1, *TRAINERS),
        "counts.get(pair, 0) + 1",
        "''.join(f'\\3{t}\\4' for t in tokens).count('\\3%s\\4\\3%s\\4' % pair)",
    ),
    "threshold-strict": ((2, *TRAINERS), ">= threshold", "> threshold"),
    "threshold-not-checked": (TRAINERS, "threshold < 1", "False"),
    "tie-joined": ((2, *TRAINERS), "-counts[p], p)", "-counts[p], p[0] + p[1])"),
    "tie-first-seen": ((2, *TRAINERS), CHOICE, "max(counts, key=counts.get)"),
    "tie-largest": ((2, *TRAINERS), CHOICE, "max(counts, key=lambda p: (counts[p], p))"),
    "tie-by-id": (
        TRAINERS,
        "-counts[p], p)",
        "-counts[p], ids[p[0]], ids[p[1]])",
        "count_pairs(tokens), threshold)",
        "count_pairs(tokens), threshold, build_vocab(text, merges))",
    ),
    "tie-before-count": (
        (2, *TRAINERS),
        CHOICE,
        "min((p for p in counts if counts[p] >= threshold), default=None)",
    ),
    "merge-right-to-left": (
        MERGERS,
        SCAN,
        "    tokens, pair, out, i = tokens[::-1], pair[::-1], [], 0\n",
        "pair[0] + pair[1]",
        "pair[1] + pair[0]",
        "return out",
        "return out[::-1]",
    ),
    "merge-first-only": (MERGERS, "i += 2", "return out + tokens[i + 2 :]"),
    "merge-reuses-token": ((3, 5), "i += 2", "i += 1"),
    "merge-crosses-tokens": (
        MERGERS,
        SCAN,
        "    joined = '\\0'.join(tokens).replace('\\0'.join(pair), ''.join(pair))\n"
        "    return joined.split('\\0') if tokens else []\n",
    ),
    "merge-by-joined": (
        (3, 5),
        "tuple(tokens[i : i + 2]) == pair",
        "i + 1 < len(tokens) and tokens[i] + tokens[i + 1] == ''.join(pair)",
    ),
    "merge-collapses-run": (
        (3, 4),
        "            i += 2\n",
        "            i += 2\n"
        "            while pair[0] == pair[1] and tokens[i : i + 1] == [pair[0]]:\n"
        "                out[-1] += pair[0]\n"
        "                i += 1\n",
    ),
    "drops-last-token": (MERGERS, "while i < len(tokens):", "while i < len(tokens) - 1:"),
    "crashes-when-empty": ((2, *TRAINERS), "if not counts:", "if False:"),
    "retrain-keeps-state": ((7,), "self.merges = train", "self.merges += train"),
    "instances-share-state": (
        (7,),
        "def __init__(self):\n        self.merges, self.vocab = [], {}",
        "merges, vocab = [], {}",
        "self.merges = train",
        "self.merges[:] = train",
    ),
    "mutates-input": ((3,), "return out", "tokens[:] = out\n    return tokens"),
    "not-deterministic": ((2, *TRAINERS), CHOICE, "max(set(counts), key=counts.get)"),
    "encode-longest-match": (
        ENCODERS,
        REPLAY,
        """\
    tokens = []
    while text:
        size = max([len(t) for t in vocab if text.startswith(t)], default=1)
        tokens.append(text[:size])
        text = text[size:]
""",
    ),
    "encode-leftmost-first": (ENCODERS, REPLAY, _picking("found[0]")),
    "encode-latest-first": (ENCODERS, "for pair in merges:", "for pair in reversed(merges):"),
    "encode-most-frequent": (ENCODERS, REPLAY, _picking("max(found, key=found.count)")),
    "encode-never-merges": (ENCODERS, REPLAY, ""),
    "ids-first-seen": (ENCODERS, "sorted(text)", "list(text)"),
    "unseen-dropped": (ENCODERS, "any(token not in vocab for token in tokens)", "False"),
    "unknown-id-dropped": (
        DECODERS,
        f"if {ID_CHECK}:",
        "ids = [i for i in ids if 0 <= i < len(table)]\n    if False:",
    ),
    "negative-id-wraps": (DECODERS, "not 0 <= i <", "not -len(table) <= i <"),
    "leaks-lookup-error": (DECODERS, 'ValueError("unknown")', 'KeyError("unknown")'),
}


def edited(source, *edits):
    """Return `source` with each old text, which must be there, replaced by the new one after it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"nothing to replace: {old!r}"
        source = source.replace(old, new, 1)
    return source


def with_mistakes(*names):
    return edited(FUNCTIONS, *(edit for name in names for edit in MISTAKES[name][1:]))


# The edits that follow each rule that is not the house's.
_RULES = {
    "non-overlapping": (
        "    for i in range(len(tokens) - 1):\n",
        "    free = {}\n    for i in range(len(tokens) - 1):\n",
        "        counts[pair] = ",
        "        if i < free.get(pair, 0):\n            continue\n"
        "        free[pair] = i + 2\n        counts[pair] = ",
    ),
    "smallest-joined": MISTAKES["tie-joined"][1:],
    "largest-pair": MISTAKES["tie-largest"][1:],
    "first-seen": MISTAKES["tie-first-seen"][1:],
    "right-to-left": MISTAKES["merge-right-to-left"][1:],
    "first-seen-chars": MISTAKES["ids-first-seen"][1:],
    "skip": (*MISTAKES["unseen-dropped"][1:], *MISTAKES["unknown-id-dropped"][1:]),
    "replace": (
        *MISTAKES["unseen-dropped"][1:],
        "[vocab[token] for token in tokens if token in vocab]",
        "[vocab.get(token, -1) for token in tokens]",
        f"if {ID_CHECK}:",
        "table = {i: table[i] if 0 <= i < len(table) else '\\ufffd' for i in ids}\n    if False:",
    ),
}


def following(rules):
    """Return the plain answer, edited to follow an interviewer's rules."""
    edits = (edit for value in vars(rules).values() for edit in _RULES.get(value, ()))
    return edited(FUNCTIONS, *edits)
