"""Right answers to the bytes round, in several styles. Each reads its rules from RULES."""

IDS_IN_A_DICT = """
def get_stats(ids):
    counts, last = {}, None
    for pair in zip(ids, ids[1:]):
        if pair == last and RULES["overlap"] == "non-overlapping":
            last = None
            continue
        counts[pair], last = counts.get(pair, 0) + 1, pair
    return counts

def merge(ids, pair, new):
    out, i = [], 0
    while i < len(ids):
        if tuple(ids[i:i + 2]) == pair:
            out.append(new)
            i += 2
        else:
            out.append(ids[i])
            i += 1
    return out

class Tokenizer:
    def train(self, text, vocab_size):
        if vocab_size < 256:
            raise ValueError(vocab_size)
        ids = list(text.encode())
        self.merges = {}
        self.vocab = {i: bytes([i]) for i in range(256)}
        for new in range(256, vocab_size):
            stats = get_stats(ids)
            if not stats and RULES["no-pair"] == "stop":
                break
            top = max(stats.values())  # With no pair, this raises ValueError.
            tied = [pair for pair in stats if stats[pair] == top]
            spelled = lambda pair: (self.vocab[pair[0]], self.vocab[pair[1]])
            pair = {
                "smallest-pair": min(tied, key=spelled),
                "largest-pair": max(tied, key=spelled),
                "smallest-ids": min(tied),
                "first-seen": tied[0],
            }[RULES["ties"]]
            ids = merge(ids, pair, new)
            self.merges[pair] = new
            self.vocab[new] = b"".join(spelled(pair))

    def encode(self, text):
        ids = list(text.encode())
        while known := [pair for pair in zip(ids, ids[1:]) if pair in self.merges]:
            pair = min(known, key=self.merges.get)
            ids = merge(ids, pair, self.merges[pair])
        return ids

    def decode(self, ids):
        if any(i not in self.vocab for i in ids):
            raise ValueError(ids)
        errors = "replace" if RULES["broken-utf8"] == "replace" else "strict"
        return b"".join(self.vocab[i] for i in ids).decode("utf-8", errors)
"""

# Each round is quadratic, and encoding takes one place at a time from a heap.
LISTS_OF_BYTES = """
import heapq

class Tokenizer:
    def __init__(self):
        self.tokens, self.pairs = [], []

    def train(self, corpus, size):
        if size < 256:
            raise ValueError("too small")
        self.tokens, self.pairs = [bytes([b]) for b in range(256)], []
        seq = [bytes([b]) for b in corpus.encode()]
        while len(self.tokens) < size and len(seq) > 1:
            pairs = list(zip(seq, seq[1:]))
            if RULES["overlap"] == "non-overlapping":
                for i in range(1, len(pairs)):
                    pairs[i] = None if pairs[i] == pairs[i - 1] else pairs[i]
                pairs = list(filter(None, pairs))
            if RULES["ties"] == "smallest-ids":
                pairs.sort(key=lambda pair: [*map(self.tokens.index, pair)])
            elif RULES["ties"] != "first-seen":
                pairs.sort(reverse=RULES["ties"] == "largest-pair")
            best = max(dict.fromkeys(pairs), key=pairs.count)
            self.pairs.append(best)
            self.tokens.append(b"".join(best))
            for i in range(len(seq)):
                if tuple(seq[i:i + 2]) == best:
                    seq[i:i + 2] = [b"".join(best)]
        if len(self.tokens) < size and RULES["no-pair"] == "raise":
            raise ValueError("too few pairs")

    def encode(self, text):
        seq, ranks = [bytes([b]) for b in text.encode()], {p: i for i, p in enumerate(self.pairs)}
        while heap := [(ranks[p], i) for i, p in enumerate(zip(seq, seq[1:])) if p in ranks]:
            heapq.heapify(heap)
            _, i = heap[0]
            seq[i:i + 2] = [seq[i] + seq[i + 1]]
        return [self.tokens.index(token) for token in seq]

    def decode(self, ids):
        data = bytearray()
        for i in ids:
            if not 0 <= i < len(self.tokens):
                raise ValueError(i)
            data += self.tokens[i]
        return data.decode(errors={"raise": "strict"}.get(RULES["broken-utf8"], "replace"))
"""

# What is added to IDS_IN_A_DICT to meet each changed requirement.
CHANGES = {
    "special-token": """
class Tokenizer(Tokenizer):
    def train(self, text, vocab_size):
        super().train(text, vocab_size)
        self.vocab[len(self.vocab)] = b"<|end|>"

    def encode(self, text):
        ids = []
        for stretch in text.split("<|end|>"):
            ids += [*super().encode(stretch), len(self.vocab) - 1]
        return ids[:-1]
""",
    "split": """
all_stats = get_stats

def get_stats(ids):
    starts = TRAINING.vocab
    return {p: n for p, n in all_stats(ids).items() if not starts[p[1]].startswith(b" ")}

class Tokenizer(Tokenizer):
    def train(self, text, vocab_size):
        global TRAINING
        TRAINING = self
        super().train(text, vocab_size)
""",
}
HOUSE = {
    "overlap": "overlapping",
    "ties": "smallest-pair",
    "no-pair": "stop",
    "broken-utf8": "replace",
}


def following(rules=HOUSE, style=IDS_IN_A_DICT):
    return f"RULES = {rules!r}\n{style}"
