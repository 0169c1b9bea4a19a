"""A whole request answered in a worker process, which reads the database for itself."""

import io
import sys
from collections.abc import Callable
from contextlib import closing
from functools import cache
from http import HTTPStatus
from typing import Any, NamedTuple

from django.core.handlers.wsgi import WSGIHandler

from tournaments.engine.wording.messages import Refusal
from tournaments.live.headers import unavailable
from tournaments.services.workers import run_apart

DEADLINE_SECONDS = 60


class _Response(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes


def site_apart(environ: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
    """The site as a WSGI application that only waits."""
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    try:
        response = run_apart(_answer, texts, environ["wsgi.input"].read(), seconds=DEADLINE_SECONDS)
    except Refusal as refusal:
        status, headers, body = unavailable(environ["asgi.scope"], refusal)
        decoded = [(name.decode(), value.decode()) for name, value in headers]
        response = _Response(f"{status} {HTTPStatus(status).phrase}", decoded, body)
    start_response(response.status, response.headers)
    return [response.body]


@cache
def _site() -> Any:
    return WSGIHandler()


def _answer(texts: dict[str, str], body: bytes) -> _Response:
    environ = {**texts, "wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    start: list[Any] = []
    with closing(_site()(environ, lambda *status_and_headers: start.extend(status_and_headers))) as chunks:
        status, headers = start
        return _Response(status, headers, b"".join(chunks))
