"""The entries that wait for an organiser's approval."""

from tournaments.models import Registration, Tournament


def first_registrations(tournament: Tournament, count: int) -> list[Registration]:
    return list(tournament.registrations.all()[:count])


def find_registration(tournament: Tournament, registration: int) -> Registration | None:
    return tournament.registrations.filter(pk=registration).first()
