"""Those who come by a secret link, and those who have registered through one."""

from tournaments.models import Link, Tournament


def link_with_token(token: str) -> Link | None:
    return Link.objects.select_related("tournament").filter(token=token).first()


def registration_count(tournament: Tournament) -> int:
    return tournament.registrations.count()


def first_registered_names(tournament: Tournament, count: int) -> list[str]:
    return list(tournament.registrations.values_list("name", flat=True)[:count])
