"""Other people's model files give the ids that Hugging Face's tokenizers gives, or are refused."""

import json
import socket
import sys
import time
import unicodedata
from random import Random

import pytest

from bpekata import GPT4_PATTERN, ModelError, RegexTokenizer, load
from bpekata.checks.prose import prose
from bpekata.solutions import k14_regex_split, k18_gpt2
from bpekata.tokenizer.export import as_hugging_face
from bpekata.tokenizer.mine import encode_with_parts
from bpekata.tokenizer.normalizing import FORMS, normalize
from bpekata.tokenizer.parts import KataModules
from bpekata.tokenizer.timed_split import LLAMA_3_PATTERN

WORDS = ["the", " the", "in", "ing", "é", "日本", "²", "½", "\u200d", "ß", "_", "1", "2024", "٣"]
WORDS += [".", "'s", "'LL", " ", "  ", "\n", "\r\n", "\t", "\xa0", "\x04", "😀", "abc" * 40]
WORDS += ["<s>", "<s>x", "<mask>", "<r>", "<w>", "s>", "plain"]
TEXTS = ["", *("".join(Random(n).choices(WORDS, k=n % 25)) for n in range(150))]
TEXTS.append("".join(TEXTS))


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
    "llama3": sequence(split(LLAMA_3_PATTERN), byte_level(use_regex=False)),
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


def assert_same_ids(hf, file, drop_unknown=False):
    ours, theirs = load(file, drop_unknown=drop_unknown), hf.Tokenizer.from_file(str(file))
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
    drop_unknown = name == "only-matches"
    assert_same_ids(hf, file, drop_unknown)
    monkeypatch.setattr("bpekata.tokenizer.cores.BLOCK", 20)
    ours = load(tmp_path, drop_unknown=drop_unknown)
    assert ours.encode(TEXTS[-1], "all") == theirs.encode(TEXTS[-1]).ids
    assert ours.encode_to_numpy(TEXTS[-1], "all").tolist() == theirs.encode(TEXTS[-1]).ids


@pytest.mark.parametrize(
    "settings", [{}, {"unk_token": "<unk>"}, {"unk_token": "<unk>", "fuse_unk": True}]
)
def test_bytes_that_have_no_id_are_treated_as_there(hf, tmp_path, settings):
    theirs = trained(hf, byte_level(), all_bytes=False, **settings)
    assert_same_ids(hf, saved(json.loads(theirs.to_str()), tmp_path), drop_unknown=not settings)


def normalizer(*forms):
    return {"type": "Sequence", "normalizers": [{"type": form} for form in forms]}


@pytest.mark.parametrize("prefix", [False, True])
@pytest.mark.parametrize("forms", ["NFC", "NFD", "NFKC", "NFKD", "NFKD NFC"])
def test_a_normalizer_gives_its_ids_on_text_in_every_form(hf, tmp_path, monkeypatch, forms, prefix):
    document = json.loads(trained(hf, byte_level(prefix)).to_str())
    document["normalizer"] = normalizer(*forms.split())
    theirs = hf.Tokenizer.from_str(json.dumps(document))
    theirs.add_tokens(["  ", "café", "ﬁn", hf.AddedToken("ñ", normalized=False)])
    ours = load(saved(json.loads(theirs.to_str()), tmp_path))
    exported = hf.Tokenizer.from_str(json.dumps(as_hugging_face(ours)))
    words = ["café", "ﬁ", "n", "ñ", "한", "Å", "½", "\u0323", "\u0338", "㋿", "¨", "<s>", "＜s＞"]
    words += [" ", " ", "\xa0", "\n", "1", "the quick fox"]
    mixed = "".join(Random(0).choices(words, k=1500))
    monkeypatch.setattr("bpekata.tokenizer.cores.BLOCK", 100)
    for text in [mixed, *(unicodedata.normalize(form, mixed) for form in FORMS)]:
        assert ours.encode(text, "all") == theirs.encode(text).ids == exported.encode(text).ids


@pytest.mark.exhaustive
@pytest.mark.parametrize("form", FORMS)
def test_every_character_is_normalized_as_there(hf, form):
    theirs = getattr(hf.normalizers, form)()
    differing = []
    for character in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.decomposition(character) or unicodedata.combining(character):
            text = f"a\u0345{character}\u0334 {unicodedata.normalize('NFD', character)}"
            if normalize(text, [form]) != theirs.normalize_str(text):
                differing.append(f"U+{ord(character):04X}")
    assert differing == []


def test_a_special_token_that_normalizing_makes_needs_permission(document, tmp_path):
    document["normalizer"] = normalizer("NFKC")
    document["added_tokens"][0]["normalized"] = True
    ours = load(saved(document, tmp_path))
    assert ours.encode("＜|end|＞", "all") == [260]
    with pytest.raises(ValueError, match="special token"):
        ours.encode("＜|end|＞")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("\x04", r"line 1, column 1 \(byte offset 0\)"),
        ("e\u0301<|end|>e\u0301 a\x04", r"line 1, column 14 \(byte offset 15\)"),
        ("é and so on\n" * 50 + "ab\x04\x04", r"line 51, column 3 \(byte offset 652\)"),
    ],
)
def test_a_byte_with_no_id_is_refused_with_its_place(document, tmp_path, monkeypatch, text, place):
    del document["model"]["vocab"][k18_gpt2.STAND_INS[4]]
    document["normalizer"] = normalizer("NFC")
    monkeypatch.setattr("bpekata.tokenizer.cores.BLOCK", 20)
    with pytest.raises(ValueError, match=f"no id for the byte 0x04, at {place}"):
        load(saved(document, tmp_path)).encode(text, "all")


def test_the_command_drops_a_byte_only_when_asked(cli, document, tmp_path):
    del document["model"]["vocab"][k18_gpt2.STAND_INS[4]]
    command = ["encode", "-m", saved(document, tmp_path), "--text", "a\x04b"]
    assert cli(*command).refused("--drop-unknown")
    assert cli(*command, "--drop-unknown").out == "98 97\n"


def test_text_that_a_split_would_drop_is_refused(document, tmp_path):
    document["pre_tokenizer"] = PRE_TOKENIZERS["only-matches"]
    ours = load(saved(document, tmp_path))
    assert ours.decode(ours.encode("a b")) == "a b"
    with pytest.raises(ValueError, match=r"drops '!' \(0x21\), at line 1, column 4"):
        ours.encode("a b! c")


BACKTRACKING = r"(?:a|aa)+b|(?:\w+\s?)+;|[\s\S]"


@pytest.fixture
def little_time(monkeypatch):
    monkeypatch.setattr("bpekata.tokenizer.timed_split.SECONDS_TO_START", 0.05)


@pytest.mark.parametrize(
    "steps",
    [
        [split(BACKTRACKING), byte_level(use_regex=False)],
        [split(BACKTRACKING), byte_level()],
        [split(BACKTRACKING, "Removed", True), byte_level()],
    ],
)
def test_a_models_pattern_cannot_hang(document, tmp_path, little_time, steps):
    document["pre_tokenizer"] = sequence(*steps)
    with pytest.raises(ModelError, match="takes too long"):
        load(saved(document, tmp_path)).encode("a" * 60)


def test_a_pattern_of_your_own_cannot_hang(little_time):
    ours = RegexTokenizer(BACKTRACKING)
    ours.register_special_tokens({"<s>": 300})
    with pytest.raises(ModelError, match="takes too long"):
        ours.train("a" * 60, 260)
    with pytest.raises(ModelError, match="takes too long"):  # No one stretch uses the time up.
        ours.encode(("a" * 18 + "<s>") * 5000, "all")
    ours.parts = KataModules({"regex_split": k14_regex_split}.get)
    with pytest.raises(ModelError, match="takes too long"):
        list(encode_with_parts(ours, ["a" * 60], "all"))


def test_an_exported_special_decodes_rightly_there(hf, tmp_path):
    ours = RegexTokenizer()
    ours.train("é! é! é!", 262)
    ours.register_special_tokens({"<|café|>": 300, "©!": 301, "<|cafÃ©|>": 302, "[é.*]": 303})
    file, text = saved(as_hugging_face(ours), tmp_path), "é!<|café|> ©!<|cafÃ©|>[é.*]"
    theirs, ids = hf.Tokenizer.from_file(str(file)), ours.encode(text, "all")
    assert theirs.encode(text).ids == load(file).encode(text, "all") == ids
    assert theirs.decode(ids, skip_special_tokens=False) == text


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
        ("normalizer", {"type": "Sequence", "normalizers": [{"type": "Strip"}]}, "Strip"),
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


@pytest.mark.parametrize(
    "pattern", [r"\w+|\W", r"[^\w\s]+| ?\d{2,}", r"(a|b?c)+|\p{Han}", LLAMA_3_PATTERN]
)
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


STRIPPING = {"content": "<|end|>", "lstrip": True}
PLAIN = {"content": "<|end|>", "special": True}


@pytest.mark.parametrize(
    ("config", "special_map", "strips"),
    [
        ({"mask_token": STRIPPING | {"__type": "AddedToken"}}, {}, True),
        ({"eos_token": "<|end|>", "add_bos_token": False}, {"pad_token": STRIPPING}, True),
        ({"eos_token": STRIPPING}, {"eos_token": "<|end|>", "pad_token": None}, True),
        ({"additional_special_tokens": [STRIPPING]}, {}, True),
        ({}, {"additional_special_tokens": ["<new>", STRIPPING]}, True),
        ({"extra_special_tokens": {"image_token": STRIPPING}}, {}, True),
        ({"tokenizer_class": "RobertaTokenizer", "mask_token": "<|end|>"}, {}, True),
        ({"tokenizer_class": "GPT2Tokenizer", "mask_token": "<|end|>"}, {}, False),
        ({"mask_token": STRIPPING}, {"mask_token": PLAIN}, False),
        ({"added_tokens_decoder": {"260": PLAIN}}, {"mask_token": STRIPPING}, False),
    ],
)
def test_a_tokens_flags_are_read_wherever_they_are(document, tmp_path, config, special_map, strips):
    write_two_files(document, tmp_path)
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    (tmp_path / "special_tokens_map.json").write_text(json.dumps(special_map))
    ours = load(tmp_path)
    assert ours.encode("a <|end|>", "all") == ([98, 260] if strips else [98, 32, 260])
    assert "<|end|>" in ours.special_tokens


def test_a_model_like_roberta_has_only_its_own_special_tokens(document, tmp_path):
    document["model"]["vocab"] |= {"<s>": 261, "<mask>": 262}
    write_two_files(document, tmp_path)
    (tmp_path / "config.json").write_text('{"model_type": "roberta"}')
    ours = load(tmp_path)
    assert ours.special_tokens == {"<s>": 261, "<mask>": 262}
    assert (ours.encode("a <mask>", "all"), ours.decode([260])) == ([98, 262], "<|end|>")


def test_the_files_beside_a_tokenizer_json_count_only_for_its_folder(hf, document, tmp_path):
    file = saved(document, tmp_path)
    config = {"added_tokens_decoder": {"260": STRIPPING}, "pad_token": "<pad>"}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(config))
    assert load(file).encode("a <|end|>", "all") == [98, 32, 260]
    exported = hf.Tokenizer.from_str(json.dumps(as_hugging_face(load(tmp_path))))
    text = "a <|end|><pad>"
    assert load(tmp_path).encode(text, "all") == exported.encode(text).ids == [98, 260, 261]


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
