import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.encodings import default_encoding
from bpekata.checks.naming import matching_mistake
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD, short_texts
from bpekata.oracle import bytewise as oracle
from bpekata.runner.calls import Call, Step, Variable
from bpekata.solutions.k14_regex_split import GPT2_PATTERN

HIDDEN = [byte for byte in range(256) if byte <= 32 or 127 <= byte <= 160 or byte == 173]


def spelled(token):
    return "".join(chr(256 + HIDDEN.index(byte) if byte in HIDDEN else byte) for byte in token)


class Files:
    """Small files in GPT-2's format, with the ids in an order of their own."""

    def __init__(self, folder, merges, header="#version: 0.2\n", end="\n"):
        self.merges = merges
        self.tokens = [*oracle.vocab(merges), b"<|endoftext|>"]
        Random(0).shuffle(self.tokens)
        vocab = {spelled(token): token_id for token_id, token in enumerate(self.tokens)}
        self.lines = header + "\n".join(f"{spelled(a)} {spelled(b)}" for a, b in merges) + end
        self.paths = folder / "vocab.json", folder / "merges.txt"
        self.paths[0].write_bytes(json.dumps(vocab, ensure_ascii=False, sort_keys=True).encode())
        self.paths[1].write_bytes(self.lines.encode())

    def ids(self, *tokens):
        return [self.tokens.index(token) for token in tokens]

    def check(self, kata, *texts):
        tokenizer, plain = kata.load(*self.paths), oracle.vocab(self.merges)
        for text in texts:
            numbers = oracle.encode(oracle.split(text, GPT2_PATTERN), self.merges)
            ids = self.ids(*(plain[number] for number in numbers))
            assert tokenizer.encode(text) == ids, f"merges.txt holds {self.lines[:80]!r}."
            assert tokenizer.decode(ids) == text


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The current folder, so that a report shows short paths."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("k18"))
        yield Path()


def test_ids_come_from_the_vocab(kata, folder):
    Files(folder, [(b"a", b"b")]).check(kata, "a", "ab", "")


def test_two_tokenizers_share_nothing(kata, folder):
    Files(folder, [(b"a", b"b")]).check(kata, "ab")
    Files(folder, [(b"b", b"a")]).check(kata, "ab")


def test_the_files_are_utf8_whatever_the_systems_default(kata, folder):
    with default_encoding("latin-1"):
        Files(folder, [(b" ", b"a")]).check(kata, " a")


def test_every_byte_has_its_stand_in(kata, folder):
    Files(folder, [(b" ", b"a"), (b"\n", b"\n")]).check(kata, " a", "\n\n", *AWKWARD)
    Files(folder, [(b"\xc2", b"\xad")]).check(kata, *map(chr, range(256)))


def test_a_merge_may_begin_with_a_hash(kata, folder):
    files = Files(folder, [(b"a", b"b"), (b"#", b"#")])
    yours = kata.load(*files.paths).encode("##")
    assert yours == files.ids(b"##"), matching_mistake(
        yours, {"hash-line-dropped": files.ids(b"#", b"#")}
    )


def test_a_file_with_no_header_loses_nothing(kata, folder):
    files = Files(folder, [(b"a", b"b")], header="")
    yours = kata.load(*files.paths).encode("ab")
    assert yours == files.ids(b"ab"), matching_mistake(
        yours, {"first-line-dropped": files.ids(b"a", b"b")}
    )
    Files(folder, [(b"#", b"#")], header="").check(kata, "##")


def test_the_last_line_needs_no_newline(kata, folder):
    Files(folder, [(b"a", b"b"), (b"c", b"d")], end="").check(kata, "cd")


def test_no_merge_crosses_a_chunk(kata, folder):
    merges = [(b"a", b"."), (b"a", b" "), (b" ", b" "), (b"'", b"S"), (b"1", b"1"), (b"11", b"11")]
    Files(folder, merges).check(kata, "a.", "a a", "a  a", "a'S", "1111")


def test_merges_apply_in_the_order_learned(kata, folder):
    merges = [(b"b", b"c"), (b"a", b"b"), (b"a", b"a"), (b"ab", b"a"), (b"ab", b"c"), (b"b", b"b")]
    Files(folder, merges).check(kata, *short_texts(5))


def test_endoftext_is_ordinary_text(kata, folder):
    Files(folder, [(b"<", b"|")]).check(kata, "<|endoftext|>")


def test_broken_utf8_is_replaced_and_an_unknown_id_refused(kata, folder):
    files = Files(folder, [(b"a", b"b")])
    tokenizer = kata.load(*files.paths)
    assert tokenizer.decode(files.ids(b"a", b"\xc3")) == "a\ufffd"
    for unknown in (len(files.tokens), 999, -1):
        with pytest.raises(ValueError):
            tokenizer.decode([unknown])


def test_there_may_be_no_merges_and_any_header(kata, folder):
    Files(folder, [], end="").check(kata, "ab")
    Files(folder, [], header="", end="").check(kata, "ab")
    Files(folder, [(b"a", b"b")], header="#version: 0.2 - Trained by hand\n").check(kata, "ab")


def test_a_tokenizer_still_works_after_another_is_loaded(kata, folder):
    first = Files(folder, [(b"a", b"b")])
    tokenizer = kata.load(*first.paths)
    Files(folder, [(b"b", b"a"), (b"a", b"a")]).check(kata, "ab")
    assert tokenizer.encode("ab") == first.ids(b"ab")
    assert tokenizer.decode(first.ids(b"ab")) == "ab"


def test_the_caller_may_change_a_list_of_ids(kata, folder):
    files, t = Files(folder, [(b"a", b"b")]), Variable("t")
    steps = [Step("write_bytes", (path.read_bytes(),), path) for path in files.paths]
    steps += [Step("load", files.paths, target="t"), Step("encode", ("ab",), t, target="ids")]
    steps += [Step("clear", (), Variable("ids")), Step("encode", ("ab",), t)]
    assert kata.run(Call(steps)) == files.ids(b"ab")


def test_a_chunk_may_be_long(kata, folder):
    Files(folder, [(b"a", b"a"), (b"aa", b"aa")]).check(kata, "a" * 301)


@given(strategies.corpora_and_texts())
def test_any_text_gets_the_right_ids(kata, folder, texts):
    corpus, text = texts
    Files(folder, oracle.train([(f"ab{corpus}".encode(), 1)], 12)).check(kata, corpus, text)


def test_real_text_gets_the_right_ids(kata, folder):
    merges = oracle.train([(chunk, 1) for chunk in oracle.split(prose()[:2000], GPT2_PATTERN)], 200)
    Files(folder, merges).check(kata, *prose()[:3000].splitlines(keepends=True))
