"""Let only the pad's owner in. The pad runs code, so this wraps every request and every socket.

The printed link holds a token, which is traded for a cookie. The cookie keeps other users of the
machine out. Checking `Host` keeps out a site whose name is made to point at this machine, and
checking `Origin` keeps out other pages in the owner's browser, even those from another local port.

A browser sends a cookie to every port of a host, but only for addresses below the cookie's path.
So the whole pad lies below a random path, its root, which no other server knows.
"""

import secrets
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 8_000_000  # bytes; the largest file that is graded fits, even when escaped

_HEADERS = {
    # The editor writes its own style sheets, so inline styles are allowed. Inline scripts are not.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_REFUSAL = "This pad is private. Open the link that it printed in your terminal when it started."
_FROM_OWNER = "none", "same-origin"  # Sec-Fetch-Site for the address bar, and for the pad's pages


def new_root() -> str:
    return f"/{secrets.token_hex(16)}"


class RequestGuard:
    def __init__(self, application: ASGIApp, port: int, root: str) -> None:
        self._application, self._port, self._root = application, port, root
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"{HOST}{suffix}", f"localhost{suffix}"}
        self._cookie = f"bpekata-{root[1:]}"  # No other port can set a cookie of this name.
        self._token = secrets.token_urlsafe(32)
        self._single_use: str | None = None

    def url(self) -> str:
        return f"http://{HOST}:{self._port}/?token={self._token}"

    def single_use_url(self) -> str:
        self._single_use = secrets.token_urlsafe(32)
        return f"http://{HOST}:{self._port}/?token={self._single_use}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "websocket":  # The pad has none. Closing one now answers with 403.
            await send({"type": "websocket.close"})
        else:
            responder = self._own_response(HTTPConnection(scope)) or self._application
            await responder({**scope, "root_path": self._root}, receive, send_with_headers)

    def _own_response(self, request: HTTPConnection) -> Response | None:
        """Return a refusal or a login, or None if the request may go on."""
        headers, refusal = request.headers, PlainTextResponse(_REFUSAL, 403)
        only_reads = request.scope["method"] in ("GET", "HEAD")
        if (host := headers.get("host")) not in self._hosts:
            return refusal
        # A browser may leave the origin out when it only reads.
        origin = f"http://{host}"
        if headers.get("origin", origin if only_reads else None) != origin:
            return refusal
        if only_reads and self._redeem(request.query_params.get("token")):
            return self._log_in(request)
        if not _matches(request.cookies.get(self._cookie), self._token):
            return refusal
        if not _matches(request.scope["path"][: len(self._root)], self._root):
            return refusal
        if headers.get("sec-fetch-site", "none") not in _FROM_OWNER:
            return refusal
        if (
            "transfer-encoding" in headers
            or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES
        ):
            limit = (
                f"A request must state its length, and have at most {MAX_REQUEST_BYTES:,} bytes."
            )
            return PlainTextResponse(limit, 413)
        return None

    def _redeem(self, token: str | None) -> bool:
        if _matches(token, self._single_use):
            self._single_use = None
            return True
        return _matches(token, self._token)

    def _log_in(self, request: HTTPConnection) -> Response:
        """Set the cookie, and go to the same page below the root, without the token."""
        path = request.scope["path"].removeprefix(self._root)
        page = f"{self._root}/{quote(path.lstrip('/'))}"
        response: Response
        if request.headers.get("sec-fetch-site", "none") in _FROM_OWNER:
            response = RedirectResponse(page, 303)
        else:
            # The link was clicked on a web page. A redirect would count as coming from that page,
            # and be refused. A refresh comes from the pad itself.
            response = PlainTextResponse("Opening the pad…", headers={"Refresh": f"0; url={page}"})
        response.set_cookie(
            self._cookie, self._token, path=self._root, httponly=True, samesite="strict"
        )
        return response


def _matches(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and secrets.compare_digest(given.encode(), secret.encode()))
