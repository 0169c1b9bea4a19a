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
from tournaments.live.protocol import Answer
from tournaments.services.workers import run_apart

DEADLINE_SECONDS = 60


class _Response(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes


def site_apart(environ: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
    """The site as a WSGI application that only waits."""
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    body = environ["wsgi.input"].read()
    try:
        response = run_apart(_answer, texts, body, seconds=DEADLINE_SECONDS)
    except Refusal as refusal:
        response = _for_wsgi(unavailable(environ["asgi.scope"], refusal))
    start_response(response.status, response.headers)
    return [response.body]


def _for_wsgi(answer: Answer) -> _Response:
    return _Response(
        status=f"{answer.status} {HTTPStatus(answer.status).phrase}",
        headers=[(name.decode(), value.decode()) for name, value in answer.headers],
        body=answer.body,
    )


@cache
def _site() -> Any:
    return WSGIHandler()


def _answer(texts: dict[str, str], body: bytes) -> _Response:
    environ = {**texts, "wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
    start: dict[str, Any] = {}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start.update(status=status, headers=headers)

    with closing(_site()(environ, start_response)) as chunks:
        return _Response(status=start["status"], headers=start["headers"], body=b"".join(chunks))
