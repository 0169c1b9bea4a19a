"""Every feature over HTTP, in milliseconds. Each page is the first to be asked for after a change."""

import re
from functools import partial
from itertools import count

from benchmarks.site import SIZES, Scorer, fresh_state, milliseconds, print_table, running_site, stored
from tests.made_up import decided
from tournaments.engine.limits import MAX_QUICK_TEAMS
from tournaments.formats.document import write_document

PUBLIC = [
    "",
    "?after=5",
    "?q=a1",
    "pairings/",
    "find/?q=a1",
    "teams/1/",
    "teams/1/why/",
    "crosstable/",
    "rules/",
    "projector/",
    "scoreboard/",
    "rounds/9/print/tables/",
    "rounds/9/print/names/",
    "rounds/9/print/slips/",
    "rounds/9/print/sheets/",
    "print/standings/",
    "print/crosstable/",
    "download/standings.csv",
    "download/results.csv",
    "download/tournament.xlsx",
    "download/tournament.json",
]
MANAGE = [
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
    urls |= {f"Organiser /{path}": tournament.manage_url + path for path in MANAGE}
    urls |= {f"API {path or '/'}": f"/api/tournaments/{tournament.slug}{path}" for path in API}
    urls |= {f"Admin {model} list": f"/admin/tournaments/{model}/" for model in ADMIN}

    def get(url):
        client.get(url).raise_for_status()

    return {name: milliseconds(partial(get, url), scorer.save, times) for name, url in urls.items()}


class Organiser:
    def __init__(self, client, tournament):
        self._client = client
        self._tournament = tournament
        self._round = None
        self._serial = count()

    def _post(self, path, **data):
        return self._client.post(path, data=data).raise_for_status()

    def finish_the_round(self):
        from tournaments.services.changes import change_tournament

        self._tournament.refresh_from_db()
        state = change_tournament(self._tournament, "bench", decided).state
        self._round = f"{self._tournament.manage_url}rounds/{len(state.rounds)}/"
        self._client.get(self._tournament.manage_url)

    def close_the_round(self):
        self._post(f"{self._round}close/")

    def undo_the_round(self):
        self._post(f"{self._round}undo/")

    def rename_a_team(self):
        fields = {"form": "details", "details-name": f"N{next(self._serial)}"}
        self._post(f"{self._tournament.manage_url}teams/1/", **fields)

    def import_roster(self, teams):
        address = self._post("/new/", name="Roster", preset="club").url.join("import/")
        lines = [f"{team.name};{team.club};{1000 + team.id % 999}\n" for team in teams]
        roster = "Name;Club;Rating\n" + "".join(lines)
        preview = self._client.post(address, files={"file": ("roster.csv", roster.encode())})
        carried = re.search(r'name="carried"\s+value="([^"]+)"', preview.raise_for_status().text)[1]
        self._client.post(address, data={"store": ""}, files={"carried": (None, carried)}).raise_for_status()

    def pair_on_the_quick_page(self, document):
        self._post("/quick/", document=document, do="next")


def changes(client, tournament, state, times):
    organiser = Organiser(client, tournament)
    finish = organiser.finish_the_round
    import_roster = partial(organiser.import_roster, state.teams)
    figures = {
        "Close a round, to the next round's page": milliseconds(organiser.close_the_round, finish, times),
        "Rename a team": milliseconds(organiser.rename_a_team, times=times),
        "Undo a round": milliseconds(organiser.undo_the_round, finish, times),
        "Create, preview and import a roster": milliseconds(import_roster, times=1),
    }
    if len(state.teams) <= MAX_QUICK_TEAMS:
        pair = partial(organiser.pair_on_the_quick_page, write_document(state).decode())
        figures["Quick page: pair the next round"] = milliseconds(pair)
    return figures


def main():
    columns = {}
    with running_site() as (_, client):
        for size in SIZES:
            times = 5 if size <= 1000 else 3
            state = fresh_state(size)
            tournament = stored(state)
            scorer = Scorer(client, tournament, state)
            figures = {"Save a result": milliseconds(scorer.save, times=15)}
            figures |= pages(client, tournament, scorer, times)
            figures |= changes(client, tournament, state, times)
            columns[size] = figures
    print_table("Teams, in round 9 (ms)", columns)


if __name__ == "__main__":
    main()
