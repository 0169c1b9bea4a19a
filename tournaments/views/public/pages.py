"""The pages that competitors follow on their phones."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.engine.actions.lookup import find_fight
from tournaments.engine.scoring.bouts import individual_ranking
from tournaments.engine.standings.table import Row, Standings
from tournaments.engine.text import searchable
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.readings import counts_bouts
from tournaments.engine.wording.vocabulary import club_beside_label, round_name
from tournaments.live.streams import revision_event
from tournaments.presenters import fights, standings, team
from tournaments.presenters.bracket import bracket
from tournaments.presenters.entry import entry_options
from tournaments.presenters.rules import rules_view
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.presenters.workings import workings
from tournaments.views.plumbing.common import chosen_fights, paged, searched, whole_number
from tournaments.views.public.visit import Hall, in_hall

MATCHES_SHOWN = 20


def _chosen_rows(hall: Hall, table: Standings) -> list[Row]:
    wanted = searched(hall.request, hall.snapshot)
    return table.rows if wanted is None else [row for row in table.rows if row.record.team.id in wanted]


def _standings_context(hall: Hall) -> dict[str, Any]:
    table = hall.table()
    page = paged(hall.request, _chosen_rows(hall, table))
    has_podium = hall.snapshot.is_final and not hall.after
    podium = [row for row in table.rows[:8] if has_podium and row.record.ranked and row.rank <= 3]
    return {
        "tab": "standings",
        "page": page,
        "table": standings.standings_table(hall.event, page, hall.tournament.get_absolute_url(), hall.after),
        "podium": standings.standings_lines(hall.event, podium),
        "after": hall.after,
        "ties": [[hall.event.label[team] for team in group[:20]] for group in table.critical_ties],
    }


@in_hall
def standings_page(hall: Hall) -> HttpResponse:
    return hall.render("public/standings.html", _standings_context(hall))


@xframe_options_exempt
@in_hall
def embedded(hall: Hall) -> HttpResponse:
    return hall.render("public/embed.html", _standings_context(hall))


@in_hall
def pairings(hall: Hall, key: RoundKey | None = None) -> HttpResponse:
    """Without a round in its address, the page follows the event from round to round."""
    request, event = hall.request, hall.event
    key = key or event.current
    if key is None:
        return hall.render("public/pairings.html", {"tab": "pairings"})
    round_, area = hall.round(key), whole_number(request.GET.get("area"))
    page = paged(request, chosen_fights(request, hall.snapshot, round_, area), 64)
    with_byes = not area and not page.has_next()
    context = {
        "tab": "pairings",
        "key": key,
        "options": entry_options(event, key),
        "name": say(round_name(event, key)),
        "page": page,
        "lines": [fights.fight_line(event, fight) for fight in page],
        "byes": fights.bye_lines(event, round_, searched(request, hall.snapshot))[-100:] if with_byes else [],
        "area": area,
        "areas": fights.area_links(event),
        "counts_bouts": counts_bouts(event.rules),
    }
    return hall.render("public/pairings.html", context)


@in_hall
def sheet(hall: Hall, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = find_fight(hall.round(key), a, b)
    context = {
        "tab": "pairings",
        "name": say(round_name(hall.event, key, fight)),
        "sheet": sheet_view(hall.event, key.stage, fight),
    }
    return hall.render("public/sheet.html", context)


@in_hall
def find(hall: Hall) -> HttpResponse:
    event, wanted = hall.event, searched(hall.request, hall.snapshot)
    teams = [each for each in event.teams if wanted is None or each.id in wanted]
    teams.sort(key=lambda each: searchable(each.name))
    found = [
        {
            "id": str(each.id),
            "name": event.label[each.id],
            "club": club_beside_label(event, each.id),
            "now": team.where_now(event, each),
        }
        for each in teams[:MATCHES_SHOWN]
    ]
    return hall.render(
        "public/find.html", {"tab": "find", "found": found, "more": max(0, len(teams) - MATCHES_SHOWN)}
    )


def _row_of(table: Standings, number: int) -> Row:
    for row in table.rows:
        if row.record.team.id == number:
            return row
    raise Http404


@in_hall
def team_page(hall: Hall, number: int) -> HttpResponse:
    event, table = hall.event, hall.snapshot.table
    row = _row_of(table, number)
    subject = row.record.team
    [line] = standings.standings_lines(event, [row], hall.tournament.get_absolute_url())
    context = {
        "team": subject,
        "about": team.about(subject),
        "line": line,
        "now": team.where_now(event, subject),
        "results": team.results(hall.snapshot, subject),
        "chart": team.rank_chart(hall.snapshot, subject),
        "tie_breaks": zip(
            (column["name"] for column in standings.columns(event)), line["cells"], strict=True
        ),
        "placing": standings.placing(table, row),
        "adjustments": [
            (standings.signed(each.points), each.reason) for each in event.adjustments if each.team == number
        ],
    }
    return hall.render("public/team.html", context)


@in_hall
def working(hall: Hall, number: int) -> HttpResponse:
    table = hall.table()
    row = _row_of(table, number)
    context = {
        "tab": "standings",
        "name": hall.event.label[number],
        "workings": workings(table, row, hall.request.GET.get("rule", "")),
        "placing": standings.placing(table, row),
    }
    return hall.render("public/working.html", context)


@in_hall
def crosstable(hall: Hall) -> HttpResponse:
    table = hall.snapshot.table
    page = paged(hall.request, _chosen_rows(hall, table))
    return hall.render(
        "public/crosstable.html",
        {"tab": "crosstable", "page": page, "lines": standings.crosstable_lines(table, page)},
    )


@in_hall
def bracket_page(hall: Hall) -> HttpResponse:
    stages = bracket(hall.event) if hall.event.cut else []
    return hall.render("public/bracket.html", {"tab": "bracket", "stages": stages})


@in_hall
def individuals(hall: Hall) -> HttpResponse:
    query = searchable(hall.request.GET.get("q", "").strip())
    page = paged(
        hall.request, [each for each in individual_ranking(hall.event) if query in searchable(each.name)]
    )
    lines = [(fighter, hall.event.label[fighter.team]) for fighter in page]
    return hall.render("public/individuals.html", {"tab": "individuals", "page": page, "lines": lines})


@in_hall
def rules(hall: Hall) -> HttpResponse:
    return hall.render("public/rules.html", {"tab": "rules", **rules_view(hall.event)})


@in_hall
def events(hall: Hall) -> HttpResponse:
    """Only reached under a WSGI server such as `runserver`: one event, after which the browser asks again."""
    return HttpResponse(b"retry: 2000\n" + revision_event(hall.snapshot.revision), "text/event-stream")
