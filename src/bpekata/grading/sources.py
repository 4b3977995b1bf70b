"""Take a snapshot of an answer without running it: its text, and the files that it imports."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path

from bpekata.course.catalogue import Kata, katas
from bpekata.course.stubs import is_untouched
from bpekata.files import marked_encoding
from bpekata.runner.failure import Failed, Failure, Kind
from bpekata.runner.snapshot import Snapshot, Source

MAX_BYTES = 1_000_000
_ANY_MODULE = "*"  # what an import stands for when its name is computed as the code runs


class Reader:
    """Reads each file at most once, so that one grade never sees two versions of it.

    `known` gives the bytes of files that should not be read at all. A file that cannot be read or
    compiled raises `Failed`.
    """

    def __init__(self, known: dict[Path, bytes] | None = None) -> None:
        self._contents: dict[Path, bytes | OSError] = dict(known or {})

    def data(self, path: Path) -> bytes:
        if path not in self._contents:
            try:
                with path.open("rb") as file:
                    self._contents[path] = file.read(MAX_BYTES + 1)
            except OSError as error:
                self._contents[path] = error
        match self._contents[path]:
            case FileNotFoundError():
                raise _failed("missing", f"{path.name} has been deleted or renamed.", path)
            case OSError(strerror=cause):
                raise _failed("missing", f"{path.name} cannot be read: {cause}.", path)
            case data:
                return data

    def source(self, path: Path) -> Source:
        """Return the text of a Python file, in whichever encoding it was saved."""
        if len(data := self.data(path)) > MAX_BYTES:
            raise _failed("syntax", f"{path.name} is over the limit of {MAX_BYTES:,} bytes.", path)
        try:
            if encoding := marked_encoding(data):
                return Source(path, re.sub("\r\n?", "\n", data.decode(encoding)))
            if b"\0" not in data:
                return Source(path, decode_source(data))
        except (SyntaxError, UnicodeDecodeError):
            pass
        raise _failed("syntax", f"{path.name} is not UTF-8 text. Save it as UTF-8.", path)

    def is_started(self, kata: Kata, path: Path) -> bool:
        """Say whether a file differs from the kata's stub. A broken or deleted file does.

        A missing file does not if the kata was added later, since the workspace may be older.
        """
        if kata.added_later and not path.exists():
            return False
        try:
            _parse(source := self.source(path))
        except Failed:
            return True
        return not is_untouched(kata, source.text)

    def snapshot(self, kata: Kata, path: Path) -> tuple[Snapshot, list[Kata]]:
        """Return an answer with its helper modules, and the earlier katas that these import."""
        by_stem = {each.stem: each for each in katas()}
        sources, earlier = {kata.stem: self.source(path)}, set()
        unscanned = list(sources.values())
        while unscanned:
            source = unscanned.pop()
            for module, line in _imports(_parse(source)):
                name = module.removeprefix("kata.").partition(".")[0]
                if refusal := _why_forbidden(kata, name, by_stem.get(name)):
                    raise _failed_at("exception", refusal, source, line)
                if name in by_stem:
                    earlier.add(name)
                for file in _helper_files(path, name):
                    if file.stem not in sources and file.stem not in by_stem:
                        sources[file.stem] = self.source(file)
                        unscanned.append(sources[file.stem])
        references = {stem: each.reference_name for stem, each in by_stem.items()}
        return Snapshot(kata.stem, sources, references), [by_stem[stem] for stem in sorted(earlier)]


def with_code(failure: Failure, snapshot: Snapshot) -> Failure:
    """Return the failure with the answer's file, and the text of its line as it was graded."""
    source = snapshot.source
    return replace(failure, file=str(source.path), code=source.line(failure.line))


def _helper_files(answer: Path, name: str) -> list[Path]:
    files = answer.parent.glob(f"{name}.py") if name.isidentifier() or name == _ANY_MODULE else []
    return [file for file in files if file.stem.isidentifier() and file.is_file()]


def _parse(source: Source) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source.text, source.path, "exec", dont_inherit=True)
            return ast.parse(source.text)
    except SyntaxError as error:
        cause = f"Python cannot read this line: {error.msg}."
        raise _failed_at("syntax", cause, source, error.lineno) from None
    except (MemoryError, RecursionError, ValueError) as error:
        raise _failed("syntax", f"Python cannot read this file: {error}.", source.path) from None


def _why_forbidden(kata: Kata, name: str, imported: Kata | None) -> str | None:
    if name in ("solutions", "bpekata"):
        return f"an answer cannot import `{name}`: that would grade our code, not yours."
    if imported and kata.blank_page:
        return f"this kata starts from a blank page, so it cannot import kata {imported.number}."
    if imported and imported.number >= kata.number:
        return f"a kata can import only earlier katas, and kata {imported.number} is not one."
    return None


def _imports(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Yield the name and the line of each import."""
    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom(module=None | "kata"):
                yield from ((alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield module, node.lineno
            case ast.Call(
                func=ast.Name(id=function) | ast.Attribute(attr=function), args=[name, *_]
            ):
                if function in ("import_module", "__import__"):
                    module = str(name.value) if isinstance(name, ast.Constant) else _ANY_MODULE
                    yield module.lstrip("."), node.lineno


def _failed(kind: Kind, message: str, path: Path) -> Failed:
    return Failed(Failure(kind, message, file=str(path)))


def _failed_at(kind: Kind, message: str, source: Source, line: int | None) -> Failed:
    return Failed(Failure(kind, message, file=str(source.path), line=line, code=source.line(line)))
