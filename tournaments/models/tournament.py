from django.conf import settings
from django.db import models
from django.db.models import CheckConstraint, F, Q, UniqueConstraint
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.stages import STAGES


class Tournament(models.Model):
    class Visibility(models.TextChoices):
        UNLISTED = "unlisted", _("Unlisted: anyone with the link")
        LISTED = "listed", _("Listed: shown on the front page")
        PRIVATE = "private", _("Private: organisers only")

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        "tournaments",
        null=True,
        blank=True,
        verbose_name=_("owner"),
    )
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, "shared_tournaments", blank=True, verbose_name=_("co-organisers")
    )
    visibility = models.CharField(
        _("visibility"), max_length=10, choices=Visibility, default=Visibility.UNLISTED
    )
    # Raised by every change and never used twice, so whatever is cached under it stays true.
    revision = models.BigIntegerField(default=0)
    # The tournament document without its teams and rounds, which have tables of their own.
    document_header = models.JSONField()
    registration_cap = models.PositiveIntegerField(null=True, blank=True)
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_paused_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [
            CheckConstraint(
                name="known_visibility", condition=Q(visibility__in=["unlisted", "listed", "private"])
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public:standings", args=[self.slug])

    @property
    def manage_url(self) -> str:
        return reverse("manage:home", args=[self.slug])


class Team(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, "teams", db_index=False, verbose_name=_("tournament")
    )
    number = models.PositiveIntegerField(_("id"))
    seed = models.PositiveIntegerField(_("seed"))
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    club = models.CharField(_("club"), max_length=MAX_NAME_LENGTH, blank=True)
    rating = models.PositiveIntegerField(_("rating"), null=True, blank=True)
    members = models.JSONField(_("members"), default=list, blank=True)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    checked_in = models.BooleanField(_("checked in"), default=False)
    table = models.PositiveIntegerField(null=True, blank=True)
    absences = models.JSONField(default=list, blank=True)
    title = models.CharField(max_length=20, blank=True)
    fide_id = models.CharField(max_length=20, blank=True)
    federation = models.CharField(max_length=20, blank=True)
    sex = models.CharField(max_length=20, blank=True)
    born = models.CharField(max_length=20, blank=True)
    member_ids = models.JSONField(default=list, blank=True)
    retired_member_id = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("team")
        verbose_name_plural = _("teams")
        constraints = [
            UniqueConstraint(name="one_team_per_number", fields=["tournament", "number"]),
            UniqueConstraint(name="one_team_per_name_and_club", fields=["tournament", "name", "club"]),
            CheckConstraint(name="team_has_a_name", condition=~Q(name="")),
        ]

    def __str__(self) -> str:
        return self.name


def stage_choices() -> list[tuple[str, str]]:
    """A function, so that a new stage needs no migration."""
    return [(key, gettext(stage.label)) for key, stage in STAGES.items()]


class Round(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Running")
        CLOSED = "closed", _("Closed")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, "rounds", db_index=False, verbose_name=_("tournament")
    )
    stage = models.CharField(_("stage"), max_length=20, choices=stage_choices)
    number = models.PositiveSmallIntegerField(_("number"))
    state = models.CharField(_("state"), max_length=10, choices=State)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [
            UniqueConstraint(name="one_round_per_number", fields=["tournament", "stage", "number"]),
            UniqueConstraint(name="one_round_at_a_time", fields=["tournament"], condition=~Q(state="closed")),
            CheckConstraint(
                name="known_round",
                condition=Q(
                    number__gte=1,
                    state__in=["draft", "open", "closed"],
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_stage_display()} {self.number}"


class Fight(models.Model):
    class Result(models.TextChoices):
        A = "a", _("First side won")
        B = "b", _("Second side won")
        DRAW = "draw", _("Draw")
        NEITHER = "neither", _("Double forfeit")

    round = models.ForeignKey(Round, models.CASCADE, "fights", db_index=False, verbose_name=_("round"))
    table = models.PositiveIntegerField(_("table"))
    a = models.ForeignKey(Team, models.RESTRICT, "+", verbose_name=_("first side"))
    b = models.ForeignKey(Team, models.RESTRICT, "+", verbose_name=_("second side"))
    result = models.CharField(_("result"), max_length=10, choices=Result, blank=True)
    forfeit = models.BooleanField(_("forfeit"), default=False)
    score_a = models.DecimalField(
        _("first side’s score"), max_digits=7, decimal_places=2, null=True, blank=True
    )
    score_b = models.DecimalField(
        _("second side’s score"), max_digits=7, decimal_places=2, null=True, blank=True
    )
    drawn_games = models.PositiveSmallIntegerField(_("drawn games"), default=0)
    unrated = models.BooleanField(default=False)
    bouts = models.JSONField(null=True, blank=True)
    reason = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name = _("fight")
        verbose_name_plural = _("fights")
        constraints = [
            UniqueConstraint(name="one_fight_per_table", fields=["round", "table"]),
            CheckConstraint(name="nobody_fights_themselves", condition=~Q(a=F("b"))),
            CheckConstraint(
                name="known_result",
                condition=Q(result__in=["", "draw"], forfeit=False)
                | Q(result__in=["a", "b"])
                | Q(result="neither", forfeit=True),
            ),
            CheckConstraint(
                name="score_is_whole_and_fought",
                condition=Q(score_a__isnull=True, score_b__isnull=True)
                | Q(
                    score_a__isnull=False, score_b__isnull=False, forfeit=False, result__in=["a", "b", "draw"]
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.a} – {self.b}"


class RoundSlot(models.Model):
    """A team's one place in a round: a side of a fight, or a bye. Play-offs have none, as all meet all."""

    round = models.ForeignKey(Round, models.CASCADE, "slots", db_index=False)
    team = models.ForeignKey(Team, models.RESTRICT, "+")
    fight = models.ForeignKey(Fight, models.CASCADE, "slots", null=True)
    bye = models.CharField(max_length=10, blank=True)
    group = models.CharField(max_length=3, blank=True)
    late = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(name="byes_of_round", fields=["round"], condition=Q(fight__isnull=True))]
        constraints = [
            UniqueConstraint(name="one_place_per_round", fields=["round", "team"]),
            CheckConstraint(
                name="fight_or_bye",
                condition=Q(fight__isnull=False, bye="")
                | Q(fight__isnull=True, bye__in=["pairing", "full", "half", "zero"]),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.team}: {self.bye or self.fight}"
