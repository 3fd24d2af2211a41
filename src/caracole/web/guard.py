"""What every request must pass, and the headers that every reply gets."""

import asyncio
import re
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from caracole.messages import Message
from caracole.render.languages import LANGUAGES
from caracole.web.limits import BODY_SECONDS, MOST_BODY_BYTES
from caracole.web.replies import Refusal, Reply

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# A worksheet carries its own styles and is shown in a frame. It may run no script.
_DOCUMENT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[^\s:/@\[\]]+))(?::[0-9]{1,5})?")


class Guard:
    """Refuses a request for another host, and a body that is too large, too slow or not JSON."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=event).setdefault(name, value)
            await send(event)

        async def replay() -> Event:
            return unread.pop() if unread else await receive()

        request = Request(scope, receive)
        try:
            self._check_headers(request)
            unread = [{"type": "http.request", "body": await _bounded_body(request)}]
        except Refusal as refusal:
            await response_for(refusal.reply(language_of(request)))(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, replay, send_with_headers)

    def _check_headers(self, request: Request) -> None:
        if not is_our_name(request.headers.get("host", ""), self._host):
            message = Message("This server does not answer to that name.\nUse the address that caracole serve printed.")
            raise Refusal("invalid_input", message)
        # Another site's page can post a form here, but a browser won't let it post JSON.
        content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if request.method == "POST" and content_type != "application/json":
            message = Message("The request must be a JSON object.\nSend it with Content-Type: application/json.")
            raise Refusal("invalid_input", message, status=415)


def is_our_name(header: str, host: str) -> bool:
    """Tell whether a Host header may reach a server that was started with this --host.

    A stranger can point a name at this machine, and so let a foreign page use it. An IP address can't be so misused.

    >>> [is_our_name(header, "0.0.0.0") for header in ("192.168.1.20:8000", "localhost", "example.org")]
    [True, True, False]
    """
    match = _HOST.fullmatch(header.lower())
    if not match:
        return False
    name = match["ipv6"] or match["name"]
    if name == host.lower() or _is_loopback(name):
        return True
    try:
        ip_address(name)
    except ValueError:
        return False
    return not _is_loopback(host)


def language_of(request: Request) -> str:
    """Return the language in the address, or else the first of the browser's that Caracole speaks."""
    preferred = request.headers.get("accept-language", "").split(",")
    codes = (code.strip()[:2].lower() for code in (request.query_params.get("lang", ""), *preferred))
    return next((code for code in codes if code in LANGUAGES), "en")


def response_for(reply: Reply) -> Response:
    response = Response(reply.body, reply.status, media_type=reply.media_type)
    if reply.media_type == "text/html":
        response.headers["Content-Security-Policy"] = _DOCUMENT_POLICY
    if reply.status == 503:
        response.headers["Retry-After"] = "5"
    return response


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


async def _bounded_body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BODY_BYTES:
                    message = Message("The request is larger than the limit of {most:bytes}.", most=MOST_BODY_BYTES)
                    raise Refusal("limit_exceeded", message, status=413)
    except TimeoutError:
        raise Refusal("limit_exceeded", Message("The request took too long to arrive."), status=408) from None
    return body
