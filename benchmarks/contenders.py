"""Our references and their peers. Each takes a text, sets itself up, and returns the work to time.

The work returns how many merges it learned or how many ids it gave, to show that it was done.
"""

import io
from collections.abc import Callable, Sized
from typing import Any

from bpekata.course.catalogue import find

Work = Callable[[], int]

MERGES = 10_000


def _counting(function: Callable[..., Sized], *args: object) -> Work:
    return lambda: len(function(*args))


def kata_4(text: str) -> Work:
    return _counting(find(4).reference().train, text, 2)


def kata_8(text: str) -> Work:
    return _counting(find(8).reference().train, text, 2)


def kata_10(text: str) -> Work:
    return _counting(find(10).reference().train, text, 2, MERGES)


def kata_9(text: str) -> Work:
    return _counting(find(9).reference().encode, text, *_stream_model(text))


def _stream_model(text: str) -> tuple[list[tuple[str, str]], dict[str, int]]:
    merges = find(10).reference().train(text, 2, MERGES)
    return merges, find(5).reference().build_vocab(text, merges)


def tokenizers_by_line(text: str, merges: int = MERGES) -> Work:
    from tokenizers import Tokenizer, models, trainers

    lines, alphabet = text.splitlines(keepends=True), len(set(text))
    tokenizer = Tokenizer(models.BPE())
    trainer = trainers.BpeTrainer(
        vocab_size=alphabet + merges, min_frequency=2, show_progress=False
    )
    return lambda: _trained(tokenizer, lines, trainer) - alphabet


def tokenizers_by_line_to_the_end(text: str) -> Work:
    return tokenizers_by_line(text, merges=len(text))


def _trained(tokenizer: Any, pieces: list[str], trainer: Any) -> int:
    tokenizer.train_from_iterator(pieces, trainer)
    return int(tokenizer.get_vocab_size())


def tokenizers_encoding_a_stream(text: str) -> Work:
    from tokenizers import Tokenizer, models

    merges, vocab = _stream_model(text)
    tokenizer = Tokenizer(models.BPE(vocab, merges))
    return lambda: len(tokenizer.encode(text).ids)


def sentencepiece_by_line(text: str) -> Work:
    import sentencepiece

    lines, alphabet, model = text.splitlines(), len(set(text)), io.BytesIO()

    def work() -> int:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=model,
            model_type="bpe",
            vocab_size=alphabet + MERGES,
            character_coverage=1.0,
            normalization_rule_name="identity",
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            split_by_whitespace=False,
            split_by_unicode_script=False,
            split_by_number=False,
            max_sentencepiece_length=512,
            minloglevel=2,
        )
        return len(sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())) - alphabet

    return work
