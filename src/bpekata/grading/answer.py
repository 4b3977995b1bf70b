"""Import a learner's file as a kata, with the reference standing in for what has not passed."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType

from bpekata.course.catalogue import Kata, katas
from bpekata.grading.sources import helper_file, read_source

PACKAGE = "kata"


@dataclass(frozen=True)
class Answer:
    """A file to be taken as a kata. `own` are the earlier katas to import from beside it."""

    kata: Kata
    path: Path
    own: frozenset[int] = frozenset()

    def load(self) -> ModuleType:
        """Run the file afresh, and return its module."""
        for finder in [each for each in sys.meta_path if isinstance(each, _Importer)]:
            finder.retire()
        # Last in line, so that a learner's random.py never hides the standard library's.
        sys.meta_path.append(_Importer(self))
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = []
        return import_module(f"{PACKAGE}.{self.kata.stem}")


class _Importer(MetaPathFinder, Loader):
    """Finds katas and helper modules, by `kata.name` or by their bare name."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._ladder = {kata.stem: kata for kata in katas()}
        self._loaded: list[str] = []

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        name = fullname.removeprefix(f"{PACKAGE}.")
        found = name in self._ladder or helper_file(self._answer.path.parent, name)
        return ModuleSpec(fullname, self) if found else None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        package, _, name = module.__name__.rpartition(".")
        kata = self._ladder.get(name)
        if not package:
            sys.modules[name] = import_module(f"{PACKAGE}.{name}")
        elif kata == self._answer.kata:
            _run(self._answer.path, module)
        elif kata and kata.number not in self._answer.own:
            sys.modules[module.__name__] = kata.reference()
        else:
            _run(self._answer.path.with_name(f"{name}.py"), module)

    def retire(self) -> None:
        sys.meta_path.remove(self)
        for name in self._loaded:
            sys.modules.pop(name, None)


def _run(path: Path, module: ModuleType) -> None:
    module.__file__ = str(path)
    exec(_compile(read_source(path), path), vars(module))


# Python's own bytecode cache goes by the second, and would miss the second of two quick saves.
@lru_cache
def _compile(source: str, path: Path) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
