"""The pages that competitors follow on their phones."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.engine.actions.lookup import find_fight
from tournaments.engine.scoring.bouts import individual_ranking
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.text import searchable
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import counts_bouts
from tournaments.engine.wording.vocabulary import club_beside_label
from tournaments.live.streams import revision_event
from tournaments.presenters import fights, team
from tournaments.presenters import standings as shown_standings
from tournaments.presenters.bracket import bracket
from tournaments.presenters.entry import entry_options
from tournaments.presenters.rules import rules_view
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.presenters.workings import workings
from tournaments.views.plumbing.common import chosen_fights, paged, searched, whole_number
from tournaments.views.public.visit import PublicVisit, public_view

MATCHES_SHOWN = 20


def _chosen_rows(public: PublicVisit, standings: Standings) -> list[Row]:
    wanted = searched(public.request, public.snapshot)
    return (
        standings.rows if wanted is None else [row for row in standings.rows if row.record.team.id in wanted]
    )


def _standings_context(public: PublicVisit) -> dict[str, Any]:
    standings = public.standings()
    page = paged(public.request, _chosen_rows(public, standings))
    has_podium = public.snapshot.is_final and not public.after
    podium = [row for row in standings.rows[:8] if has_podium and row.record.ranked and row.rank <= 3]
    return {
        "tab": "standings",
        "page": page,
        "table": shown_standings.standings_view(
            public.state, page, public.tournament.get_absolute_url(), public.after
        ),
        "podium": shown_standings.standings_lines(public.state, podium),
        "after": public.after,
        "ties": [[public.state.label[team] for team in group[:20]] for group in standings.critical_ties],
    }


@public_view
def standings_page(public: PublicVisit) -> HttpResponse:
    return public.render("public/standings.html", _standings_context(public))


@xframe_options_exempt
@public_view
def embedded(public: PublicVisit) -> HttpResponse:
    return public.render("public/embed.html", _standings_context(public))


@public_view
def pairings(public: PublicVisit, key: RoundKey | None = None) -> HttpResponse:
    """Without a round in its address, the page follows the event from round to round."""
    request, state = public.request, public.state
    key = key or state.current
    if key is None:
        return public.render("public/pairings.html", {"tab": "pairings"})
    round_, area = public.round(key), whole_number(request.GET.get("area"))
    page = paged(request, chosen_fights(request, public.snapshot, round_, area), 64)
    with_byes = not area and not page.has_next()
    context = {
        "tab": "pairings",
        "key": key,
        "options": entry_options(state, key),
        "name": say(round_name(state, key)),
        "page": page,
        "lines": [fights.fight_line(state, fight) for fight in page],
        "byes": fights.bye_lines(state, round_, searched(request, public.snapshot))[-100:]
        if with_byes
        else [],
        "area": area,
        "areas": fights.area_links(state),
        "counts_bouts": counts_bouts(state.rules),
    }
    return public.render("public/pairings.html", context)


@public_view
def sheet(public: PublicVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = find_fight(public.round(key), a, b)
    context = {
        "tab": "pairings",
        "name": say(round_name(public.state, key, fight)),
        "sheet": sheet_view(public.state, key.stage, fight),
    }
    return public.render("public/sheet.html", context)


@public_view
def find(public: PublicVisit) -> HttpResponse:
    state, wanted = public.state, searched(public.request, public.snapshot)
    teams = [each for each in state.teams if wanted is None or each.id in wanted]
    teams.sort(key=lambda each: searchable(each.name))
    found = [
        {
            "id": str(each.id),
            "name": state.label[each.id],
            "club": club_beside_label(state, each.id),
            "now": team.where_now(state, each),
        }
        for each in teams[:MATCHES_SHOWN]
    ]
    return public.render(
        "public/find.html", {"tab": "find", "found": found, "more": max(0, len(teams) - MATCHES_SHOWN)}
    )


def _row_of(standings: Standings, number: int) -> Row:
    for row in standings.rows:
        if row.record.team.id == number:
            return row
    raise Http404


@public_view
def team_page(public: PublicVisit, number: int) -> HttpResponse:
    state, standings = public.state, public.snapshot.standings
    row = _row_of(standings, number)
    subject = row.record.team
    [line] = shown_standings.standings_lines(state, [row], public.tournament.get_absolute_url())
    context = {
        "team": subject,
        "about": team.about(subject),
        "line": line,
        "now": team.where_now(state, subject),
        "results": team.results(public.snapshot, subject),
        "chart": team.rank_chart(public.snapshot, subject),
        "tie_breaks": zip(
            (column["name"] for column in shown_standings.columns(state)), line["cells"], strict=True
        ),
        "placing": shown_standings.placing(standings, row),
        "adjustments": [
            (shown_standings.signed(each.points), each.reason)
            for each in state.adjustments
            if each.team == number
        ],
    }
    return public.render("public/team.html", context)


@public_view
def working(public: PublicVisit, number: int) -> HttpResponse:
    standings = public.standings()
    row = _row_of(standings, number)
    context = {
        "tab": "standings",
        "name": public.state.label[number],
        "workings": workings(standings, row, public.request.GET.get("rule", "")),
        "placing": shown_standings.placing(standings, row),
    }
    return public.render("public/working.html", context)


@public_view
def crosstable(public: PublicVisit) -> HttpResponse:
    standings = public.snapshot.standings
    page = paged(public.request, _chosen_rows(public, standings))
    return public.render(
        "public/crosstable.html",
        {"tab": "crosstable", "page": page, "lines": shown_standings.crosstable_lines(standings, page)},
    )


@public_view
def bracket_page(public: PublicVisit) -> HttpResponse:
    stages = bracket(public.state) if public.state.cut else []
    return public.render("public/bracket.html", {"tab": "bracket", "stages": stages})


@public_view
def individuals(public: PublicVisit) -> HttpResponse:
    query = searchable(public.request.GET.get("q", "").strip())
    page = paged(
        public.request, [each for each in individual_ranking(public.state) if query in searchable(each.name)]
    )
    lines = [(fighter, public.state.label[fighter.team]) for fighter in page]
    return public.render("public/individuals.html", {"tab": "individuals", "page": page, "lines": lines})


@public_view
def rules(public: PublicVisit) -> HttpResponse:
    return public.render("public/rules.html", {"tab": "rules", **rules_view(public.state)})


@public_view
def events(public: PublicVisit) -> HttpResponse:
    """Only reached under a WSGI server such as `runserver`: one event, after which the browser asks again."""
    return HttpResponse(b"retry: 2000\n" + revision_event(public.snapshot.revision), "text/event-stream")
