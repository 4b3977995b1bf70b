"""Keep code that the learner did not write from changing anything outside one folder.

An edit can flip any condition, and so reach a line that deletes a file. Python raises an audit
event before each such action, on every system, and the hook here refuses it. This stops accidents;
it would not stop code that sets out to escape.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC

# The events that change files, with how many of their first arguments are paths.
_CHANGES = {
    "os.chflags": 1,
    "os.chmod": 1,
    "os.chown": 1,
    "os.link": 2,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.removexattr": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.setxattr": 1,
    "os.symlink": 2,
    "os.truncate": 1,
    "os.utime": 1,
    "shutil.copyfile": 2,
    "shutil.rmtree": 1,
}
# These are refused whatever their arguments. A fork is allowed, because it inherits the hook.
_ACTIONS = {
    "start a program": (
        "os.exec",
        "os.posix_spawn",
        "os.spawn",
        "os.startfile",
        "os.system",
        "subprocess.",
        "webbrowser.",
    ),
    "use the network": ("socket.bind", "socket.connect", "socket.getaddr", "socket.send"),
    "call the system directly": ("ctypes.dl", "syslog.", "_winapi.Co", "_winapi.Create", "winreg."),
}
# Compiled code raises no events, so only libraries that open their files through Python may load.
_TRUSTED_LIBRARIES = {*sys.stdlib_module_names, "hypothesis", "msgspec", "numpy", "regex"}
_UNAUDITED_MODULES = ["_dbm", "_gdbm", "_tkinter"]
_UNAUDITED_FUNCTIONS = {
    "os": ["mkfifo", "mknod"],
    "_posixsubprocess": ["fork_exec"],
    "_posixshmem": ["shm_open", "shm_unlink"],
}

_writable: list[Path] = []  # It is empty while nothing is confined.


class Refused(BaseException):
    """This is not an Exception, so that no `except Exception` hides it."""


@contextmanager
def confined(folder: Path) -> Iterator[None]:
    """Within this block, `folder` is the current folder, and the only one that can be changed."""
    with ExitStack() as undo:
        confine(folder, undo)
        yield


def confine(folder: Path, undo: ExitStack) -> None:
    """Confine this process until `undo` is closed."""

    def set_for_now(owner: object, name: str, value: object) -> None:
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    _add_hook()
    hypothesis_cache = Path(os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY", ".hypothesis"))
    undo.callback(_writable.__setitem__, slice(None), list(_writable))
    _writable[:] = [folder.resolve(), hypothesis_cache.resolve()]
    undo.callback(os.chdir, Path.cwd())
    os.chdir(folder)
    set_for_now(tempfile, "tempdir", str(folder))
    set_for_now(sys, "dont_write_bytecode", True)
    for module, names in _UNAUDITED_FUNCTIONS.items() if os.name == "posix" else ():
        for name in names:
            set_for_now(import_module(module), name, _refuse_system_call)


@cache
def _add_hook() -> None:
    import_module("ctypes")  # NumPy imports it, and that import makes calls which are refused.
    sys.addaudithook(_audit)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if not _writable:
        return
    if event == "open":
        _check_open(args[0], args[2])
    elif event == "os.mkdir" and Path(os.fsdecode(args[0])).is_dir():
        return  # It changes nothing.
    elif event in _CHANGES:
        paths = args[: _CHANGES[event]]
        for path in paths[1:] if event == "shutil.copyfile" else paths:
            _check_path(path)
    elif event == "sqlite3.connect" and args[0] != ":memory:":
        _refuse("open a database")
    elif event == "import" and args[1] and not _is_trusted(args[0]):
        _refuse(f"load the compiled library {args[0]}")
    elif event in ("os.kill", "os.killpg") and not _is_own_process(args[0]):
        _refuse("signal another program")
    elif action := _forbidden_action(event):
        _refuse(action)


@cache
def _forbidden_action(event: str) -> str | None:
    return next((action for action, events in _ACTIONS.items() if event.startswith(events)), None)


def _check_open(path: Any, flags: int) -> None:
    if isinstance(path, int) or os.fsdecode(path) == os.devnull:
        return
    # An open folder would let a later call name a file relative to it, which no event shows.
    if flags & _WRITE_FLAGS or Path(os.fsdecode(path)).is_dir():
        _check_path(path)


def _check_path(path: Any) -> None:
    if isinstance(path, int):
        _refuse("change a file by its descriptor")
    file = Path(os.fsdecode(path)).absolute()
    # If the file is a link, then both the link and its target must be inside.
    for place in (file.resolve(), file.parent.resolve() / file.name):
        if not any(place.is_relative_to(folder) for folder in _writable):
            _refuse(f"change {file}")


def _is_trusted(module: str) -> bool:
    return module.partition(".")[0] in _TRUSTED_LIBRARIES and module not in _UNAUDITED_MODULES


def _is_own_process(pid: int) -> bool:
    return sys.platform != "win32" and pid > 0 and os.getpgid(pid) == os.getpid()


def _refuse_system_call(*_: object, **__: object) -> NoReturn:
    _refuse("call the system directly")


def _refuse(action: str) -> NoReturn:
    raise Refused(f"it tries to {action}, which is not allowed while our code is mixed with yours")
