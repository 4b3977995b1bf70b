"""Read an answer without running it: its text, its syntax, and the files that it imports."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path

from bpekata.course.catalogue import Kata, katas
from bpekata.files import marked_encoding
from bpekata.grading.verdict import Failed, Failure, Kind

MAX_BYTES = 1_000_000


@dataclass
class Sources:
    """The text of an answer and of its helper modules, and the earlier katas that they import."""

    texts: dict[Path, str] = field(default_factory=dict)
    earlier: set[int] = field(default_factory=set)


def read_source(path: Path) -> str:
    """Return the text of a Python file, however it was saved, or raise `Failed`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise _fault("missing", f"{path.name} has been deleted or renamed.", path) from None
    except OSError as error:
        raise _fault("missing", f"{path.name} cannot be read: {error.strerror}.", path) from None
    if len(data) > MAX_BYTES:
        raise _fault("syntax", f"{path.name} is over the limit of {MAX_BYTES:,} bytes.", path)
    try:
        if encoding := marked_encoding(data):
            return re.sub("\r\n?", "\n", data.decode(encoding))
        if b"\0" not in data:
            return decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        pass
    raise _fault("syntax", f"{path.name} is not UTF-8 text. Save it as UTF-8.", path)


def parse(source: str, path: Path) -> ast.Module:
    """Return the syntax tree of source that compiles, or raise `Failed`."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, path, "exec", dont_inherit=True)
            return ast.parse(source)
    except SyntaxError as error:
        cause = f"Python cannot read this line: {error.msg}."
        raise _fault("syntax", cause, path, error.lineno) from None
    except (MemoryError, RecursionError, ValueError) as error:
        raise _fault("syntax", f"Python cannot read this file: {error}.", path) from None


def survey(kata: Kata, path: Path) -> Sources:
    """Read an answer and its helpers. Raise `Failed` for bad syntax or a forbidden import."""
    ladder = {each.stem: each for each in katas()}
    sources = Sources()
    unread = [path]
    while unread:
        file = unread.pop()
        sources.texts[file] = read_source(file)
        for module, line in _imports(parse(sources.texts[file], file)):
            name = module.removeprefix("kata.").partition(".")[0]
            if refusal := _refusal(kata, name, ladder.get(name)):
                raise _fault("exception", refusal, file, line)
            if name in ladder:
                sources.earlier.add(ladder[name].number)
            elif (helper := helper_file(path.parent, name)) and helper not in sources.texts:
                unread.append(helper)
    return sources


def helper_file(folder: Path, name: str) -> Path | None:
    """Return the learner's own module of this name, if one lies in `folder`."""
    file = folder / f"{name}.py"
    return file if name.isidentifier() and file.is_file() else None


def _refusal(kata: Kata, name: str, other: Kata | None) -> str | None:
    if name in ("solutions", "bpekata"):
        return f"an answer cannot import `{name}`: that would grade our code, not yours."
    if other and kata.blank_page:
        return f"this kata starts from a blank page, so it cannot import kata {other.number}."
    if other and other.number >= kata.number:
        return f"a kata can import only earlier katas, and kata {other.number} is not one."
    return None


def _imports(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import() | ast.ImportFrom(module=None | "kata"):
                yield from ((alias.name, node.lineno) for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield module, node.lineno
            case ast.Call(args=[ast.Constant(value=str(module)), *_]):
                if ast.unparse(node.func).endswith(("import_module", "__import__")):
                    yield module.lstrip("."), node.lineno


def _fault(kind: Kind, message: str, path: Path, line: int | None = None) -> Failed:
    return Failed(Failure(kind, message, file=str(path), line=line))
