"""The Python classes: every shortcut gives what the oracle gives."""

import json
import pickle
from collections import Counter
from itertools import product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpekata import GPT2_PATTERN, GPT4_PATTERN, BasicTokenizer, ModelError, RegexTokenizer, load
from bpekata.checks import strategies
from bpekata.checks.prose import prose
from bpekata.checks.texts import texts_with_runs
from bpekata.oracle import bytewise as oracle
from bpekata.solutions import (
    k05_encode,
    k08_incremental_train,
    k09_fast_encode,
    k10_huge_text,
    k13_stream_decode,
    k15_corpus_train,
    k17_save_load,
)
from bpekata.tokenizer import chunk_training, long_chunks
from bpekata.tokenizer.blocks import blocks
from bpekata.tokenizer.chunks import distinct
from bpekata.tokenizer.ids import decode_written
from bpekata.tokenizer.splitting import chunk_sizes, sizes_by_rules
from bpekata.tokenizer.timed_split import Splitter

GPT = pytest.mark.parametrize("pattern", [GPT2_PATTERN, GPT4_PATTERN], ids=["gpt2", "gpt4"])
PIECES = [
    *"aSſé日1٣½.'\0\x1c\x85\xa0\u0301\u2028\U0001f600 \t\r\n",
    "'s",
    "'LL",
    "'ve",
    "  ",
    "123",
]
tricky = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def sizes(text, pattern):
    found = [size for some in chunk_sizes(text, pattern, Splitter()) for size in some]
    assert not text or sizes_by_rules(text, pattern).tolist() == found
    return found


@GPT
@pytest.mark.exhaustive
def test_the_rules_split_every_short_text_as_the_pattern_does(pattern):
    for text in (text for n in range(6) for text in map("".join, product("s1.' \t\n", repeat=n))):
        assert sizes(text, pattern) == [*map(len, oracle.split(text, pattern))], text


@GPT
@given(tricky, st.integers(1, 9))
@settings(max_examples=500)
@pytest.mark.exhaustive
def test_neither_the_rules_nor_blocks_change_the_chunks(pattern, text, size):
    chunks = oracle.split(text, pattern)
    assert sizes(text, pattern) == [*map(len, chunks)]
    pieces = [text[i : i + size] for i in range(0, len(text), size)]
    cut = list(blocks(pieces, pattern, ["a 1"], size))
    assert [chunk for block in cut for chunk in oracle.split(block, pattern)] == chunks
    assert sum(block.count("a 1") for block in cut) == text.count("a 1")


@pytest.mark.parametrize("pattern", ["", GPT2_PATTERN, GPT4_PATTERN, r"(a)\w"])
@given(strategies.texts(150) | tricky, tricky, st.integers(0, 40))
def test_training_and_encoding_match_the_oracle(pattern, corpus, other, num_merges):
    tokenizer = RegexTokenizer(pattern) if pattern else BasicTokenizer()
    tokenizer.train(corpus, 256 + num_merges)
    merges = oracle.train([(chunk, 1) for chunk in oracle.split(corpus, pattern)], num_merges)
    assert tokenizer.merges == merges
    for text in (corpus, other + corpus):
        assert tokenizer.encode(text) == oracle.encode(oracle.split(text, pattern), merges)
        assert tokenizer.decode(tokenizer.encode(text)) == text


@pytest.mark.parametrize("make", [BasicTokenizer, RegexTokenizer])
@pytest.mark.exhaustive
def test_many_small_blocks_give_what_one_does(make, monkeypatch):
    def results():
        tokenizer = make()
        tokenizer.register_special_tokens({"of the": 999})
        tokenizer.train(prose()[:30_000], 600)
        return tokenizer.merges, tokenizer.encode(prose()[:60_000], "all")

    whole = results()
    monkeypatch.setattr("bpekata.tokenizer.cores.BLOCK", 500)
    monkeypatch.setattr("bpekata.tokenizer.encoding._SEGMENT", 50)
    monkeypatch.setattr("bpekata.tokenizer.short_chunks._CELLS_AT_ONCE", 200)
    assert results() == whole
    assert 999 in whole[1]


@pytest.mark.parametrize("text", ["", "ab ab<s>é"])
def test_the_array_holds_the_same_ids_as_the_list(text):
    tokenizer = RegexTokenizer()
    tokenizer.train("ab ab ab", 258)
    tokenizer.register_special_tokens({"<s>": 2**31 - 1})
    ids = tokenizer.encode_to_numpy(text, "all")
    assert (ids.dtype, ids.tolist()) == ("uint32", tokenizer.encode(text, "all"))


def test_specials_are_refused_unless_allowed_and_survive_a_save(tmp_path):
    tokenizer = RegexTokenizer()
    tokenizer.train("ab ab", 257)
    tokenizer.register_special_tokens({"<s>": 300, "<s>x": 301})
    tokenizer.save(tmp_path / "model.json")
    loaded = load(tmp_path / "model.json")
    assert loaded.encode("ab<s>x<s>", "all") == [256, 301, 300]
    assert loaded.encode("<s>x", {"<s>"}) == [300, 120]
    assert loaded.decode([256, 301, 195]) == "ab<s>x\ufffd"
    for refused in [
        lambda: loaded.encode("<s>"),
        lambda: loaded.encode("\ud83d"),
        lambda: loaded.decode([-1]),
        lambda: loaded.register_special_tokens({"<t>": 256}),
        lambda: loaded.train(prose()[:999], 400),
    ]:
        with pytest.raises(ValueError):
            refused()
    assert pickle.loads(pickle.dumps(loaded)).vocab == tokenizer.vocab


GOOD = {
    "version": 1,
    "pattern": "",
    "merges": [[97, 97], [97, 98], [256, 257]],
    "special_tokens": {},
}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, r"value 2 - at `\$.version"),
        ({"version": True}, r"got `bool` - at `\$.version"),
        ({"pattern": None}, r"Expected `str`, got `null` - at `\$.pattern"),
        ({"merges": [[97, "a"]]}, r"got `str` - at `\$.merges\[0\]"),
        ({"merges": [[97, 256]]}, "refers forward"),
        ({"merges": [[97, 97], [97, 97]]}, "same token"),
        ({"merges": [[255 + i] * 2 for i in range(60)]}, "total length is over the limit"),
        ({"special_tokens": {"a": 300, "b": 300}}, "share the id 300"),
        ({"special_tokens": {"a": 258}}, "below"),
        ({"special_tokens": {"\ud800": 300}}, "not text"),
        ({"pattern": "("}, "not a regular expression"),
        ({"pattern": "((a{999}){999}){999}"}, "repeats"),
        ({"pattern": "(?r)a"}, "backwards"),
    ],
)
def test_a_bad_model_is_refused_by_cause(tmp_path, change, cause):
    (tmp_path / "model.json").write_text(json.dumps(GOOD | change))
    with pytest.raises(ModelError, match=cause):
        load(tmp_path / "model.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_loads_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "model.json").write_text(json.dumps(GOOD, indent=1), encoding, newline="\r\n")
    assert load(tmp_path / "model.json").encode("aaabd") == [258, 100]


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)
ids = st.integers(-1, 260)
changes = st.fixed_dictionaries(
    {},
    optional={
        "version": anything,
        "pattern": anything | st.text(r"a(){}[]?*+|\p19,<>=!K", max_size=8),
        "merges": anything | st.lists(st.lists(ids, min_size=2, max_size=2)),
        "special_tokens": anything | st.dictionaries(st.text(max_size=2), ids | anything),
    },
)
documents = (anything | changes.map(GOOD.__or__)).map(lambda each: json.dumps(each).encode())


@given(documents | st.binary() | st.builds(lambda data, n: data[:n], documents, st.integers(0, 99)))
@settings(max_examples=600)
@pytest.mark.exhaustive
def test_the_loader_gives_a_working_tokenizer_or_its_own_error(tmp_path, data):
    (tmp_path / "model.json").write_bytes(data)
    try:
        tokenizer = load(tmp_path / "model.json")
    except ModelError as error:
        assert "model.json" in str(error)
    else:
        assert tokenizer.decode(tokenizer.encode("aaab é", "all")) == "aaab é"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: t.decode([[116]]), "each item of ids must be an int, not list"),
        (lambda t: t.decode("116"), "each item of ids must be an int, not str"),
        (lambda t: t.decode(116), "ids must be an iterable of ints, not int"),
        (lambda t: t.encode(b"ab"), "text must be a str, not bytes"),
        (lambda t: t.encode(None), "text must be a str, not NoneType"),
        (lambda t: t.encode("a", None), "allowed_special must be a str or a set"),
        (lambda t: t.train(["ab"], 258), "text must be a str, not list"),
        (lambda t: t.train("ab", "258"), "vocab_size must be an int, not str"),
        (lambda t: t.register_special_tokens(["<s>"]), "mapping must be a dict"),
        (lambda t: t.save(None), "path must be a path"),
        (lambda t: RegexTokenizer(None), "pattern must be a str"),
        (lambda t: load(None), "model must be a path"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call(RegexTokenizer())


@pytest.mark.parametrize("text", ["[]", "3", '{"version": 1}', '{"version": 1, "merges": [1]}'])
def test_kata_17_refuses_json_of_another_shape(tmp_path, text):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(ValueError, match=r"model\.json"):
        k17_save_load.load(tmp_path / "model.json")


@pytest.mark.parametrize("ties", ["smallest", "largest"])
@given(
    st.dictionaries(st.text("ab\0é", max_size=60).map(str.encode), st.integers(1, 2**34)),
    st.integers(1, 3),
)
def test_the_tuned_trainer_gives_kata_15s_merges(ties, counts, threshold):
    merges = list(chunk_training.learn(counts, threshold, ties))
    assert merges == k15_corpus_train.train(counts, 10**9, threshold, ties)


@pytest.mark.parametrize("ties", ["smallest", "largest"])
def test_merges_that_are_made_together_come_in_kata_15s_order(ties):
    """Many short words over a wide alphabet give leaders that tie, touch, and overlap."""
    random = Random(0)
    for _ in range(150):
        letters = b"aabcdefghijklmnop"[: random.randint(3, 17)]
        words = (bytes(random.choices(letters, k=random.randint(1, 7))) for _ in range(25))
        counts = {word: random.choice([1, 1, 2, 3, 10, 11]) for word in words}
        merges = list(chunk_training.learn(counts, 1, ties))
        assert merges == k15_corpus_train.train(counts, 10**9, 1, ties)


@pytest.mark.exhaustive
def test_the_tuned_trainers_give_the_references_merges_on_prose():
    text = prose()[:60_000]
    assert k10_huge_text.train(text, 2) == k08_incremental_train.train(text, 2)
    counts = Counter(text.encode().split())
    assert list(chunk_training.learn(counts, 1, "largest")) == k15_corpus_train.train(
        counts, 10**9, 1, "largest"
    )


@given(strategies.merges_and_texts())
def test_the_tuned_encoder_gives_kata_9s_ids(drawn):
    alphabet, merges, text = drawn
    vocab = k05_encode.build_vocab(alphabet, merges)
    assert long_chunks.encode(text, merges, vocab) == k09_fast_encode.encode(text, merges, vocab)


@given(st.lists(st.integers(0, 255)), st.integers(1, 9), st.sampled_from(["{} ", "0{},"]))
def test_decoding_in_batches_gives_kata_13s_text(ids, size, form):
    vocab, written = BasicTokenizer().vocab, "".join(map(form.format, ids))
    pieces = [written[i : i + size] for i in range(0, len(written), size)]
    expected = "".join(k13_stream_decode.decode_stream(ids, vocab))
    assert "".join(decode_written(pieces, vocab)) == expected


@given(
    st.lists(st.builds(lambda n, end: b"\0" * n + end, st.integers(0, 70), st.binary(max_size=2)))
)
@pytest.mark.parametrize("at_once", [3, 999])
def test_chunks_of_any_size_are_told_apart(at_once, pieces):
    with patch.multiple("bpekata.tokenizer.chunks", _FEW=1, _CHUNKS_AT_ONCE=at_once):
        chunks, orders = distinct(pieces * 2, "")
    assert [each for order in orders for each in chunks.take(order).tolist()] == pieces * 2
    assert len(chunks.sizes) == len(set(pieces))


@pytest.mark.exhaustive
def test_the_tuned_trainer_goes_past_16_bit_ids_and_sorts_in_shares(monkeypatch):
    monkeypatch.setattr("bpekata.tokenizer.chunk_row._FIRST_PAIRS_AT_ONCE", 9999)
    counts = {Random(n).randbytes(9): 1 + n % 300 for n in range(10_500)}
    merges = list(chunk_training.learn(counts, 1, "smallest"))
    assert len(merges) > 1 << 16
    assert merges == k15_corpus_train.train(counts, 10**9)


@pytest.mark.parametrize(("frequent", "block"), [(1, 2), (3, 5), (2, 999)])
def test_kata_10_gives_kata_8s_merges_however_it_divides_the_work(monkeypatch, frequent, block):
    monkeypatch.setattr(k10_huge_text, "FREQUENT", frequent)
    monkeypatch.setattr(k10_huge_text, "BLOCK", block)
    for text in ["", "a", "a" * 99, *texts_with_runs(40), prose()[:1500]]:
        for threshold in (1, 2):
            assert k10_huge_text.train(text, threshold) == k08_incremental_train.train(
                text, threshold
            )


def test_text_that_cannot_be_split_is_refused_without_reading_on(monkeypatch):
    monkeypatch.setattr("bpekata.tokenizer.limits.MAX_UNSPLIT_BYTES", 1000)
    pieces = iter(["a" * 300] * 10)
    with pytest.raises(ValueError, match="cannot be split"):
        list(blocks(pieces, GPT4_PATTERN, [], 100))
    assert len(list(pieces)) == 6


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "model.json").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        BasicTokenizer().save(tmp_path / "model.json")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_limits_stop_training_by_cause(monkeypatch):
    monkeypatch.setattr("bpekata.tokenizer.training.MAX_VOCAB_BYTES", 10_000)
    with pytest.raises(ValueError, match="repeats"):
        BasicTokenizer().train(prose()[:3000] * 2, 9999)
    monkeypatch.setattr("bpekata.tokenizer.limits.MAX_UNSPLIT_BYTES", 1000)
    with pytest.raises(ValueError, match="cannot be split"):
        BasicTokenizer().train("é" * 600, 300)
