"""An answer's code at one moment. A grade is of a snapshot, so no later save can affect it."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

PACKAGE = "kata"


class Source(NamedTuple):
    path: Path
    text: str

    def line(self, number: int | None) -> str:
        """Return the code on a line, or "" if there is no such line."""
        return "".join(self.text.split("\n")[number - 1 : number]).strip() if number else ""


@dataclass(frozen=True)
class Snapshot:
    """An answer, and the files of the learner's that its import statements name.

    A helper that only running the code can find, as after `sys.path.insert`, is read from disk.
    """

    name: str  # the answer's module, such as k04_train
    sources: Mapping[str, Source]  # the answer and the learner's earlier katas, by module name
    references: Mapping[str, str]  # for each kata's module, the full name of its reference
    helpers: Mapping[Path, Source] = field(default_factory=dict)
    deadline: float | None = None  # A helper on disk that was saved later cannot be imported.
    is_confined: bool = False  # whether it can change nothing outside its temporary folder

    @property
    def source(self) -> Source:
        return self.sources[self.name]

    @property
    def files(self) -> list[Source]:
        return [*self.sources.values(), *self.helpers.values()]

    def with_edit(self, text: str) -> "Snapshot":
        """Return a snapshot with other code for the answer itself."""
        sources = {**self.sources, self.name: Source(self.source.path, text)}
        return replace(self, sources=sources).confined()

    def confined(self) -> "Snapshot":
        """Return a snapshot that is safe to mix with code that the learner did not write."""
        return replace(self, is_confined=True)

    def on_top_of(self, earlier: "Snapshot") -> "Snapshot":
        """Return a snapshot that imports the learner's earlier kata, instead of its reference."""
        sources, helpers = {**earlier.sources, **self.sources}, {**earlier.helpers, **self.helpers}
        return replace(self, sources=sources, helpers=helpers)

    def mentions(self, *words: str) -> bool:
        return any(word in source.text for source in self.files for word in words)

    def reference(self) -> ModuleType:
        return import_module(self.references[self.name])

    def load(self) -> ModuleType:
        """Run the answer and its helpers from scratch, and return its module."""
        self.install()
        return import_module(f"{PACKAGE}.{self.name}")

    def install(self) -> None:
        """Make `import` find this snapshot's modules, in place of any earlier snapshot's."""
        for finder in [each for each in sys.meta_path if isinstance(each, _Importer)]:
            finder.uninstall()
        sys.modules.pop(PACKAGE, None)
        sys.meta_path.insert(0, _Importer(self))


def helper_folders(answer: Path) -> list[Path]:
    """Return where `import name` looks for a helper: beside the answer, and beside kata/."""
    folder = answer.parent
    return [folder, folder.parent] if folder.name == PACKAGE else [folder]


def module_files(path: Path) -> list[Path]:
    """Return the files that may hold the module at a path, in the order that Python tries them."""
    return [path / "__init__.py", path.parent / f"{path.name}.py"]


class _Importer(MetaPathFinder):
    """Imports the answer's folder as the package `kata`, with the code in the snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._folder = snapshot.source.path.parent
        self._libraries = list(sys.path)
        self._found: set[str] = set()

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if spec := self._find(fullname, path or []):
            self._found.add(fullname)
        return spec

    def uninstall(self) -> None:
        sys.meta_path.remove(self)
        sys.path[:] = self._libraries
        for name in self._found:
            sys.modules.pop(name, None)

    def _find(self, fullname: str, path: Sequence[str]) -> ModuleSpec | None:
        snapshot, (package, _, name) = self._snapshot, fullname.rpartition(".")
        if fullname == PACKAGE:
            file = self._folder / "__init__.py"
            return _spec(PACKAGE, snapshot.helpers.get(file, Source(file, "")))
        if package == PACKAGE and name in snapshot.sources:
            return _spec(fullname, snapshot.sources[name])
        if package == PACKAGE and name in snapshot.references:
            return ModuleSpec(fullname, _Alias(snapshot.references[name]))
        if package:
            return self._helper(fullname, [*map(Path, path)]) if package in self._found else None
        if name in snapshot.references:
            return ModuleSpec(name, _Alias(f"{PACKAGE}.{name}"))
        # A learner's random.py must not hide the standard library's from the grader.
        if name in sys.stdlib_module_names or PathFinder.find_spec(name, self._libraries):
            return None
        added = [Path(each).resolve() for each in sys.path if each not in self._libraries]
        spec = self._helper(name, [*added, *helper_folders(snapshot.source.path)])
        if spec and spec.origin and Path(spec.origin) in module_files(self._folder / name):
            return ModuleSpec(name, _Alias(f"{PACKAGE}.{name}"))  # One file is one module.
        return spec

    def _helper(self, fullname: str, folders: list[Path]) -> ModuleSpec | None:
        paths = [folder / fullname.rpartition(".")[2] for folder in folders]
        for file in (file for path in paths for file in module_files(path)):
            if source := self._snapshot.helpers.get(file) or self._from_disk(file):
                return _spec(fullname, source)
        known = {folder for file in self._snapshot.helpers for folder in file.parents}
        namespace = ModuleSpec(fullname, None)  # a package that has no __init__.py
        namespace.submodule_search_locations = [str(p) for p in paths if p in known or p.is_dir()]
        return namespace if namespace.submodule_search_locations else None

    def _from_disk(self, file: Path) -> Source | None:
        try:
            data, status = file.read_bytes(), file.stat()
        except OSError:
            return None
        deadline = self._snapshot.deadline
        if deadline and max(status.st_mtime, status.st_ctime) > deadline:
            raise ImportError(f"no version of {file.name} was seen before the deadline")
        return Source(file, decode_source(data))


def _spec(name: str, source: Source) -> ModuleSpec | None:
    inside = [str(source.path.parent)] if source.path.name == "__init__.py" else None
    loader = _SourceLoader(source)
    return spec_from_file_location(
        name, source.path, loader=loader, submodule_search_locations=inside
    )


@dataclass(frozen=True)
class _SourceLoader(Loader):
    source: Source

    def exec_module(self, module: ModuleType) -> None:
        exec(_compile(self.source), vars(module))

    def get_source(self, name: str) -> str:
        return self.source.text


@dataclass(frozen=True)
class _Alias(Loader):
    """Loads a module as another name for one that can be imported."""

    other_name: str

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.other_name)


@lru_cache
def _compile(source: Source) -> CodeType:
    return compile(source.text, source.path, "exec", dont_inherit=True)
