"""An installation with something in every table. Its passwords, links and tokens are made up."""

from dataclasses import replace
from decimal import Decimal

from django.contrib.auth.models import Group, Permission, User

from tests.made_up import closed, decided, played, started
from tests.releases.kept import TOKEN
from tests.system.hosting.installation import PASSWORD
from tournaments.engine.actions.attendance import set_absence, withdraw_team
from tournaments.engine.actions.progress import undo_round
from tournaments.engine.actions.settings import adjust_points, keep_apart
from tournaments.engine.demo import demo_tournament
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Team
from tournaments.models import Link, Tournament
from tournaments.selectors.access import token_digest
from tournaments.selectors.rows import load_state
from tournaments.services import links, registration, reports, tournaments
from tournaments.services.changes import change_tournament


def _store(slug, state, owner, visibility="unlisted"):
    tournament = tournaments.create_tournament(state, owner, "ana", visibility)
    Tournament.objects.filter(pk=tournament.pk).update(slug=slug)
    return Tournament.objects.get(slug=slug)


def _sheets(owner, colleague):
    state = adjust_points(demo_tournament(), 4, Decimal(-1), "Late to the shiaijo")
    kendo = _store("sheets", set_absence(keep_apart(state, 2, 3), 5, 4, "half"), owner, "listed")
    kendo.organisers.add(colleague)
    tournaments.run_clock(kendo, "ana", "start", 40)
    fight = state.rounds[-1].missing[0]
    reports.report_result(kendo, "a team", fight.a, state.current, (fight.a, fight.b), FightResult("a"))
    links.create_link(kendo, "ana", Link.Kind.SCORER, "Table crew", 1)
    links.create_link(kendo, "ana", Link.Kind.INVITATION, "Revoked")
    links.revoke_links(kendo, "ana", kind=Link.Kind.INVITATION)
    links.create_personal_links(kendo, "ana")
    return kendo


def _play_off(owner):
    state = closed(closed(started(4, rounds=2), lambda fight: "draw"), lambda fight: "draw")
    state = closed(state, lambda fight: "a" if fight.a > fight.b else "b")
    return _store("play-off", replace(state, name="剣道大会"), owner)


def _top_cut(owner):
    state = played(9, 3, "cards", rounds=3, top_cut=4, third_place=True, seed=5)
    return _store("top-cut", decided(closed(closed(state)), lambda fight: "b"), owner, "private")


def _chess(owner):
    chess = _store("chess", withdraw_team(closed(played(9, 3, "fide", rounds=5)), 2), owner)
    change_tournament(chess, "ana", lambda state: undo_round(state, state.current))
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
    tournaments.delete_tournament(_store("deleted", load_state(stored[1]), ana), "ana")
    for link in Link.objects.all():
        Link.objects.filter(pk=link.pk).update(token=f"{link.kind}-link-for-tests-{link.team or 0}")
    return stored
