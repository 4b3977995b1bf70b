"""Which aspects each kata has. A kata that is not listed still gets its smallest failing input."""

from collections.abc import Callable, Iterator
from functools import partial

from bpekata.course.catalogue import Kata
from bpekata.diagnosis import chunks, encoding, tokenizer, training
from bpekata.diagnosis.aspect import Aspect
from bpekata.grading.calls import Call
from bpekata.grading.spy import Spy

_training_function = partial(training.training_by, partial(Call.of, "train"))

_ASPECTS: dict[str, list[Callable[[Spy], Iterator[Aspect]]]] = {
    "count_pairs": [training.counting],
    "best_pair": [training.choosing],
    "merge_pair": [training.merging],
    "train": [_training_function],
    "encode": [encoding.numbering, encoding.encoding_function],
    "decode": [encoding.decoding_function],
    "tokenizer": [tokenizer.whole_tokenizer],
    "incremental_train": [_training_function],
    "fast_encode": [encoding.encoding_function],
    "huge_text": [_training_function],
    "words": [chunks.word_training],
    "bytes": [chunks.byte_training, chunks.byte_coding],
    "regex_split": [chunks.split_training, chunks.split_encoding],
    "corpus_train": [chunks.corpus_training],
    "longest_match": [encoding.matching],
}


def aspects_of(kata: Kata, spy: Spy) -> Iterator[Aspect]:
    """Yield a kata's aspects, in the order in which a learner should mend them."""
    for source in _ASPECTS.get(kata.name, []):
        yield from source(spy)
