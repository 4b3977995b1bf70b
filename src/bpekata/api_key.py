"""Keep the key to a language model out of the environment, where a learner's code could read it."""

import os
import sys

_NAME = "OPENAI_API_KEY"
_key = ""


def hide() -> None:
    """Move the key into this module. No process that is started afterwards inherits it."""
    global _key
    if os.environ.get(_NAME) and sys.platform == "linux":
        import ctypes

        # /proc shows the environment that a process started with, unless that is overwritten.
        getenv = ctypes.CDLL(None).getenv
        getenv.restype = ctypes.c_void_p
        if address := getenv(_NAME.encode()):
            ctypes.memset(address, 0, len(ctypes.string_at(address)))
    _key = os.environ.pop(_NAME, _key).strip()


def get() -> str:
    hide()
    return _key
