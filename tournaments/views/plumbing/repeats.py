"""Sent twice, done once: a request that comes again gets the first one's answer, and changes nothing.

Django masks the CSRF token afresh for each page, so the same token with the same input is the same
submission. A script or a program names its request itself, by `Idempotency-Key` or by the field `once`.
"""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from tournaments.models import Receipt
from tournaments.services.receipts import AlreadyCarriedOut, ReceiptWriter, finished_receipt
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.middleware import View

_TOKEN = "csrfmiddlewaretoken"
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_LARGEST_ANSWER = 2_000_000


def answer_repeats(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("POST", "PUT"):
            return get_response(request)
        content = _content_digest(request)
        name = _name_of(request)
        if not name:
            return get_response(request)

        sender = _digest(name, request.headers.get("Authorization", ""))
        key = _digest(sender, request.method, request.get_full_path(), content)
        receipt = finished_receipt(key)
        if receipt:
            return _first_answer(request, receipt)
        return _carry_out_once(get_response, request, key, sender)

    return middleware


def _carry_out_once(get_response: View, request: HttpRequest, key: str, sender: str) -> HttpResponse:
    """The request's twin may be running at the same time."""
    writer = ReceiptWriter(key, sender)
    try:
        with connection.execute_wrapper(writer):
            response = get_response(request)
    except AlreadyCarriedOut:
        return _first_answer(request, finished_receipt(key))

    # The change is safe by now, so a database that has just failed must not spoil the good news.
    with suppress(DatabaseError):
        if writer.keep(_packed(response)) or response.status_code >= 500:
            return response
        # This request may have been refused only because its twin got there first.
        receipt = finished_receipt(key)
        if receipt:
            return _first_answer(request, receipt)
    return response


def _name_of(request: HttpRequest) -> str | None:
    given = request.headers.get("Idempotency-Key") or request.POST.get("once")
    # The quick page works without the database, and names the one request that stores something.
    if given or request.path.startswith("/quick/"):
        return given
    return request.POST.get(_TOKEN)


def _digest(*facts: str) -> str:
    return salted_hmac("receipt", json.dumps(facts), algorithm="sha256").hexdigest()


def _content_digest(request: HttpRequest) -> str:
    is_form = request.method == "POST" and request.content_type in _FORM_TYPES
    if not is_form or request.path.startswith("/api/"):
        return sha256(request.body).hexdigest()
    fields = [(name, values) for name, values in request.POST.lists() if name != _TOKEN]
    digest = sha256(json.dumps(sorted(fields)).encode())
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            digest.update(file.read())
            file.seek(0)
    return digest.hexdigest()


def _packed(response: HttpResponse) -> dict[str, Any]:
    """Empty for an answer that is not worth giving again."""
    if response.streaming or response.status_code >= 500 or len(response.content) > _LARGEST_ANSWER:
        return {}
    return {
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "text": response.text,
    }


def _first_answer(request: HttpRequest, receipt: Receipt | None) -> HttpResponse:
    answer = receipt.answer if receipt else None
    if not answer:
        text = gettext("This had already arrived, and was not done again. Check that it is as you meant it.")
        return problem(request, 202, text)
    response = HttpResponse(answer["text"], status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
