"""What an organiser reads: the history, and what others have sent in."""

from django.db import models
from django.utils import timezone

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.models.tournament import Tournament


class Change(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, "history")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=200)
    lines = models.JSONField()  # packed Messages, so that each reader gets their own language
    before = models.TextField(blank=True)  # the whole document, when the change took something away
    only_teams = models.BooleanField(default=False)  # and that was no more than a team
    revision = models.BigIntegerField(default=0)  # of the tournament, after the change
    topics = models.JSONField(default=list)  # what it was about, so that a page left open can be told

    class Meta:
        indexes = [models.Index(name="changes_by_revision", fields=["tournament", "revision"])]

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M} {self.actor}"


class Registration(models.Model):
    """An entry that waits for the organiser's approval."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "registrations")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    club = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    rating = models.PositiveIntegerField(null=True, blank=True)
    members = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Report(models.Model):
    """One side's word on how its fight in the running round ended. Teams are given by Team.number."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "reports")
    team = models.PositiveIntegerField()
    a = models.PositiveIntegerField()
    b = models.PositiveIntegerField()
    fight_result = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_report_per_side", fields=["tournament", "team", "a", "b"])
        ]

    def __str__(self) -> str:
        return f"{self.team}: {self.fight_result}"
