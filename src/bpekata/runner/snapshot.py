"""An answer's code at one moment. A grade is of a snapshot, so no later save can affect it."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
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
    """An answer, and every file of the learner's that it may import."""

    name: str  # the answer's module, such as k04_train
    sources: Mapping[str, Source]  # by module name
    references: Mapping[str, str]  # for each kata's module, the full name of its reference

    @property
    def source(self) -> Source:
        return self.sources[self.name]

    def with_source(self, text: str) -> "Snapshot":
        """Return a snapshot with other code for the answer itself."""
        return replace(self, sources={**self.sources, self.name: Source(self.source.path, text)})

    def mentions(self, *words: str) -> bool:
        return any(word in source.text for source in self.sources.values() for word in words)

    def reference(self) -> ModuleType:
        return import_module(self.references[self.name])

    def load(self) -> ModuleType:
        """Run the answer from scratch, and return its module. Nothing is read from disk."""
        self.install()
        return import_module(f"{PACKAGE}.{self.name}")

    def install(self) -> None:
        """Make `import` find this snapshot's modules, in place of any earlier snapshot's."""
        for finder in [each for each in sys.meta_path if isinstance(each, _Importer)]:
            finder.uninstall()
        # It goes last, so that a learner's random.py never hides the standard library's.
        sys.meta_path.append(_Importer(self))
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = []


class _Importer(MetaPathFinder, Loader):
    """Imports `kata.name`, or just `name`. A kata that is not in the snapshot is its reference."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._loaded: list[str] = []

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        name = fullname.removeprefix(f"{PACKAGE}.")
        is_known = name in self._snapshot.sources or name in self._snapshot.references
        return ModuleSpec(fullname, self) if is_known else None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        package, _, name = module.__name__.rpartition(".")
        if not package:
            sys.modules[name] = import_module(f"{PACKAGE}.{name}")
        elif source := self._snapshot.sources.get(name):
            module.__file__ = str(source.path)
            exec(_compile(source), vars(module))
        else:
            sys.modules[module.__name__] = import_module(self._snapshot.references[name])

    def uninstall(self) -> None:
        sys.meta_path.remove(self)
        for name in self._loaded:
            sys.modules.pop(name, None)


@lru_cache
def _compile(source: Source) -> CodeType:
    return compile(source.text, source.path, "exec", dont_inherit=True)
