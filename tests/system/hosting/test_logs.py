import sqlite3
from contextlib import closing

from tests.system.hosting.installation import api_token, bearer, set_up, setup_link, submit


def test_no_secret_address_reaches_the_log_even_when_the_server_fails(embedded):
    with embedded.serve() as server, server.client() as client, server.client() as stranger:
        banner, setup = server.output, setup_link(server)
        set_up(server, client)
        token = api_token(client)
        slug = (
            submit(client, "/new/", name="Cup", preset="kendo", names="A\nB")
            .headers["location"]
            .split("/")[2]
        )
        link, reset = "-a_Link-of-24-letters_0-", "cv3k2a-0123456789abcdef0123456789abcdef"
        assert stranger.get(f"/t/{slug}/").status_code == 200
        assert server.output == banner

        with closing(sqlite3.connect(embedded.database_file)) as database, database:
            database.execute(
                "UPDATE tournaments_tournament SET document_header = '[]', revision = revision + 1"
            )
        paths = [f"/t/{slug}/", f"/manage/{slug}/teams/?key={token}", f"/api/tournaments/{slug}"]
        assert [client.get(path, headers=bearer(token)).status_code for path in paths] == [500] * 3

        with closing(sqlite3.connect(embedded.database_file)) as database:
            database.executescript("DROP TABLE tournaments_link; DROP TABLE auth_user")
        paths = [f"/link/{link}/", setup, f"/account/reset/MQ/{reset}/"]
        assert [stranger.get(path).status_code for path in paths] == [503] * 3
        log = server.output.removeprefix(banner)

    for path in ("/t/…/", "/manage/…/teams/", "/api/tournaments/…", "/link/…/", "/setup/…/", "/reset/MQ/…/"):
        assert path in log
    for secret in (slug[-14:], token, link[1:-1], setup[-20:-1], reset[-20:], client.cookies["sessionid"]):
        assert secret not in log
