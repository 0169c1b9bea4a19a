"""Tournaments that between them bring every page into a state worth looking at."""

from dataclasses import replace
from decimal import Decimal

from tests.factories import TournamentFactory
from tests.made_up import closed, new_tournament, played, started
from tests.made_up_sheets import WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.demo import demo_tournament
from tournaments.engine.tournament import Team
from tournaments.models import Link
from tournaments.services import links, registration
from tournaments.services.tournaments import run_clock

FIRST = ["Ana", "Jörg", "Inés", "Seán", "Zoë", "Haruto", "Priya", "Tomás", "Mei", "Lars", "Amara"]
LAST = ["Ruiz", "Müller", "Fernández de la Torre", "O'Neill", "Lefèvre", "Satō", "Nair"]
CLUBS = ["Köln", "Cork", ""]


def with_people(state, name):
    teams = []
    for index, team in enumerate(state.teams):
        person = f"{FIRST[index % len(FIRST)]} {LAST[index % len(LAST)]}"
        teams.append(team._replace(name=person, rating=2200 - 13 * index, club=CLUBS[index % len(CLUBS)]))
    return replace(state, name=name, teams=tuple(teams))


def _kendo_knockout():
    """Results that their points alone would misreport, between namesakes and long names."""
    state = fought(fought(semi_finals(), 1, WON_BY_DAIHYOSEN), 2, WON_ON_FEWER_POINTS)
    names = [("Kenyūkai", "Köln"), ("Kenyūkai", "Cork"), ("Kendo-Verein Mönchengladbach-Rheydt", "")]
    return with_names(replace(closed(state), name="Kendo Knockout"), *names)


class _Stored:
    """The tournaments of the showcase, in the database."""

    def __init__(self, owner):
        def store(state):
            return TournamentFactory(state=state, owner=owner, visibility="listed")

        demo = demo_tournament()
        self.running_fight = demo.rounds[2].fights[3]
        self.old_fight = demo.rounds[0].fights[0]
        self.kendo = store(adjust_points(demo, 4, Decimal(-1), "Late to the shiaijo"))
        run_clock(self.kendo, "owner", "start", 40)
        links.create_link(self.kendo, "owner", Link.Kind.SCORER, "Table crew", 1)
        self.invitation = links.create_link(self.kendo, "owner", Link.Kind.INVITATION, "")
        links.create_personal_links(self.kendo, "owner")

        self.chess = store(with_people(closed(played(61, 4, "club", rounds=7)), "Winter Open"))
        in_the_cut = closed(closed(played(12, 3, "cards", rounds=3, top_cut=8, third_place=True, seed=5)))
        self.cards = store(with_people(in_the_cut, "Friday Draft"))
        self.final = store(with_people(closed(played(10, 4, "club", rounds=4)), "Club Championship"))

        self.fresh = store(with_people(new_tournament(7, "club"), "New Year Blitz"))
        registration.open_registration(self.fresh, "owner", 8)
        for name in ("Noor Haddad", "Ivo Petrov"):
            registration.register(self.fresh, Team(0, name, "Cork"))

        self.draft = store(with_people(started(9, "club", drafts=True), "Junior Cup"))
        self.knockout = store(_kendo_knockout())


def showcase(owner):
    """Page names with their addresses, for a browser in which the owner is signed in."""
    stored = _Stored(owner)
    return _site_pages(stored) | _manage_pages(stored) | _public_pages(stored) | _printouts(stored)


def _site_pages(stored):
    return {
        "home": "/",
        "new": "/new/",
        "open": "/open/",
        "quick": "/quick/",
        "account": "/account/",
        "sign-in": "/account/sign-in/",
        "reset": "/account/reset/",
        "missing": "/nowhere/",
        "invitation": stored.invitation.get_absolute_url(),
        "register": stored.fresh.links.get().get_absolute_url(),
        "report": stored.kendo.links.get(team=stored.running_fight.a).get_absolute_url(),
    }


def _manage_pages(stored):
    kendo = stored.kendo.manage_url
    running = stored.running_fight
    old = stored.old_fight
    return {
        "round-kendo": kendo,
        "round-chess": stored.chess.manage_url,
        "round-cards": stored.cards.manage_url,
        "round-final": stored.final.manage_url,
        "round-draft": stored.draft.manage_url,
        "round-closed": f"{kendo}rounds/1/",
        "fight": f"{kendo}rounds/1/fights/{old.a}-{old.b}/",
        "sheet": f"{kendo}rounds/3/fights/{running.a}-{running.b}/sheet/",
        "edit": f"{kendo}rounds/3/edit/",
        "undo": f"{kendo}rounds/3/undo/",
        "teams": stored.fresh.manage_url,
        "team": f"{kendo}teams/4/",
        "check-in": f"{stored.fresh.manage_url}check-in/",
        "share": f"{kendo}share/",
        "settings": f"{kendo}settings/",
        "history": f"{kendo}history/",
        "files": f"{kendo}files/",
        "delete": f"{kendo}delete/",
        "import": f"{kendo}teams/import/",
    }


def _public_pages(stored):
    kendo = stored.kendo.get_absolute_url()
    chess = stored.chess.get_absolute_url()
    cards = stored.cards.get_absolute_url()
    knockout = stored.knockout.get_absolute_url()
    old = stored.old_fight
    return {
        "standings": kendo,
        "standings-final": stored.final.get_absolute_url(),
        "standings-chess": chess,
        "pairings": f"{kendo}pairings/",
        "find": f"{kendo}find/",
        "individuals": f"{kendo}individuals/",
        "rules": f"{kendo}rules/",
        "embed": f"{kendo}embed/",
        "scoreboard": f"{kendo}scoreboard/",
        "public-team": f"{kendo}teams/{stored.running_fight.a}/",
        "working": f"{kendo}teams/4/why/",
        "public-sheet": f"{kendo}rounds/1/fights/{old.a}-{old.b}/",
        "crosstable": f"{chess}crosstable/",
        "bracket": f"{cards}bracket/",
        "projector": f"{chess}projector/",
        "projector-standings": f"{kendo}projector/?show=standings",
        "projector-bracket": f"{cards}projector/",
        "bracket-kendo": f"{knockout}bracket/",
        "pairings-kendo-cut": f"{knockout}rounds/cut-1/",
    }


def _printouts(stored):
    chess = stored.chess.get_absolute_url()
    return {
        "print-tables": f"{chess}rounds/5/print/tables/",
        "print-names": f"{chess}rounds/5/print/names/",
        "print-slips": f"{chess}rounds/5/print/slips/",
        "print-standings": f"{chess}print/standings/",
        "print-crosstable": f"{chess}print/crosstable/",
        "print-poster": f"{chess}print/poster/",
        "print-sheets": f"{stored.kendo.get_absolute_url()}rounds/3/print/sheets/",
        "print-links": f"{stored.kendo.manage_url}share/personal/",
    }
