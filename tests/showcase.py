"""Tournaments that between them bring every page into a state worth looking at."""

from dataclasses import replace
from decimal import Decimal

from tests.events import closed, new_tournament, played, started
from tests.factories import TournamentFactory
from tests.sheet_events import WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.demo import demo_tournament
from tournaments.engine.tournament import Team
from tournaments.models import Link
from tournaments.services import links, registration
from tournaments.services.tournaments import run_clock

FIRST = ["Ana", "Jörg", "Inés", "Seán", "Zoë", "Haruto", "Priya", "Tomás", "Mei", "Lars", "Amara"]
LAST = ["Ruiz", "Müller", "Fernández de la Torre", "O'Neill", "Lefèvre", "Satō", "Nair"]


def with_people(state, name):
    teams = [
        team._replace(
            name=f"{FIRST[n % 11]} {LAST[n % 7]}", rating=2200 - 13 * n, club=["Köln", "Cork", ""][n % 3]
        )
        for n, team in enumerate(state.teams)
    ]
    return replace(state, name=name, teams=tuple(teams))


def _kendo_knockout():
    """Results that their points alone would misreport, between namesakes and long names."""
    state = fought(fought(semi_finals(), 1, WON_BY_DAIHYOSEN), 2, WON_ON_FEWER_POINTS)
    names = [("Kenyūkai", "Köln"), ("Kenyūkai", "Cork"), ("Kendo-Verein Mönchengladbach-Rheydt", "")]
    return with_names(replace(closed(state), name="Kendo Knockout"), *names)


def showcase(owner):
    """Page names with their addresses, for a browser in which the owner is signed in."""

    def store(state):
        return TournamentFactory(state=state, owner=owner, visibility="listed")

    kendo = store(adjust_points(demo_tournament(), 4, Decimal(-1), "Late to the shiaijo"))
    run_clock(kendo, "owner", "start", 40)
    links.create_link(kendo, "owner", Link.Kind.SCORER, "Table crew", 1)
    invitation = links.create_link(kendo, "owner", Link.Kind.INVITATION, "")
    links.create_personal_links(kendo, "owner")
    chess = store(with_people(closed(played(61, 4, "club", rounds=7)), "Winter Open"))
    cut = closed(closed(played(12, 3, "cards", rounds=3, top_cut=8, third_place=True, seed=5)))
    cards = store(with_people(cut, "Friday Draft"))
    final = store(with_people(closed(played(10, 4, "club", rounds=4)), "Club Championship"))
    fresh = store(with_people(new_tournament(7, "club"), "New Year Blitz"))
    registration.open_registration(fresh, "owner", 8)
    for name in ("Noor Haddad", "Ivo Petrov"):
        registration.register(fresh, Team(0, name, "Cork"))
    draft = store(with_people(started(9, "club", drafts=True), "Junior Cup"))
    knockout = store(_kendo_knockout())

    fight = demo_tournament().rounds[2].fights[3]
    old = demo_tournament().rounds[0].fights[0]
    at, manage = kendo.get_absolute_url(), kendo.manage_url
    return {
        "home": "/",
        "new": "/new/",
        "open": "/open/",
        "quick": "/quick/",
        "account": "/account/",
        "sign-in": "/account/sign-in/",
        "reset": "/account/reset/",
        "missing": "/nowhere/",
        "invitation": invitation.get_absolute_url(),
        "register": fresh.links.get().get_absolute_url(),
        "report": kendo.links.get(team=fight.a).get_absolute_url(),
        "round-kendo": manage,
        "round-chess": chess.manage_url,
        "round-cards": cards.manage_url,
        "round-final": final.manage_url,
        "round-draft": draft.manage_url,
        "round-closed": f"{manage}rounds/1/",
        "fight": f"{manage}rounds/1/fights/{old.a}-{old.b}/",
        "sheet": f"{manage}rounds/3/fights/{fight.a}-{fight.b}/sheet/",
        "edit": f"{manage}rounds/3/edit/",
        "undo": f"{manage}rounds/3/undo/",
        "teams": fresh.manage_url,
        "team": f"{manage}teams/4/",
        "check-in": f"{fresh.manage_url}check-in/",
        **{name: f"{manage}{name}/" for name in ("share", "settings", "history", "files", "delete")},
        "import": f"{manage}teams/import/",
        "standings": at,
        "standings-final": final.get_absolute_url(),
        "standings-chess": chess.get_absolute_url(),
        **{
            name: f"{at}{name}/"
            for name in ("pairings", "find", "individuals", "rules", "embed", "scoreboard")
        },
        "public-team": f"{at}teams/{fight.a}/",
        "working": f"{at}teams/4/why/",
        "public-sheet": f"{at}rounds/1/fights/{old.a}-{old.b}/",
        "crosstable": f"{chess.get_absolute_url()}crosstable/",
        "bracket": f"{cards.get_absolute_url()}bracket/",
        "projector": f"{chess.get_absolute_url()}projector/",
        "projector-standings": f"{at}projector/?show=standings",
        "projector-bracket": f"{cards.get_absolute_url()}projector/",
        **{
            f"print-{name}": f"{chess.get_absolute_url()}rounds/5/print/{name}/"
            for name in ("tables", "names", "slips")
        },
        **{
            f"print-{name}": f"{chess.get_absolute_url()}print/{name}/"
            for name in ("standings", "crosstable", "poster")
        },
        "bracket-kendo": f"{knockout.get_absolute_url()}bracket/",
        "pairings-kendo-cut": f"{knockout.get_absolute_url()}rounds/cut-1/",
        "print-sheets": f"{at}rounds/3/print/sheets/",
        "print-links": f"{manage}share/personal/",
    }
