"""The first administrator."""

from django.contrib.auth.models import User
from django.core import signing

_SIGNER_SALT = "first administrator"
_VALID_SECONDS = 24 * 3600


def needs_administrator() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    return signing.TimestampSigner(salt=_SIGNER_SALT).sign("go")


def opens_setup(token: str) -> bool:
    """The link is spent as soon as an administrator exists."""
    try:
        signing.TimestampSigner(salt=_SIGNER_SALT).unsign(token, max_age=_VALID_SECONDS)
    except signing.BadSignature:
        return False
    return needs_administrator()
