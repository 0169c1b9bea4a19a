"""Tournaments that were kept from the quick page."""

from django.contrib.auth.models import User

from tournaments.models import Tournament


def kept_tournament(owner: User, slug: str) -> Tournament | None:
    """None once it has been deleted or handed over."""
    return Tournament.objects.filter(owner=owner, slug=slug, deleted_at=None).first()
