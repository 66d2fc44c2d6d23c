"""The HTTP side: static files, the two addresses of a link, and the checks before them."""

import re
from http import HTTPStatus

import trio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from toprench.cli.web.server.admission import HttpCaller
from toprench.cli.web.server.links import Links, UnknownLink
from toprench.cli.web.server.messages import Malformed
from toprench.cli.web.server.sealing import BadSeal
from toprench.cli.web.server.static_files import static_file

MOST_BODY_BYTES = 64 * 1024
BODY_SECONDS = 5

# Another site can point a name of its own at this computer, but never a bare address.
_HOST = re.compile(r"(localhost|[0-9]{1,3}(\.[0-9]{1,3}){3}|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_LINK_REQUEST = re.compile(rb"POST /links/([0-9a-f]{32}) ")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_STATUSES = {
    UnknownLink: HTTPStatus.GONE,
    BadSeal: HTTPStatus.FORBIDDEN,
    Malformed: HTTPStatus.BAD_REQUEST,
    ClientDisconnect: HTTPStatus.BAD_REQUEST,
    trio.TooSlowError: HTTPStatus.REQUEST_TIMEOUT,
}


class App:
    """The ASGI application. The state of each scope has the `trust` of its connection."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._starlette = Starlette(
            routes=[
                Route("/links", self._greet, methods=["POST"]),
                Route("/links/{name}", self._answer, methods=["POST"]),
                Route("/{path:path}", _serve_file),
            ],
            exception_handlers=dict.fromkeys((HTTPException, *_STATUSES), _refuse),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif _is_from_our_page(Request(scope)):
            await self._starlette(scope, receive, send)
        else:
            await _refusal(HTTPStatus.FORBIDDEN)(scope, receive, send)

    async def _greet(self, request: Request) -> Response:
        return _binary(self._links.greet(await _body(request), _caller(request).address))

    async def _answer(self, request: Request) -> Response:
        name, body = request.path_params["name"], await _body(request)
        return _binary(await self._links.answer(name, body, _caller(request), request.state.trust))


def link_named_in(first_bytes: bytes) -> str:
    """The link that a request claims to be for, or ""."""
    line = _LINK_REQUEST.match(first_bytes)
    return line[1].decode() if line else ""


def _is_from_our_page(request: Request) -> bool:
    host = request.headers.get("host", "")
    origin = request.headers.get("origin")
    if origin is None and request.method in ("GET", "HEAD"):
        origin = f"http://{host}"
    return bool(_HOST.fullmatch(host)) and origin == f"http://{host}"


def _caller(request: Request) -> HttpCaller:
    address, port = request.scope["client"]
    return HttpCaller(address, port, request.scope["server"][1])


async def _body(request: Request) -> bytes:
    """A browser always gives the length, and h11 holds the body to it."""
    length = request.headers.get("content-length")
    if length is None or "transfer-encoding" in request.headers:
        raise HTTPException(HTTPStatus.LENGTH_REQUIRED)
    if int(length) > MOST_BODY_BYTES:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    with trio.fail_after(BODY_SECONDS):
        return await request.body()


async def _serve_file(request: Request) -> Response:
    file = static_file(request.scope["path"])
    if file is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    headers = _HEADERS | {"Cache-Control": "no-cache", "ETag": file.etag, "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == file.etag:
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, headers=headers, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)


def _binary(body: bytes) -> Response:
    headers = _HEADERS | {"Cache-Control": "no-store"}
    return Response(body, headers=headers, media_type="application/octet-stream")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _refusal(error.status_code)
    return _refusal(_STATUSES[type(error)])


def _refusal(status: int) -> Response:
    headers = _HEADERS | {"Connection": "close"}
    return Response(HTTPStatus(status).phrase, status, headers, media_type="text/plain")
