"""Limits on how often something may be tried. Each server process counts for itself."""

from dataclasses import dataclass
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from tournaments.views.plumbing.errors import problem


@dataclass(frozen=True)
class Throttle:
    name: str
    tries: int
    seconds: int

    def _key(self, request: HttpRequest, subject: str) -> str:
        who = f"{request.META.get('REMOTE_ADDR')} {subject.casefold()}"
        digest = sha256(who.encode(errors="replace")).hexdigest()
        return f"{self.name}:{digest}"

    def is_spent(self, request: HttpRequest, subject: str = "") -> bool:
        return bool(cache.get(self._key(request, subject), 0) >= self.tries)

    def count(self, request: HttpRequest, subject: str = "", cost: int = 1) -> None:
        key = self._key(request, subject)
        try:
            cache.incr(key, cost)
        except ValueError:
            # A refund for a period that has ended is no credit for the next.
            cache.set(key, max(cost, 0), self.seconds)

    def refusal(self, request: HttpRequest) -> HttpResponse:
        response = problem(request, 429, gettext("Too many tries. Wait a few minutes, then try again."))
        response["Retry-After"] = self.seconds
        return response


# A venue often shares one address, so the limit for one account is tighter than the one for the address.
LOGIN_PER_ACCOUNT = Throttle("login", tries=10, seconds=300)
LOGIN = Throttle("logins", tries=100, seconds=300)
SIGN_UP = Throttle("sign-up", tries=20, seconds=3600)
PASSWORD_RESET = Throttle("reset", tries=10, seconds=3600)
WRONG_TOKEN = Throttle("token", tries=30, seconds=300)
REGISTRATION = Throttle("registration", tries=200, seconds=3600)
QUICK_MILLISECONDS = Throttle("quick", tries=20_000, seconds=60)
