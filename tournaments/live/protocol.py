"""The few ASGI shapes that this layer needs."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

SECURITY_HEADERS: Headers = [
    (b"x-content-type-options", b"nosniff"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
    (b"referrer-policy", b"strict-origin"),
    (b"cache-control", b"no-store"),
]


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class TooLarge(Exception):
    pass


async def whole_body(scope: Scope, receive: Receive, limit: int) -> bytes | None:
    """None if the visitor hangs up first. Raises TooLarge."""
    announced = int(dict(scope["headers"]).get(b"content-length", 0))
    body = bytearray()
    received = 0
    has_more = True
    # Somewhat too much is read and dropped: a sender that is cut off never sees the refusal.
    while has_more and max(received, announced) <= 10 * limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        chunk = message.get("body", b"")
        has_more = message.get("more_body", False)
        received += len(chunk)
        if max(received, announced) <= limit:
            body += chunk
    if max(received, announced) > limit:
        raise TooLarge
    return bytes(body)


async def respond(send: Send, status: int, headers: Headers, body: bytes = b"") -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def refuse(send: Send, status: int, text: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), *SECURITY_HEADERS]
    await respond(send, status, headers, text.encode())


def replay(body: bytes, then: Receive | None = None) -> Receive:
    """The whole body in one message. After it comes what `then` receives, or nothing ever."""
    unread = [{"type": "http.request", "body": body}]

    async def receive() -> MutableMapping[str, Any]:
        if unread:
            return unread.pop()
        if then:
            return await then()
        return await asyncio.Future()

    return receive


async def collect(site: App, scope: Scope, receive: Receive) -> Answer:
    start: dict[str, Any] = {}
    chunks: list[bytes] = []

    async def keep(message: MutableMapping[str, Any]) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
        chunks.append(message.get("body", b""))

    await site(scope, receive, keep)
    return Answer(status=start["status"], headers=start["headers"], body=b"".join(chunks))


async def hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def unless_gone(receive: Receive, work: asyncio.Task[T]) -> T | None:
    """The work's result, or None if the visitor hangs up first. It is then left running."""
    leaving = asyncio.create_task(hang_up(receive))
    try:
        await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
    return work.result() if work.done() else None
