from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from tournaments.selectors.access import user_with_token
from tournaments.views.plumbing.throttle import WRONG_TOKEN


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        # The token first: a venue shares one address, and anyone there can use up its tries.
        user = user_with_token(token)
        if user:
            return user
        if WRONG_TOKEN.is_spent(request):
            raise HttpError(429, "Too many wrong tokens. Wait a few minutes.")
        WRONG_TOKEN.count(request)
        raise HttpError(401, "This token is unknown or revoked.")


def anyone(request: HttpRequest) -> AnonymousUser:
    return AnonymousUser()
