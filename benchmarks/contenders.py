"""Our references and their peers. Each takes a text, sets itself up, and returns the work to time.

The work returns how many merges it learned or how many ids it gave, to show that it was done.
"""

import io
import json
from collections.abc import Callable, Sized
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from typing import Any

from bpekata import GPT2_PATTERN, RegexTokenizer, load
from bpekata.solutions import (
    k04_train,
    k05_encode,
    k08_incremental_train,
    k09_fast_encode,
    k10_huge_text,
)
from bpekata.tokenizer.blocks import blocks
from bpekata.tokenizer.export import as_hugging_face

Work = Callable[[], int]

MERGES = 10_000


def _counting(function: Callable[..., Sized], *args: object) -> Work:
    return lambda: len(function(*args))


def kata_4(text: str) -> Work:
    return _counting(k04_train.train, text, 2)


def kata_8(text: str) -> Work:
    return _counting(k08_incremental_train.train, text, 2)


def kata_10(text: str) -> Work:
    return _counting(k10_huge_text.train, text, 2, MERGES)


def kata_9(text: str) -> Work:
    return _counting(k09_fast_encode.encode, text, *_stream_model(text))


def _stream_model(text: str) -> tuple[list[tuple[str, str]], dict[str, int]]:
    merges = k10_huge_text.train(text, 2, MERGES)
    return merges, k05_encode.build_vocab(text, merges)


def tokenizers_encoding_a_stream(text: str) -> Work:
    from tokenizers import Tokenizer, models

    merges, vocab = _stream_model(text)
    tokenizer = Tokenizer(models.BPE(vocab, merges)).compile()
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


def _documents(text: str) -> list[str]:
    """Cut the text as our own reader would, so that a peer can share it between its threads."""
    return list(blocks([text], GPT2_PATTERN, (), 100_000))


def regex_tokenizer(text: str) -> Work:
    tokenizer = RegexTokenizer(GPT2_PATTERN)

    def work() -> int:
        tokenizer.train(text, 256 + MERGES)
        return len(tokenizer.merges)

    return work


def rustbpe_training(text: str) -> Work:
    import rustbpe

    tokenizer, documents = rustbpe.Tokenizer(), _documents(text)

    def work() -> int:
        tokenizer.train_from_iterator(iter(documents), 256 + MERGES, pattern=GPT2_PATTERN)
        return int(tokenizer.vocab_size) - 256

    return work


def gigatoken_training(text: str) -> Work:
    import gigatoken

    data = text.encode()
    return lambda: len(gigatoken.train_bpe(data, 256 + MERGES, [])[1])


def _loaded_gpt2() -> Any:
    """Ours builds its table of merges at the first call. The peers build theirs as they load."""
    tokenizer = load("gpt2")
    tokenizer.encode("a")
    return tokenizer


def our_gpt2(text: str) -> Work:
    return _counting(_loaded_gpt2().encode, text)


def our_gpt2_to_numpy(text: str) -> Work:
    return _counting(_loaded_gpt2().encode_to_numpy, text)


def _tiktoken() -> Any:
    import tiktoken

    ranks = {token: rank for rank, token in load("gpt2").vocab.items() if rank < 50_256}
    return tiktoken.Encoding("gpt2", pat_str=GPT2_PATTERN, mergeable_ranks=ranks, special_tokens={})


def tiktoken_in_one_call(text: str) -> Work:
    return _counting(_tiktoken().encode_ordinary, text)


def tiktoken_in_batches(text: str) -> Work:
    encoding, documents = _tiktoken(), _documents(text)
    return lambda: sum(map(len, encoding.encode_ordinary_batch(documents, num_threads=cpu_count())))


def tiktoken_arrays_in_threads(text: str) -> Work:
    encoding, documents = _tiktoken(), _documents(text)
    pool = ThreadPoolExecutor(cpu_count())
    return lambda: sum(map(len, pool.map(encoding.encode_to_numpy, documents)))


def _exported_gpt2() -> str:
    """Return GPT-2's tokenizer.json, with the built-in split that the peers have fast paths for."""
    split = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    return json.dumps(as_hugging_face(load("gpt2")) | {"pre_tokenizer": split})


def tokenizers_in_batches(text: str) -> Work:
    from tokenizers import Tokenizer

    tokenizer, documents = Tokenizer.from_str(_exported_gpt2()).compile(), _documents(text)
    return lambda: sum(len(each.ids) for each in tokenizer.encode_batch(documents))


def gigatoken_in_batches(text: str) -> Work:
    import gigatoken

    tokenizer, documents = gigatoken.Tokenizer.from_json(_exported_gpt2()), _documents(text)
    # Its first batch has imports to make. In a worker process it uses one core unless it is told.
    tokenizer.encode_batch(["a"], parallel=True)
    return lambda: sum(map(len, tokenizer.encode_batch(documents, parallel=True)))


def gigatoken_in_one_call(text: str) -> Work:
    import gigatoken

    return _counting(gigatoken.Tokenizer.from_json(_exported_gpt2()).encode, text)
