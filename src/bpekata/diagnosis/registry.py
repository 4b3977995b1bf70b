"""The probes that a kata's entry can ask for by name."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import chunks, encoding, incremental, tokenizer, training
from bpekata.diagnosis.probe_set import ProbeSet
from bpekata.runner.calls import Call

PROBES: dict[str, Callable[[Spy], Iterator[ProbeSet]]] = {
    "counting": training.counting,
    "choosing": training.choosing,
    "merging": training.merging,
    "training": partial(training.training_by, partial(Call.of, "train")),
    "incremental-training": incremental.incremental_training,
    "numbering": encoding.numbering,
    "encoding": encoding.encoding_function,
    "decoding": encoding.decoding_function,
    "tokenizer": tokenizer.whole_tokenizer,
    "word-training": chunks.word_training,
    "byte-training": chunks.byte_training,
    "byte-coding": chunks.byte_coding,
    "split-training": chunks.split_training,
    "split-encoding": chunks.split_encoding,
    "corpus-training": chunks.corpus_training,
    "matching": encoding.matching,
}

PATIENCE = 3  # seconds of CPU time for probes, which usually take a small part of one


def probe_sets(kata: Kata, spy: Spy) -> Iterator[ProbeSet]:
    """Yield a kata's probe sets, in the order in which a learner should fix what they find."""
    for name in kata.probes:
        yield from PROBES[name](spy)


def sample_probes(kata: Kata, spy: Spy) -> Iterator[Call]:
    """Yield about 40 probes of each set, of all sizes, or fewer if the code is very slow."""
    deadline = time.process_time() + PATIENCE
    for each in probe_sets(kata, spy):
        for call in each.probes[:: len(each.probes) // 40 + 1]:
            yield call
            if time.process_time() > deadline:
                return
