"""What the front reads from a request's headers, without going through Django."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from tournaments.engine.wording.messages import Refusal
from tournaments.live.protocol import SECURITY_HEADERS, Answer, Scope
from tournaments.presenters.text import say

# This also bounds what Django's own caches keep of a language cookie.
MAX_HEADER_BYTES = 32_000
_USUAL_CHARSET = re.compile(
    rb'charset="?(utf-?8|utf-16|(us-)?ascii|iso-8859-1|latin-?1|windows-1252)"?(?=\s*(;|$))'
)
_RETRY_SECONDS = b"5"
# The caches below count entries, so they take only short keys.
_LONGEST_HOST = 300
_LONGEST_REMEMBERED = 1000


def are_too_large(scope: Scope) -> bool:
    return sum(len(name) + len(value) for name, value in scope["headers"]) > MAX_HEADER_BYTES


def name_an_odd_charset(scope: Scope) -> bool:
    """Django would decode with any of Python's codecs, and Python remembers every name it was asked for."""
    return any(
        b"charset" in _USUAL_CHARSET.sub(b"", value.lower())
        for name, value in scope["headers"]
        if name == b"content-type"
    )


def is_our_host(headers: Mapping[bytes, bytes]) -> bool:
    host = headers.get(b"host", b"")
    return len(host) <= _LONGEST_HOST and _is_allowed(host)


@lru_cache(maxsize=64)
def _is_allowed(host: bytes) -> bool:
    domain, _ = split_domain_port(host.decode("latin-1"))
    return bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)


def language(headers: Mapping[bytes, bytes]) -> str:
    cookie = headers.get(b"cookie", b"")
    accepted = headers.get(b"accept-language", b"")
    if len(cookie) + len(accepted) > _LONGEST_REMEMBERED:
        return _language.__wrapped__(cookie, accepted)
    return _language(cookie, accepted)


@lru_cache(maxsize=1024)
def _language(cookie: bytes, accepted: bytes) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(cookie.decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)


def unavailable(scope: Scope, refusal: Refusal) -> Answer:
    """A 503 in the visitor's language, and for the API in its own shape."""
    with translation.override(language(dict(scope["headers"]))):
        text = say(refusal.message)
    content_type = b"text/plain; charset=utf-8"
    if scope["path"].startswith("/api/"):
        content_type = b"application/json"
        text = json.dumps({"detail": text})
    headers = [(b"content-type", content_type), (b"retry-after", _RETRY_SECONDS), *SECURITY_HEADERS]
    return Answer(status=503, headers=headers, body=text.encode())
