"""Results that others have published. Each test skips, saying why, where its source is absent."""

import json
from pathlib import Path

import pytest

from bpekata import GPT2_PATTERN, ModelError, load
from bpekata.checks.prose import prose
from bpekata.solutions import k14_regex_split, k15_corpus_train, k18_gpt2
from bpekata.tokenizer.chunks import count_chunks
from bpekata.tokenizer.loading import model_files

CS336 = Path(__file__).parents[3] / "shared" / "data" / "cs336"
TEXTS = [
    prose()[:20_000],
    Path(k14_regex_split.__file__).read_text("utf-8") + "#### # ##",
    "吾輩は猫である。名前はまだ無い。 한국어 中文，标点！ Привет, мир",
    "👩‍👩‍👧‍👦 🇫🇷😀😀 e\u0301 ½ ٣٣٣٣ 1234567",
    "a  b\t\tc \r\n\r\n d\xa0\u2028\x1c\x85\x0b\0   \n\n\n I'LL we'll <|endoftext " + " " * 200,
]


@pytest.fixture
def cs336_merges():
    if not CS336.is_dir():
        pytest.skip("the fixtures of Stanford's CS336 are not on this machine")
    lines = (CS336 / "train-bpe-reference-merges.txt").read_text("utf-8").splitlines()
    assert len(lines) == 243
    return [tuple(map(k18_gpt2.to_bytes, line.split())) for line in lines]


@pytest.fixture(scope="module")
def tokenizers():
    pytest.importorskip("tokenizers.trainers", reason="the compare extra is not installed")
    return pytest.importorskip("tokenizers")


@pytest.fixture(scope="module")
def gpt2(tokenizers):
    """GPT-2's two files, and what `tokenizers` makes of them."""
    try:
        files = model_files("gpt2")
    except ModelError as error:
        pytest.skip(str(error))
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE.from_file(*map(str, files)))
    theirs.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    return files, theirs


def test_kata_15_gives_the_cs336_merges(cs336_merges):
    counts = count_chunks(GPT2_PATTERN, [(CS336 / "corpus.en").read_text("utf-8")])
    assert k15_corpus_train.train(counts, 243, ties="largest") == cs336_merges


def test_the_train_command_gives_the_cs336_merges(cs336_merges, cli, tmp_path):
    options = [
        "--split",
        "gpt2",
        "--ties",
        "largest",
        "--vocab-size",
        "500",
        "--special",
        "<|endoftext|>",
    ]
    assert cli("train", CS336 / "corpus.en", "-o", tmp_path / "m.json", *options).code == 0
    assert load(tmp_path / "m.json").merges == cs336_merges


@pytest.mark.exhaustive
def test_gpt2_has_its_known_shape(gpt2):
    ours = load("gpt2")
    assert (len(ours.vocab), len(ours.merges), ours.vocab[0]) == (50_257, 50_000, b"!")
    assert sum(left.startswith(b"#") for left, _ in ours.merges) == 8
    assert ours.encode("<|endoftext|>", "all") == [50_256]


@pytest.mark.exhaustive
def test_kata_18_and_the_tokenizer_give_gpt2s_ids(gpt2, cli):
    files, theirs = gpt2
    for ours in (k18_gpt2.load(*files), load(files[0].parent)):
        for text in TEXTS:
            assert ours.encode(text) == theirs.encode(text).ids
            assert ours.decode(theirs.encode(text).ids) == text
    assert cli("encode", "-m", "gpt2", "--text", "Hello world").out == "15496 995\n"


def download(repository, name):
    hub = pytest.importorskip("huggingface_hub")
    try:
        return Path(hub.hf_hub_download(repository, name))
    except Exception as error:
        pytest.skip(f"{repository} could not be downloaded ({type(error).__name__})")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "repository",
    ["openai-community/gpt2", "FacebookAI/roberta-base", "HuggingFaceTB/SmolLM2-135M-Instruct"],
)
def test_a_published_model_gives_the_ids_of_tokenizers(tokenizers, repository):
    file = download(repository, "tokenizer.json")
    theirs, ours = tokenizers.Tokenizer.from_file(str(file)), load(file.parent, drop_unknown=True)
    marked = "<s>in 2024 \n<mask> a<|endoftext|>b <|im_start|>user\x04s</s> madeupword0000"
    for text in [*TEXTS, marked, "".join(map(chr, range(0x500)))]:
        ids = theirs.encode(text, add_special_tokens=False).ids
        assert ours.encode(text, "all") == ids
        assert ours.decode(ids) == theirs.decode(ids, skip_special_tokens=False)


@pytest.mark.exhaustive
def test_robertas_two_files_load_without_its_tokenizer_json(tmp_path):
    for name in ("vocab.json", "merges.txt"):
        (tmp_path / name).write_bytes(download("FacebookAI/roberta-base", name).read_bytes())
    assert load(tmp_path).encode("<s>Hello world</s>", "all") == [0, 31414, 232, 2]


@pytest.mark.exhaustive
def test_a_folders_tokenizer_json_decides_how_digits_are_split(tmp_path):
    for name in ("vocab.json", "merges.txt"):
        (tmp_path / name).write_bytes(download("openai-community/gpt2", name).read_bytes())
    document = json.loads(download("openai-community/gpt2", "tokenizer.json").read_bytes())
    steps = [{"type": "Digits", "individual_digits": True}, document["pre_tokenizer"]]
    document["pre_tokenizer"] = {"type": "Sequence", "pretokenizers": steps}
    (tmp_path / "tokenizer.json").write_text(json.dumps(document))
    assert load(tmp_path).encode("in 2024") == [259, 220, 17, 15, 17, 19]


@pytest.mark.parametrize("split", ["gpt4", "gpt2", "none"])
def test_an_export_gives_our_ids_in_tokenizers(tokenizers, cli, tmp_path, monkeypatch, split):
    monkeypatch.chdir(tmp_path)
    Path("text.txt").write_bytes("".join(TEXTS * 2).encode())
    cli("train", "text.txt", "-o", "m.json", "--vocab-size", 900, "--split", split)
    specials = {"special_tokens": {"<s>x": 5000, "<s>": 900, "<é é>": 902}}
    Path("m.json").write_text(json.dumps(json.loads(Path("m.json").read_text()) | specials))
    assert cli("export", "-m", "m.json", "-o", "tokenizer.json").code == 0
    ours, theirs = load("m.json"), tokenizers.Tokenizer.from_file("tokenizer.json")
    for text in TEXTS:
        marked = f"<s>{text} <s>x <é é>"
        assert theirs.encode(marked).ids == ours.encode(marked, "all")
        assert load("tokenizer.json").encode(marked, "all") == ours.encode(marked, "all")
        assert theirs.decode(ours.encode(text)) == text
