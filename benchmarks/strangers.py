"""What one visitor's heavy requests do to another tournament, against the same server left alone.

QUICK_FILE names a document for the quick page in place of a simulated one. Memory is read from /proc.
"""

import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx

from benchmarks.site import Scorer, fresh_state, milliseconds, print_row, process_figure, running_site, stored
from tests.made_up import played
from tournaments.formats.document import write_document

LEAST_SECONDS = 3


def flood(client, requests, patience):
    """Sends them all at once. Each hangs up after `patience` seconds."""

    def send(request):
        method, url, options = request
        with suppress(httpx.TimeoutException):
            answer = client.request(method, url, timeout=patience, follow_redirects=False, **options)
            assert answer.status_code < 400 or answer.status_code in (422, 429, 503), answer

    with ThreadPoolExecutor(len(requests) or 1) as senders:
        list(senders.map(send, requests))


def floods(large):
    quick_file = os.environ.get("QUICK_FILE")
    quick = Path(quick_file).read_bytes() if quick_file else write_document(played(512, 9, "fide"))
    pairing = {"data": {"document": quick.decode(), "do": "next"}}
    upload = {"data": {"store": ""}, "files": {"file": ("large.json", write_document(fresh_state(10_000)))}}
    sign_in = {"data": {"username": "bench", "password": "wrong"}}
    public = large.get_absolute_url()

    def reading(url):
        return [("GET", f"{url}?after={number % 8 + 1}&q={number}", {}) for number in range(12)]

    return {
        "Nothing": ([], 0),
        "Storing an upload of 10,000 teams": ([("POST", "/open/", upload)], 120),
        "12 XLSX downloads of 10,000 teams": (reading(f"{public}download/tournament.xlsx"), 5),
        "12 printed standings of them": (reading(f"{public}print/standings/"), 5),
        "12 earlier standings of them": (reading(public), 5),
        "12 API standings of them": (reading(f"/api/tournaments/{large.slug}/standings"), 5),
        "24 wrong passwords": ([("POST", "/account/sign-in/", sign_in)] * 24, 5),
        "12 quick pairings of 512 players": ([("POST", "/quick/", pairing)] * 12, 5),
    }


def meanwhile(client, tournament, scorer, flooding):
    """Milliseconds for each save, and for the standings after it."""
    saves, pages = [], []
    until = time.monotonic() + LEAST_SECONDS
    standings = tournament.get_absolute_url()
    while not flooding.done() or time.monotonic() < until:
        saves.append(milliseconds(scorer.save, times=1))
        pages.append(milliseconds(lambda: client.get(standings).raise_for_status(), times=1))
        time.sleep(0.1)
    flooding.result()
    return saves, pages


def megabytes(server):
    return process_figure(server, "VmRSS") / 1000


def long_queries(server, client):
    before = megabytes(server)
    for number in range(2000):
        client.get(f"/static/0/icon.svg?q={number}{'x' * 60_000}").raise_for_status()
    print(f"Memory after 2,000 queries of 60 kB: {megabytes(server) / before:.2f} times what it was\n")


def median_and_slowest(times, usual):
    return [f"{taken:,.0f} ms ({taken / usual:.1f}×)" for taken in (statistics.median(times), max(times))]


def main():
    with running_site() as (server, client), ThreadPoolExecutor(1) as stranger:
        long_queries(server, client)
        state = fresh_state(64)
        tournament = stored(state)
        large = stored(fresh_state(10_000))
        scorer = Scorer(client, tournament, state)
        usual_save = usual_page = None
        print("| Meanwhile | A save: median | Slowest | The standings: median | Slowest |")
        print("|---|---:|---:|---:|---:|")
        for name, (requests, patience) in floods(large).items():
            flooding = stranger.submit(flood, client, requests, patience)
            saves, pages = meanwhile(client, tournament, scorer, flooding)
            # The first flood is none at all, and gives the usual times.
            usual_save = usual_save or statistics.median(saves)
            usual_page = usual_page or statistics.median(pages)
            print_row(name, *median_and_slowest(saves, usual_save), *median_and_slowest(pages, usual_page))


if __name__ == "__main__":
    main()
