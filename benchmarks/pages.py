"""Every feature over HTTP, in milliseconds. Each page is the first to be asked for after a change."""

import re

from benchmarks.site import SIZES, Scorer, fresh_event, milliseconds, print_table, running_site, stored
from tests.events import decided
from tournaments.engine.limits import MAX_QUICK_TEAMS
from tournaments.formats.document import write_document

PUBLIC = [
    *(
        "",
        "?after=5",
        "?q=a1",
        "pairings/",
        "find/?q=a1",
        "teams/1/",
        "teams/1/why/",
        "crosstable/",
        "rules/",
    ),
    *(
        "projector/",
        "scoreboard/",
        "rounds/9/print/tables/",
        "rounds/9/print/names/",
        "rounds/9/print/slips/",
    ),
    *("rounds/9/print/sheets/", "print/standings/", "print/crosstable/", "download/standings.csv"),
    *("download/results.csv", "download/tournament.xlsx", "download/tournament.json"),
]
DESK = [
    "rounds/9/",
    "rounds/9/edit/",
    "teams/",
    "teams/1/",
    "check-in/",
    "settings/",
    "history/",
    "share/",
    "files/backup.json",
]
API = ["", "/standings", "/rounds/9"]
ADMIN = ["tournament", "team", "round", "fight"]


def pages(client, tournament, scorer, times):
    urls = {f"Public /{path}": tournament.get_absolute_url() + path for path in PUBLIC}
    urls |= {f"Organiser /{path}": tournament.manage_url + path for path in DESK}
    urls |= {f"API {path or '/'}": f"/api/tournaments/{tournament.slug}{path}" for path in API}
    urls |= {f"Admin {model} list": f"/admin/tournaments/{model}/" for model in ADMIN}
    return {
        name: milliseconds(lambda url=url: client.get(url).raise_for_status(), scorer.save, times)
        for name, url in urls.items()
    }


def changes(client, tournament, state, times):
    from tournaments.services.changes import change_tournament

    manage, serial = tournament.manage_url, iter(range(10**6))

    def post(path, **data):
        return client.post(path, data=data).raise_for_status()

    def finish_the_round():
        tournament.refresh_from_db()
        finish_the_round.number = len(change_tournament(tournament, "bench", decided).state.rounds)
        client.get(manage)

    def import_roster():
        address = post("/new/", name="Roster", preset="club").url.join("import/")
        roster = "Name;Club;Rating\n" + "".join(
            f"{team.name};{team.club};{1000 + team.id % 999}\n" for team in state.teams
        )
        preview = client.post(address, files={"file": ("roster.csv", roster.encode())}).raise_for_status()
        carried = re.search(r'name="carried" value="([^"]+)"', preview.text)[1]
        client.post(address, data={"store": ""}, files={"carried": (None, carried)}).raise_for_status()

    figures = {
        "Close a round, to the next round's page": milliseconds(
            lambda: post(f"{manage}rounds/{finish_the_round.number}/close/"), finish_the_round, times
        ),
        "Rename a team": milliseconds(
            lambda: post(f"{manage}teams/1/", **{"form": "details", "details-name": f"N{next(serial)}"}),
            times=times,
        ),
        "Undo a round": milliseconds(
            lambda: post(f"{manage}rounds/{finish_the_round.number}/undo/"), finish_the_round, times
        ),
        "Create, preview and import a roster": milliseconds(import_roster, times=1),
    }
    if len(state.teams) <= MAX_QUICK_TEAMS:
        document = write_document(state).decode()
        figures["Quick page: pair the next round"] = milliseconds(
            lambda: post("/quick/", document=document, do="next")
        )
    return figures


def main():
    columns = {}
    with running_site() as (_, client):
        for size in SIZES:
            state, times = fresh_event(size), 5 if size <= 1000 else 3
            tournament = stored(state)
            scorer = Scorer(client, tournament, state)
            figures = {"Save a result": milliseconds(scorer.save, times=15)}
            columns[size] = (
                figures | pages(client, tournament, scorer, times) | changes(client, tournament, state, times)
            )
    print_table("Teams, in round 9 (ms)", columns)


if __name__ == "__main__":
    main()
