"""A request's receipt is written together with its first change, so neither exists without the other."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from tournaments.models import Receipt

KEPT_FOR = timedelta(days=2)
_LONGEST_WAIT = timedelta(seconds=15)
_POLL_SECONDS = 0.02


class AlreadyCarriedOut(BaseException):
    """The request's twin was quicker. Not an Exception, so that nothing on the way out takes it for a fault."""


class ReceiptWriter:
    """An execute wrapper. A request that only looks, or is refused, writes nothing and gets no receipt."""

    def __init__(self, key: str, sender: str) -> None:
        self._key = key
        self._sender = sender
        self._written_at: datetime | None = None

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._written_at is None and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self._written_at = timezone.now()
            try:
                with transaction.atomic():
                    Receipt.objects.create(key=self._key, sender=self._sender, created_at=self._written_at)
            except IntegrityError:
                raise AlreadyCarriedOut from None
        return execute(sql, *arguments)

    def keep(self, answer: dict[str, Any]) -> bool:
        """False if nothing was written, or the receipt was rolled back along with the change."""
        if self._written_at is None:
            return False
        expired = Q(created_at__lt=timezone.now() - KEPT_FOR)
        # Once a page has done something else, sending its earlier request again is meant.
        superseded = Q(sender=self._sender, created_at__lt=self._written_at)
        with transaction.atomic():
            own = Receipt.objects.filter(key=self._key, created_at=self._written_at)
            if not own.update(answer=answer):
                return False
            Receipt.objects.filter(expired | superseded).delete()
        return True


def finished_receipt(key: str) -> Receipt | None:
    """Waits while the first request is still at work. Its answer stays None if the server died meanwhile."""
    while True:
        receipt = Receipt.objects.filter(key=key).first()
        if receipt is None or receipt.answer is not None:
            return receipt
        if timezone.now() - receipt.created_at > _LONGEST_WAIT:
            return receipt
        time.sleep(_POLL_SECONDS)
