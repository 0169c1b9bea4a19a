"""An installation with something in every table. Its passwords, links and tokens are made up."""

from dataclasses import replace
from decimal import Decimal

from django.contrib.auth.models import Group, Permission, User

from tests.events import closed, decided, played, started
from tests.releases.kept import TOKEN
from tests.system.hosting.installation import PASSWORD
from tournaments.engine.actions.attendance import set_absence, withdraw_team
from tournaments.engine.actions.progress import undo_round
from tournaments.engine.actions.settings import adjust_points, keep_apart
from tournaments.engine.demo import demo_event
from tournaments.engine.results import Verdict
from tournaments.engine.tournament import Team
from tournaments.models import Link, Tournament
from tournaments.selectors.access import token_digest
from tournaments.selectors.rows import load_event
from tournaments.services import links, registration, reports, tournaments
from tournaments.services.changes import change_event


def _store(slug, event, owner, visibility="unlisted"):
    tournament = tournaments.create_tournament(event, owner, "ana", visibility)
    Tournament.objects.filter(pk=tournament.pk).update(slug=slug)
    return Tournament.objects.get(slug=slug)


def _sheets(owner, colleague):
    event = adjust_points(demo_event(), 4, Decimal(-1), "Late to the shiaijo")
    kendo = _store("sheets", set_absence(keep_apart(event, 2, 3), 5, 4, "half"), owner, "listed")
    kendo.organisers.add(colleague)
    tournaments.run_clock(kendo, "ana", "start", 40)
    fight = event.rounds[-1].missing[0]
    reports.report_result(kendo, "a team", fight.a, event.current, (fight.a, fight.b), Verdict("a"))
    links.create_link(kendo, "ana", Link.Kind.SCORER, "Table crew", 1)
    links.create_link(kendo, "ana", Link.Kind.INVITATION, "Revoked")
    links.revoke_links(kendo, "ana", kind=Link.Kind.INVITATION)
    links.create_personal_links(kendo, "ana")
    return kendo


def _play_off(owner):
    event = closed(closed(started(4, rounds=2), lambda fight: "draw"), lambda fight: "draw")
    event = closed(event, lambda fight: "a" if fight.a > fight.b else "b")
    return _store("play-off", replace(event, name="剣道大会"), owner)


def _top_cut(owner):
    event = played(9, 3, "cards", rounds=3, top_cut=4, third_place=True, seed=5)
    return _store("top-cut", decided(closed(closed(event)), lambda fight: "b"), owner, "private")


def _chess(owner):
    chess = _store("chess", withdraw_team(closed(played(9, 3, "fide", rounds=5)), 2), owner)
    change_event(chess, "ana", lambda event: undo_round(event, event.current))
    registration.open_registration(chess, "ana", 12)
    registration.register(chess, Team(0, "Zoë O’Neill 🙂", "Köln", 1850))
    return chess


def fill():
    """Returns the tournaments that are not deleted."""
    ana = User.objects.create_superuser("ana", "ana@example.org", PASSWORD)
    ana.api_tokens.create(name="Scoreboard", digest=token_digest(TOKEN))
    ben = User.objects.create_user("ben")
    staff = Group.objects.create(name="Staff")
    staff.permissions.add(Permission.objects.get(codename="view_tournament"))
    ben.groups.add(staff)

    stored = [_sheets(ana, ben), _play_off(ben), _top_cut(ana), _chess(None)]
    tournaments.delete_tournament(_store("deleted", load_event(stored[1]), ana), "ana")
    for link in Link.objects.all():
        Link.objects.filter(pk=link.pk).update(token=f"{link.kind}-link-for-tests-{link.team or 0}")
    return stored
