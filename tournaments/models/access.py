import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.models.tournament import Tournament


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Link(models.Model):
    """A secret address that lets its holder do one thing. It is kept readable, to be printed again."""

    class Kind(models.TextChoices):
        INVITATION = "invitation", _("Co-organiser invitation")
        SCORER = "scorer", _("Scorer link")
        COMPETITOR = "competitor", _("Personal link")
        REGISTRATION = "registration", _("Registration link")

    tournament = models.ForeignKey(Tournament, models.CASCADE, "links")
    kind = models.CharField(max_length=20, choices=Kind)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    area = models.PositiveSmallIntegerField(null=True, blank=True)  # a scorer's; None for all
    team = models.PositiveIntegerField(null=True, blank=True)  # a competitor's, by Team.number
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.label}".strip()

    def get_absolute_url(self) -> str:
        return reverse("link", args=[self.token])


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "api_tokens")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
