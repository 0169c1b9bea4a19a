"""Whatever a release wrote, every later one must open whole."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.releases.kept import FIRST, RELEASES, TOKEN, unpack_database
from tests.system.hosting.installation import bearer, refusal, sign_in
from tournaments.engine.standings.table import rank_teams
from tournaments.formats.answers import standing_answer
from tournaments.formats.document import read_document

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def _expected(release):
    """For each tournament, its table's lines: rank, team, points and the tie-breaks."""
    return json.loads((release / "standings.json").read_text(encoding="utf-8"))


def _lines(table):
    figures = [(row["rank"], row["team"], row["points"], *row["tie_breaks"].values()) for row in table]
    return [" ".join(f"{figure:.4g}" for figure in line) for line in figures]


def _holds_everything(installation, release):
    with installation.serve() as server, server.client() as client, server.client() as scorer:
        assert sign_in(client).status_code == 302
        for slug, table in _expected(release).items():
            assert (
                _lines(client.get(f"/api/tournaments/{slug}/standings", headers=bearer(TOKEN)).json())
                == table
            )
            kept, now = (
                (release / f"{slug}.json").read_bytes(),
                client.get(f"/manage/{slug}/files/backup.json"),
            )
            assert read_document(now.content) == read_document(kept)
            for part in ("visibility", "registration_cap", "registrations"):
                assert now.json()[part] == json.loads(kept)[part]
            assert len(now.json()["history"]) == len(json.loads(kept)["history"])
            for page in ("", "history/", "share/"):
                assert client.get(f"/manage/{slug}/{page}", follow_redirects=True).status_code == 200

        assert scorer.get("/link/scorer-link-for-tests-0/").headers["location"] == "/manage/sheets/"
        assert scorer.get("/link/invitation-link-for-tests-0/").status_code == 410
        assert [scorer.get(f"/t/{slug}/").status_code for slug in ("chess", "top-cut", "deleted")] == [
            200,
            404,
            404,
        ]
        going_on = client.post("/api/tournaments/chess/rounds/3/close", headers=bearer(TOKEN))
        assert going_on.json()["round"]["number"] == 4


@each_release
def test_its_documents_give_the_same_standings(release):
    for slug, table in _expected(release).items():
        state = read_document((release / f"{slug}.json").read_bytes())
        assert _lines(map(standing_answer, rank_teams(state).rows)) == table


@each_release
def test_its_database_opens_whole(release, embedded):
    unpack_database(release, embedded)
    _holds_everything(embedded, release)


@each_release
def test_its_backup_restores_whole(release, installation):
    installation.run("restore", release / "backup.zip")
    _holds_everything(installation, release)


def _query(path, query):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query).fetchall()


def test_the_embedded_database_is_copied_aside_before_each_migration_and_only_then(embedded):
    def copies():
        return sorted(embedded.folder.glob("*.before-*"))

    embedded.run("demo")
    embedded.run("demo")
    assert copies() == []

    embedded.run("manage", "migrate", "sessions", "zero")
    embedded.run("demo")
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert [_query(copy, applied) for copy in copies()] == [[(1,)], [(0,)]]
    assert _query(copies()[1], "SELECT count(*) FROM tournaments_tournament") == [(2,)]
    assert _query(embedded.database_file, applied) == [(1,)]


def test_a_database_of_a_later_release_is_left_alone(embedded):
    unpack_database(FIRST, embedded)
    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('tournaments', '9999_later', '2099-01-01')"
    _query(embedded.database_file, later)
    assert "later release" in refusal(embedded.attempt("demo"))
