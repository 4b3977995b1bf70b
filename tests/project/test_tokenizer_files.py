"""Other people's model files give the ids that Hugging Face's tokenizers gives, or are refused."""

import json
import socket
import time
from random import Random

import pytest

from bpekata import GPT4_PATTERN, ModelError, RegexTokenizer, load
from bpekata.checks.prose import prose
from bpekata.solutions import k18_gpt2
from bpekata.tokenizer.export import as_hugging_face
from bpekata.tokenizer.mine import encode_with_parts
from bpekata.tokenizer.parts import KataModules

pytestmark = pytest.mark.filterwarnings("ignore:this model has no id for the byte")

WORDS = ["the", " the", "in", "ing", "é", "日本", "²", "½", "\u200d", "ß", "_", "1", "2024", "٣"]
WORDS += [".", "'s", "'LL", " ", "  ", "\n", "\r\n", "\t", "\xa0", "\x04", "😀", "abc" * 40]
WORDS += ["<s>", "<s>x", "<mask>", "<r>", "<w>", "s>", "plain"]
TEXTS = ["", *("".join(Random(n).choices(WORDS, k=n % 25)) for n in range(150))]
TEXTS.append("".join(TEXTS))
LLAMA_3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def byte_level(prefix=False, use_regex=True):
    settings = {"add_prefix_space": prefix, "use_regex": use_regex, "trim_offsets": True}
    return {"type": "ByteLevel", **settings}


def split(pattern, behavior="Isolated", invert=False, kind="Regex"):
    return {"type": "Split", "pattern": {kind: pattern}, "behavior": behavior, "invert": invert}


def digits(individual):
    return {"type": "Digits", "individual_digits": individual}


def sequence(*steps):
    return {"type": "Sequence", "pretokenizers": steps}


PRE_TOKENIZERS = {
    "gpt2": byte_level(),
    "prefix": byte_level(prefix=True),
    "unsplit": byte_level(use_regex=False),
    "unsplit-prefix": byte_level(True, False),
    "digits": sequence(digits(True), byte_level()),
    "numbers": sequence(digits(False), byte_level()),
    "digits-prefix": sequence(digits(False), byte_level(prefix=True)),
    "llama3": sequence(split(LLAMA_3), byte_level(use_regex=False)),
    "gpt4": sequence(split(GPT4_PATTERN), byte_level(use_regex=False)),
    "words": sequence(split(r"\w+|[^\w\s]+|(?<=\W)\s"), byte_level(use_regex=False)),
    "only-matches": sequence(split(r" ?\p{L}+", "Removed", True), byte_level(use_regex=False)),
    "two-splits": sequence(split(".", kind="String"), split(r"\s+"), byte_level(True, False)),
}


@pytest.fixture(scope="module")
def hf():
    pytest.importorskip("tokenizers.trainers", reason="the compare extra is not installed")
    return pytest.importorskip("tokenizers")


def trained(hf, pre_tokenizer, all_bytes=True, **settings):
    """Have `tokenizers` train a model, whose special tokens get the lowest ids."""
    empty = json.loads(hf.Tokenizer(hf.models.BPE(**settings)).to_str())
    theirs = hf.Tokenizer.from_str(json.dumps(empty | {"pre_tokenizer": pre_tokenizer}))
    trainer = hf.trainers.BpeTrainer(
        vocab_size=500,
        special_tokens=["<s>", "<unk>"],
        initial_alphabet=hf.pre_tokenizers.ByteLevel.alphabet() if all_bytes else [],
        show_progress=False,
    )
    theirs.train_from_iterator([prose()[:3000], *(TEXTS[:60] if all_bytes else [])], trainer)
    return theirs


def saved(document, folder):
    (folder / "tokenizer.json").write_text(json.dumps(document))
    return folder / "tokenizer.json"


def assert_same_ids(hf, file):
    ours, theirs = load(file), hf.Tokenizer.from_file(str(file))
    exported = hf.Tokenizer.from_str(json.dumps(as_hugging_face(ours)))
    for text in TEXTS:
        assert ours.encode(text, "all") == theirs.encode(text).ids == exported.encode(text).ids
    theirs.encode_special_tokens = True
    for text in TEXTS[::5]:
        assert ours.encode(text, "none") == theirs.encode(text).ids


@pytest.mark.parametrize("name", PRE_TOKENIZERS)
def test_splits_and_added_tokens_give_their_ids(hf, tmp_path, monkeypatch, name):
    theirs = trained(hf, PRE_TOKENIZERS[name])
    theirs.add_special_tokens([hf.AddedToken("<mask>", lstrip=True), "<s>x"])
    theirs.add_tokens([hf.AddedToken("<r>", rstrip=True), hf.AddedToken("<w>", single_word=True)])
    theirs.add_tokens(["plain", "s>", "ing"])
    file = saved(json.loads(theirs.to_str()), tmp_path)
    assert_same_ids(hf, file)
    monkeypatch.setattr("bpekata.tokenizer.cores.BLOCK", 20)
    assert load(tmp_path).encode(TEXTS[-1], "all") == theirs.encode(TEXTS[-1]).ids


@pytest.mark.parametrize(
    "settings", [{}, {"unk_token": "<unk>"}, {"unk_token": "<unk>", "fuse_unk": True}]
)
def test_bytes_that_have_no_id_are_treated_as_there(hf, tmp_path, settings):
    theirs = trained(hf, byte_level(), all_bytes=False, **settings)
    assert_same_ids(hf, saved(json.loads(theirs.to_str()), tmp_path))


def test_a_byte_is_not_left_out_in_silence(hf, tmp_path):
    file = saved(json.loads(trained(hf, byte_level(), all_bytes=False).to_str()), tmp_path)
    with pytest.warns(UserWarning, match="no id for the byte 0x04"):
        load(file).encode("a\x04")


@pytest.mark.parametrize("ignore_merges", [False, True])
def test_merges_in_any_order_and_several_for_a_token_give_their_ids(hf, tmp_path, ignore_merges):
    document = json.loads(trained(hf, byte_level()).to_str())
    vocab = document["model"]["vocab"]
    cuts = [(token[:i], token[i:]) for token in vocab for i in range(1, len(token))]
    merges = [(left, right) for left, right in cuts if left in vocab and right in vocab]
    Random(0).shuffle(merges)
    vocab["Ġplain"] = len(vocab)
    document["model"] |= {"merges": merges + merges[:9], "ignore_merges": ignore_merges}
    assert_same_ids(hf, saved(document, tmp_path))


def test_only_special_tokens_need_permission(hf, tmp_path):
    theirs = trained(hf, byte_level())
    theirs.add_tokens(["plain"])
    ours = load(saved(json.loads(theirs.to_str()), tmp_path))
    assert ours.encode("plain") == [theirs.token_to_id("plain")]
    assert ours.decode(ours.encode("<s>plain <unk>", {"<s>"})) == "<s>plain <unk>"
    assert theirs.token_to_id("<unk>") not in ours.encode("<unk>", {"<s>"})
    with pytest.raises(ValueError, match="special token '<s>'"):
        ours.encode("<s>")


@pytest.fixture
def document():
    """An export of ours, with the ids of two bytes swapped, as if it were someone else's."""
    tokenizer = RegexTokenizer()
    tokenizer.train("the then these", 260)
    tokenizer.register_special_tokens({"<|end|>": 260})
    document = as_hugging_face(tokenizer) | {"pre_tokenizer": byte_level()}
    document["model"]["vocab"] |= {"a": 98, "b": 97}
    return document


@pytest.mark.parametrize(
    ("key", "value", "name"),
    [
        ("type", "WordPiece", "WordPiece"),
        ("type", "Unigram", "Unigram"),
        ("dropout", 0.1, "dropout"),
        ("end_of_word_suffix", "</w>", "end_of_word_suffix"),
        ("continuing_subword_prefix", "##", "continuing_subword_prefix"),
        ("merges", ["q z"], "'qz', which its vocab lacks"),
        ("vocab", {"a": 1, "b": 1}, "an id of its own"),
        ("vocab", {"a": -1}, r"\$\.model\.vocab"),
        ("normalizer", {"type": "Sequence", "normalizers": [{"type": "NFC"}]}, "NFC"),
        ("pre_tokenizer", {"type": "Metaspace"}, "Metaspace"),
        ("pre_tokenizer", None, "no ByteLevel"),
        ("pre_tokenizer", sequence(byte_level(), digits(True)), "Digits, after ByteLevel"),
        ("pre_tokenizer", sequence(split(" ", "MergedWithNext"), byte_level()), "MergedWithNext"),
        ("pre_tokenizer", sequence(split(r"\p{N}{1,3}+"), byte_level()), r"\{1,3\}\+"),
        ("piece_normalizer", {"type": "Metaspace"}, "piece_normalizer, Metaspace"),
        ("version", "3.0", "version, '3.0'"),
        ("decoder", {"type": "WordPiece"}, "decoder, WordPiece"),
        ("truncation", {"max_length": 5}, "truncation"),
        ("padding", {"pad_id": 0}, "padding"),
    ],
)
def test_what_is_not_implemented_is_refused_by_name(document, tmp_path, key, value, name):
    top_level = ["version", "piece_normalizer"]
    top_level += ["normalizer", "pre_tokenizer", "decoder", "truncation", "padding"]
    (document if key in top_level else document["model"])[key] = value
    with pytest.raises(ModelError, match=name):
        load(saved(document, tmp_path))


@pytest.mark.parametrize(
    "pattern", [r"\p{N}{1,3}+", r"(?P<w>\w+)", r"\s+$", "a*", "(?=a)|b", r"\h", "(?i)ss", "a{2}?"]
)
def test_a_pattern_that_would_split_differently_is_not_exported(pattern):
    with pytest.raises(ModelError, match="the split pattern"):
        as_hugging_face(RegexTokenizer(pattern))


@pytest.mark.parametrize("pattern", [r"\w+|\W", r"[^\w\s]+| ?\d{2,}", r"(a|b?c)+|\p{Han}", LLAMA_3])
def test_an_exported_pattern_gives_our_ids_there_and_back(hf, tmp_path, pattern):
    ours = RegexTokenizer(pattern)
    ours.train(TEXTS[-1], 500)
    file = saved(as_hugging_face(ours), tmp_path)
    ids = ours.encode(TEXTS[-1])
    assert hf.Tokenizer.from_file(str(file)).encode(TEXTS[-1]).ids == ids
    assert load(file).encode(TEXTS[-1]) == ids


def test_the_format_of_tokenizers_1_0_loads(document, tmp_path):
    words = {"pattern": r" ?\p{L}+", "syntax": "fancy_regex"}
    document["model"]["byte_level"] = True
    document |= {"version": "2.0", "pre_tokenizer": {"type": "Split", "pattern": {"Regex": words}}}
    assert load(saved(document, tmp_path)).encode("a.a") == [98, 46, 98]
    document["piece_normalizer"] = {"type": "PrefixSpace"}
    assert load(saved(document, tmp_path)).encode("a.a") == [32, 98, 46, 98]


def slots(value):
    """Yield each container in a document with each of its keys, but only a few of a long one."""
    keys = [*value] if isinstance(value, dict) else range(len(value))
    for key in keys if len(keys) < 20 else keys[-2:]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@pytest.mark.filterwarnings("ignore:.*is listed with the id")
@pytest.mark.parametrize("wrong", [None, True, -1, 0, 2**40, "", "\ud800", "a b c", [], [[]], {}])
def test_a_damaged_file_gives_a_working_tokenizer_or_our_own_error(document, tmp_path, wrong):
    document["pre_tokenizer"] = sequence(digits(True), split("x"), byte_level())
    document = json.loads(json.dumps(document))
    for container, key in list(slots(document)):
        right, container[key] = container[key], wrong
        try:
            tokenizer = load(saved(document, tmp_path))
        except ModelError as error:
            assert "tokenizer.json" in str(error)
        else:
            assert tokenizer.decode(tokenizer.encode("the 1", "all")).split() == ["the", "1"]
        container[key] = right


def write_two_files(document, folder, names=("vocab.json", "merges.txt"), encoding="utf-8"):
    lines = ["#version: 0.2", *map(" ".join, document["model"]["merges"])]
    (folder / names[0]).write_text(json.dumps(document["model"]["vocab"]), encoding)
    (folder / names[1]).write_text("\n".join(lines), encoding, newline="\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", [("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe")])
def test_a_folder_with_gpt2s_two_files_loads(document, tmp_path, names, encoding):
    write_two_files(document, tmp_path, names, encoding)
    assert load(tmp_path).encode("thea<|end|>", "all") == [257, 98, 260]


def test_a_learners_kata_18_encodes_a_model_like_gpt2(document, tmp_path):
    parts = KataModules({"gpt2": k18_gpt2}.get)
    tokenizer = load(saved(document, tmp_path), parts)
    assert list(encode_with_parts(tokenizer, ["thea"], "all")) == [[257, 98]]
    assert parts.used["gpt2"] is k18_gpt2


def test_the_files_beside_the_two_are_heeded(document, tmp_path):
    write_two_files(document, tmp_path)
    (tmp_path / "added_tokens.json").write_text('{"<new>": 261}')
    added = {"300": {"content": "<m>", "lstrip": True, "special": True}}
    config = {"add_prefix_space": True, "added_tokens_decoder": added}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    assert load(tmp_path).encode("a <m><new>", "all") == [32, 98, 300, 261]
    (tmp_path / "tokenizer_config.json").write_text('{"tokenizer_class": "Qwen2Tokenizer"}')
    with pytest.raises(ModelError, match="Qwen2Tokenizer may not split"):
        load(tmp_path)


def test_merges_that_lack_one_line_are_refused(document, tmp_path):
    document["model"]["merges"].pop()
    write_two_files(document, tmp_path)
    with pytest.raises(ModelError, match=r"merges\.txt is truncated"):
        load(tmp_path)


def test_a_vocab_alone_is_told_what_to_pass(document, tmp_path):
    document["model"]["vocab"] |= {"version": 9641, "model": 9642}
    write_two_files(document, tmp_path)
    with pytest.raises(ModelError, match=r"it is a vocab .* Pass the folder"):
        load(tmp_path / "vocab.json")


@pytest.mark.parametrize(
    "content",
    [b"#version: 0.2\nt h", b"IQ== 0\n", b"minbpe v1\n\n0\n", b"\n\x0e\x80", b"[]", b"{}"],
)
def test_any_other_file_gets_the_list_of_what_can_be_loaded(tmp_path, content):
    (tmp_path / "model").write_bytes(content)
    for model in (tmp_path / "model", tmp_path):
        with pytest.raises(ModelError, match=r"A model is a file .* or the name gpt2"):
            load(model)


def test_a_hub_that_is_out_of_reach_is_reported_without_retrying(tmp_path, monkeypatch):
    def no_network(*_, **__):
        raise socket.gaierror("no network")

    hub, waits = pytest.importorskip("huggingface_hub"), []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(socket, "getaddrinfo", no_network)
    monkeypatch.setattr("ssl.SSLSocket.send", no_network)  # for a connection that is still open
    monkeypatch.setattr(time, "sleep", waits.append)
    with pytest.raises(ModelError, match="could not be downloaded"):
        load("gpt2")
    assert waits == []
