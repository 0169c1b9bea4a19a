import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import psycopg
import pytest

from tests.system.durability.scorer import Scorer
from tests.system.hosting.installation import Installation, api_token, bearer, new_database, revisions, set_up

TROUBLE = "The database does not answer"


@pytest.fixture(scope="module")
def database(postgres):
    with new_database(postgres.url) as url:
        yield url


@pytest.fixture(scope="module")
def site(database, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("data"), database).serve() as server, server.client() as client:
        set_up(server, client)
        client.headers.update(bearer(api_token(client)))
        yield client


def _play_until_refused(scorer, client, under_way):
    try:
        for _ in range(1000):
            scorer.step(client)
            under_way.set()
    except httpx.HTTPStatusError as error:
        return error.response


def test_a_crash_of_postgresql_under_load_gives_clear_errors_and_then_passes(site, postgres):
    watched, *scorers = (Scorer(seed) for seed in range(5))
    watched.step(site)
    public, under_way = f"/t/{watched.slugs[0]}/", Event()
    before = site.get(public).raise_for_status().text

    with ThreadPoolExecutor(12) as pool, site.stream("GET", f"{public}events") as stream:
        told = revisions(stream)
        next(told)
        playing = [pool.submit(_play_until_refused, scorer, site, under_way) for scorer in scorers]
        assert under_way.wait(30)
        postgres.crash()
        try:
            pages = pool.map(
                site.get, ["/", "/healthz", public, f"{public}events", f"/manage/{watched.slugs[0]}/"]
            )
            for answer in [*pages, *(each.result() for each in playing)]:
                assert (answer.status_code, TROUBLE in answer.text) == (503, True), answer.url
            assert list(told) == []
        finally:
            postgres.start()

    with site.stream("GET", f"{public}events") as stream:
        told = revisions(stream)
        first = next(told)
        assert site.get(public).text == before
        for scorer in (watched, *scorers):
            scorer.step(site)
            scorer.check(site)
        assert next(told) > first
    assert site.get(public).raise_for_status().text != before


def _fill_the_pool(site, database, size=10):
    """Requests that wait for a lock each take a connection of their own."""
    with ThreadPoolExecutor(size) as pool, psycopg.connect(database) as holder:
        holder.execute("LOCK TABLE auth_user")
        for _ in range(size):
            pool.submit(site.get, "/admin/")
        for _ in range(1000):
            if holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone() == (size,):
                return
            time.sleep(0.02)
    pytest.fail("The pool did not grow.")


def test_a_restart_of_postgresql_between_requests_goes_unnoticed(site, database, postgres):
    scorer = Scorer(0)
    scorer.step(site)
    public = f"/t/{scorer.slugs[0]}/"
    before = site.get(public).raise_for_status().text
    _fill_the_pool(site, database)
    postgres.crash()
    postgres.start()

    scorer.step(site)
    assert site.get(public).raise_for_status().text != before
