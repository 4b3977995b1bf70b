"""Ask a server of the chat completions protocol for JSON that fits a schema."""

import json
import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

import msgspec

from bpekata import api_key
from bpekata.errors import InputError

Result = TypeVar("Result")
Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
_DEFAULT_URL = "https://api.openai.com/v1"
_DEFAULT_TIMEOUT = "30"
_SHORTEST_SECRET = (
    8  # A shorter key, such as "none", is a placeholder for a server that needs none.
)
_TOO_SLOW = "it did not reply in time"
_BROKEN = "its reply was not in the form that I asked for"


class ModelError(Exception):
    """The model gave nothing usable. This never quotes the server, which may echo the key."""


@dataclass(frozen=True)
class ModelRequest(Generic[Result]):
    system: str
    facts: Mapping[str, object]  # the user's message, which is sent as JSON
    schema: Schema
    read: Callable[[str], Result]  # raises ValueError or LookupError if a reply breaks the schema

    @property
    def user(self) -> str:
        return json.dumps(self.facts, ensure_ascii=False).encode(errors="replace").decode()

    def result(self, reply: str) -> Result:
        try:
            return self.read(reply)
        except (ValueError, LookupError, RecursionError, msgspec.MsgspecError):
            raise ModelError(_BROKEN) from None


def object_of(**fields: Schema) -> Schema:
    """Return an object's schema in the form that strict servers demand: these fields, exactly."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def list_of(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": most}


@dataclass(frozen=True)
class LanguageModel:
    name: str
    url: str
    host: str  # the part of the URL that may be shown: it has no password
    timeout: float  # seconds for a whole reply

    def ask(self, request: ModelRequest[Result]) -> Result:
        """Return what the reply means, or raise ModelError."""
        # The client's timeout is for each read, so it would never stop a server that trickles.
        outcomes: SimpleQueue[str | ModelError] = SimpleQueue()
        threading.Thread(target=lambda: outcomes.put(self._send(request)), daemon=True).start()
        try:
            outcome = outcomes.get(timeout=self.timeout)
        except Empty:
            outcome = ModelError(_TOO_SLOW)
        if isinstance(outcome, ModelError):
            raise outcome
        return request.result(outcome)

    def _send(self, request: ModelRequest[Result]) -> str | ModelError:
        try:
            import openai
        except ImportError:
            return ModelError("the openai package cannot be imported")
        key = api_key.get()
        try:
            with openai.OpenAI(
                base_url=self.url,
                api_key=key or "none",
                timeout=self.timeout,
                max_retries=0,
                # A redirect could lead to a host that the candidate has not been told of.
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            ) as client:
                completion = client.chat.completions.create(
                    model=self.name,
                    messages=[
                        {"role": "system", "content": request.system},
                        {"role": "user", "content": request.user},
                    ],
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "reply", "strict": True, "schema": request.schema},
                    },
                )
            reply: str = (completion.choices[0].message.content or "").strip()
            return reply.replace(key, "…") if len(key) >= _SHORTEST_SECRET else reply
        except openai.APITimeoutError:
            return ModelError(_TOO_SLOW)
        except openai.APIConnectionError:
            return ModelError("its server could not be reached; check OPENAI_BASE_URL")
        except (openai.AuthenticationError, openai.PermissionDeniedError, UnicodeEncodeError):
            return ModelError("the key was refused; check OPENAI_API_KEY")
        except openai.APIStatusError as error:
            return ModelError(f"its server replied with HTTP status {error.status_code}")
        except Exception:  # The client does not check what a server sends, so anything may fail.
            return ModelError(_BROKEN)


def chosen_model() -> LanguageModel | None:
    """Return the model that the environment names, if any. Bad settings raise InputError."""
    if not (name := os.environ.get("BPEKATA_MODEL", "").strip()):
        return None
    if not find_spec("openai"):
        raise InputError(
            "BPEKATA_MODEL is set, but the openai package is not installed. Use `make mock`, or"
            " run `pip install '.[model]'` in your clone, or unset BPEKATA_MODEL"
        )
    url = os.environ.get("OPENAI_BASE_URL", "").strip() or _DEFAULT_URL
    return LanguageModel(name, url, _host(url), _timeout())


def _host(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.rpartition("@")[2]
    raise InputError("OPENAI_BASE_URL must be an address such as http://localhost:11434/v1")


def _timeout() -> float:
    with suppress(ValueError):
        seconds = float(os.environ.get("BPEKATA_MODEL_TIMEOUT") or _DEFAULT_TIMEOUT)
        if 0 < seconds <= 600:
            return seconds
    raise InputError("BPEKATA_MODEL_TIMEOUT must be a number of seconds, above 0 and at most 600")
