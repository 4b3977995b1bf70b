"""Take a snapshot of an answer without running it: its text, and the files that it imports."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from bpekata.course.catalogue import Kata, katas
from bpekata.course.stubs import is_untouched
from bpekata.files import marked_encoding
from bpekata.runner.failure import Failed, Failure, Kind
from bpekata.runner.snapshot import PACKAGE, Snapshot, Source, helper_folders, module_files

MAX_BYTES = 1_000_000


class _Import(NamedTuple):
    dots: int  # how many the name begins with, in a relative import
    names: list[str]  # `from a.b import c` gives a, b and c
    line: int


class Reader:
    """Reads each file at most once, so that one grade never sees two versions of it.

    `known` gives the bytes of files that should not be read at all. A file that cannot be read or
    compiled raises `Failed`. With a `deadline`, `known` holds all that was saved in time.
    """

    def __init__(
        self, known: Mapping[Path, bytes] | None = None, deadline: float | None = None
    ) -> None:
        self._deadline = deadline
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
        except (SyntaxError, LookupError, ValueError):  # Its coding line may name any codec.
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
        answer, helpers, earlier = self.source(path), dict[Path, Source](), set[str]()
        unscanned = [answer]
        while unscanned:
            source = unscanned.pop()
            for each in _imports(_parse(source)):
                name = next((name for name in each.names if name != PACKAGE), "")
                if refusal := _why_forbidden(kata, name, by_stem.get(name)):
                    raise _failed_at("exception", refusal, source, each.line)
                if name in by_stem:
                    earlier.add(name)
                    continue
                for file in self._helper_files(each, source.path, path):
                    if file not in helpers:
                        helpers[file] = self.source(file)
                        unscanned.append(helpers[file])
        if self._deadline:  # These versions are not on disk, for an import that is computed.
            for file in self._contents.keys() - {path, path.with_name("__init__.py")}:
                with suppress(Failed):
                    helpers[file] = self.source(file)
        references = {stem: each.reference_name for stem, each in by_stem.items()}
        snapshot = Snapshot(kata.stem, {kata.stem: answer}, references, helpers, self._deadline)
        return snapshot, [by_stem[stem] for stem in sorted(earlier)]

    def _helper_files(self, wanted: _Import, importer: Path, answer: Path) -> list[Path]:
        """Return the learner's files that an import may run, with those of their packages."""
        names, folders = wanted.names, helper_folders(answer)
        if wanted.dots:
            folders = list(importer.parents)[wanted.dots - 1 : wanted.dots]
        elif names[0] == PACKAGE:
            names, folders = names[1:], [answer.parent]
        elif names[0] in sys.stdlib_module_names:
            return []
        lengths = range(1, len(names) + 1)
        modules = [folder.joinpath(*names[:length]) for folder in folders for length in lengths]
        files = [file for module in modules for file in module_files(module) if self._has(file)]
        # The folder's __init__.py is left out unless it is needed, since it may import any kata.
        is_from_package = (wanted.dots or wanted.names[0] == PACKAGE) and not files
        package = answer.with_name("__init__.py")
        return [package] if is_from_package and self._has(package) else files

    def _has(self, file: Path) -> bool:
        return file in self._contents or (not self._deadline and file.is_file())


def with_code(failure: Failure, snapshot: Snapshot) -> Failure:
    """Return the failure with the answer's file, and the text of its line as it was graded."""
    source = snapshot.source
    return replace(failure, file=str(source.path), code=source.line(failure.line))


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


def _imports(tree: ast.Module) -> Iterator[_Import]:
    """Yield each import whose name is written out."""
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (_Import(0, each.name.split("."), node.lineno) for each in node.names)
            case ast.ImportFrom():
                package = node.module.split(".") if node.module else []
                for each in node.names:
                    yield _Import(node.level, [*package, each.name], node.lineno)
            case ast.Call(
                func=ast.Name(id=function) | ast.Attribute(attr=function),
                args=[ast.Constant(value=str(name)), *_],
            ) if function in ("import_module", "__import__"):
                names = name.lstrip(".").split(".")
                if all(map(str.isidentifier, names)):
                    yield _Import(len(name) - len(name.lstrip(".")), names, node.lineno)


def _failed(kind: Kind, message: str, path: Path) -> Failed:
    return Failed(Failure(kind, message, file=str(path)))


def _failed_at(kind: Kind, message: str, source: Source, line: int | None) -> Failed:
    return Failed(Failure(kind, message, file=str(source.path), line=line, code=source.line(line)))
