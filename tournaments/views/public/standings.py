"""The standings, and the other pages that rank: the cross-table, the bracket and the individuals."""

from django.http import HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.engine.scoring.individuals import individual_ranking
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.text import searchable
from tournaments.presenters.bracket import bracket
from tournaments.presenters.crosstable import crosstable_lines
from tournaments.presenters.standings import standings_lines, standings_view
from tournaments.views.plumbing.common import paged, searched
from tournaments.views.public.visit import PublicVisit, public_view

PODIUM_PLACES = 3
MOST_ON_PODIUM = 8  # Places can be shared.
MOST_NAMED_IN_A_TIE = 20


@public_view
def standings_page(public: PublicVisit) -> HttpResponse:
    return _render_standings(public, "public/standings.html")


@xframe_options_exempt
@public_view
def embedded(public: PublicVisit) -> HttpResponse:
    return _render_standings(public, "public/embed.html")


def _render_standings(public: PublicVisit, template: str) -> HttpResponse:
    standings = public.standings()
    page = paged(public.request, _searched_rows(public, standings))
    context = {
        "tab": "standings",
        "page": page,
        "standings": standings_view(public.state, page, public.tournament.slug, public.after),
        "podium": standings_lines(public.state, _podium(public, standings)),
        "after": public.after,
        "ties": [_names_in_tie(public, teams) for teams in standings.critical_ties],
    }
    return public.render(template, context)


def _searched_rows(public: PublicVisit, standings: Standings) -> list[Row]:
    wanted = searched(public.request, public.snapshot)
    if wanted is None:
        return standings.rows
    return [row for row in standings.rows if row.record.team.id in wanted]


def _podium(public: PublicVisit, standings: Standings) -> list[Row]:
    if not public.snapshot.is_final or public.after:
        return []
    best = standings.rows[:MOST_ON_PODIUM]
    return [row for row in best if row.record.ranked and row.rank <= PODIUM_PLACES]


def _names_in_tie(public: PublicVisit, teams: list[int]) -> list[str]:
    return [public.state.label[team] for team in teams[:MOST_NAMED_IN_A_TIE]]


@public_view
def crosstable(public: PublicVisit) -> HttpResponse:
    standings = public.snapshot.standings
    page = paged(public.request, _searched_rows(public, standings))
    lines = crosstable_lines(standings, page, public.tournament.slug)
    return public.render("public/crosstable.html", {"tab": "crosstable", "page": page, "lines": lines})


@public_view
def bracket_page(public: PublicVisit) -> HttpResponse:
    return public.render("public/bracket.html", {"tab": "bracket", "bracket": bracket(public.state)})


@public_view
def individuals(public: PublicVisit) -> HttpResponse:
    query = searchable(public.request.GET.get("q", "").strip())
    fighters = [each for each in individual_ranking(public.state) if query in searchable(each.name)]
    page = paged(public.request, fighters)
    lines = [(fighter, public.state.label[fighter.team]) for fighter in page]
    return public.render("public/individuals.html", {"tab": "individuals", "page": page, "lines": lines})
