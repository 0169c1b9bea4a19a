import json
import threading

import pytest

from tests.live.visitors import Visitor, in_a_loop, settle, until
from tournaments.live.front import Front
from tournaments.live.lanes import Lane
from tournaments.services.workers import visit

SAVE = "POST /manage/cup/rounds/1/fights/1-2/result/"
ELSEWHERE = "192.0.2.200"


class Site:
    """Holds the thread of a request for `?slow…` until it is released, or its visitor has gone."""

    def __init__(self):
        self.asked = []
        self.released = threading.Event()

    def __call__(self, environ, start_response):
        self.asked.append(environ["QUERY_STRING"])
        while environ["QUERY_STRING"].startswith("slow") and not self.released.wait(0.01):
            if visit.get() and visit.get().gone.is_set():
                break
        start_response("200 OK", [])
        return [b"done"]


@pytest.fixture
def site():
    site = Site()
    yield site
    site.released.set()


@pytest.mark.parametrize(
    ("flood", "size"),
    [
        ("POST /quick/", 0),
        ("POST /open/", 0),
        ("POST /new/", 0),
        ("POST /api/tournaments", 0),
        ("POST /manage/other/teams/import/", 0),
        ("POST /manage/other/teams/", 200_000),
        ("POST /manage/other/rounds/4/close/", 0),
        ("POST /api/tournaments/other/rounds/1/pair", 0),
        ("POST /account/sign-in/", 0),
        ("POST /account/sign-up/", 0),
        ("POST /link/abc/", 0),
        ("GET /api/tournaments", 0),
        ("GET /", 0),
    ],
)
@in_a_loop
async def test_a_flood_holds_up_neither_saving_nor_other_visitors(site, flood, size):
    front = Front(site)
    flooders = [Visitor(front, f"{flood}?slow", body=b"x" * size) for _ in range(14)]
    await settle()
    for request in (SAVE, "PUT /api/tournaments/cup/rounds/1/fights/1-2", "GET /healthz", "GET /link/abc/"):
        assert await Visitor(front, request) == 200
    for request in ("POST /account/sign-in/", flood):
        assert await Visitor(front, request, ELSEWHERE, b"x" * size) == 200
    assert not any(flooder.task.done() for flooder in flooders)
    site.released.set()
    assert [await flooder for flooder in flooders] == [200] * 14


@in_a_loop
async def test_a_waiting_request_is_dropped_when_its_visitor_hangs_up_and_a_running_one_is_told(site):
    lane = Lane(site, threads=2, places=3)
    running, waiting, patient = (Visitor(lane, f"POST /?{name}") for name in ("slow", "waiting", "patient"))
    await until(lambda: site.asked)
    waiting.hang_up()
    assert await waiting is None
    running.hang_up()
    assert (await running, await patient) == (None, 200)
    assert site.asked == ["slow", "patient"]


@in_a_loop
async def test_a_pairing_that_has_begun_is_not_stopped_by_a_hang_up():
    begun, hung_up, told = threading.Event(), threading.Event(), []

    def pair(environ, start_response):
        begun.set()
        hung_up.wait()
        told.append(visit.get().gone.is_set())
        start_response("200 OK", [])
        return []

    organiser = Visitor(Front(pair), "POST /manage/cup/rounds/1/close/")
    await until(begun.is_set)
    organiser.hang_up()
    await settle()
    hung_up.set()
    await organiser
    assert told == [False]


@in_a_loop
async def test_one_request_too_many_is_refused_and_another_address_is_not(site):
    lane = Lane(site, threads=2, places=2)
    admitted = [Visitor(lane, "POST /?slow") for _ in range(2)]
    page, program = Visitor(lane, "POST /"), Visitor(lane, "POST /api/tournaments")
    assert (await page, await program, await Visitor(lane, "POST /", ELSEWHERE)) == (503, 503, 200)
    assert page.body.decode() == json.loads(program.body)["detail"]
    assert page.body.startswith(b"The server is busy.")
    site.released.set()
    assert [await each for each in admitted] == [200, 200]
    assert await Visitor(lane, "POST /") == 200


@in_a_loop
async def test_many_addresses_together_cannot_make_the_queue_endless(site):
    lane = Lane(site, threads=2, places=1)
    admitted = [Visitor(lane, "POST /?slow", f"192.0.2.{number}") for number in range(4)]
    assert await Visitor(lane, "POST /", ELSEWHERE) == 503
    site.released.set()
    assert [await each for each in admitted] == [200] * 4


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ((b"cookie", b"a=" + b"x" * 5000), 200),
        ((b"cookie", b"a=" + b"x" * 40_000), 431),
        ((b"content-type", b'application/json; charset="UTF-8"'), 200),
        ((b"content-type", b"multipart/form-data; charset=ISO-8859-1; boundary=b"), 200),
        ((b"content-type", b"multipart/form-data; boundary=b; charset=utf-7"), 415),
        ((b"content-type", b"text/plain; charset=utf-8; charset=hex"), 415),
        ((b"content-type", b"text/plain; charset=utf-8x"), 415),
    ],
)
@in_a_loop
async def test_headers_that_would_fill_a_cache_or_break_the_decoder_are_refused(site, header, status):
    assert await Visitor(Front(site), "POST /new/", headers=[header]) == status
