"""Training: count the distinct chunks, and hand them to kata 15, or one stream to kata 10."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bpekata.solutions import k10_huge_text
from bpekata.tokenizer import chunk_training, cores
from bpekata.tokenizer.blocks import blocks
from bpekata.tokenizer.chunks import count_chunks
from bpekata.tokenizer.limits import MAX_VOCAB_BYTES, check_unsplit, limit_total_length
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.specials import cut_at_specials

BytePair = tuple[bytes, bytes]


@dataclass(frozen=True)
class TrainingOptions:
    """When to stop, and who wins a tie."""

    num_merges: int | None
    threshold: int = 1
    ties: str = "smallest"


def count(
    documents: Iterable[Iterable[str]],
    pattern: str,
    specials: Mapping[str, int],
    parts: KataModules,
) -> dict[bytes, int]:
    """Return how often each chunk occurs. Each document comes in pieces of any size."""

    def batches() -> Iterator[list[str]]:
        batch, size, total = list[str](), 0, 0
        for document in documents:
            for block in blocks(document, pattern, specials, cores.BLOCK):
                found = cut_at_specials(block, specials, "all", parts)
                batch += [each for each in found if isinstance(each, str)]
                if not pattern:
                    check_unsplit(total := total + len(block.encode()))
                elif (size := size + len(block)) >= cores.BLOCK:
                    yield batch
                    batch, size = [], 0
        yield batch

    counts: Counter[bytes] = Counter()
    for some in cores.map_in_threads(partial(count_chunks, pattern), batches()):
        counts.update(some)
    return counts


def learn(
    counts: Mapping[bytes, int],
    goal: TrainingOptions,
    parts: KataModules,
    on_progress: Callable[[int], object],
) -> list[BytePair]:
    """Return the merges. `on_progress` is called now and then with their number so far."""
    is_one_stream = list(counts.values()) == [1] and goal.ties == "smallest"
    if is_one_stream:
        text = b"".join(counts).decode("latin-1")  # a character for each byte, in the same order
        learned = _as_bytes(k10_huge_text.learn(text, goal.threshold))
    else:
        learned = chunk_training.learn(counts, goal.threshold, goal.ties)
    merges = []
    for pair in limit_total_length(MAX_VOCAB_BYTES, islice(learned, goal.num_merges)):
        merges.append(pair)
        if len(merges) % 100 == 1:
            on_progress(len(merges))

    # A learner's `train` cannot be stopped half-way, so ours ran first to check the size limit.
    if mine := parts.learner_module("huge_text" if is_one_stream else "corpus_train"):
        if is_one_stream:
            return list(_as_bytes(mine.train(text, goal.threshold, len(merges))))
        return list(mine.train(counts, len(merges), goal.threshold, goal.ties))
    return merges


def _as_bytes(merges: Iterable[Sequence[str]]) -> Iterator[BytePair]:
    return ((left.encode("latin-1"), right.encode("latin-1")) for left, right in merges)
