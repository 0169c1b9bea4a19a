"""Finding a team, its own page, and how its tie-breaks add up."""

from django.http import Http404, HttpResponse

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.text import searchable
from tournaments.presenters.placing import placing
from tournaments.presenters.rank_chart import rank_chart
from tournaments.presenters.rules import adjustment_line
from tournaments.presenters.standings import columns, standings_lines
from tournaments.presenters.team import about, found_teams, results, where_now
from tournaments.presenters.workings import workings
from tournaments.views.plumbing.common import searched
from tournaments.views.public.visit import PublicVisit, public_view

MATCHES_SHOWN = 20


@public_view
def find(public: PublicVisit) -> HttpResponse:
    state = public.state
    wanted = searched(public.request, public.snapshot)
    teams = [team for team in state.teams if wanted is None or team.id in wanted]
    teams.sort(key=lambda team: searchable(team.name))
    context = {
        "tab": "find",
        "found": found_teams(state, teams[:MATCHES_SHOWN], public.tournament.slug),
        "more": max(0, len(teams) - MATCHES_SHOWN),
    }
    return public.render("public/find.html", context)


@public_view
def team_page(public: PublicVisit, number: int) -> HttpResponse:
    state = public.state
    standings = public.snapshot.standings
    row = _row_of(standings, number)
    team = row.record.team
    [line] = standings_lines(state, [row], public.tournament.slug)
    context = {
        "team": team,
        "about": about(team),
        "line": line,
        "now": where_now(state, team),
        "results": results(public.snapshot, team),
        "chart": rank_chart(public.snapshot, team),
        "tie_breaks": zip(columns(state), line["cells"], strict=True),
        "placing": placing(standings, row),
        "adjustments": [adjustment_line(state, each) for each in state.adjustments if each.team == number],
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
        "placing": placing(standings, row),
    }
    return public.render("public/working.html", context)


def _row_of(standings: Standings, number: int) -> Row:
    for row in standings.rows:
        if row.record.team.id == number:
            return row
    raise Http404
