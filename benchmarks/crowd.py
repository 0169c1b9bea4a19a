"""One server process and a crowd of viewers, at 256 teams. Threads and memory are read from /proc, so Linux only."""

import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

from benchmarks.site import (
    Scorer,
    fresh_state,
    milliseconds,
    print_table,
    process_figure,
    running_site,
    stored,
)
from benchmarks.viewers import follow, requests_per_second
from tests.made_up import played
from tests.server import free_port

TEAMS = 256
VIEWERS = 2000
SAVES = 40
SECONDS_BETWEEN_SAVES = 0.5
SPAWN = multiprocessing.get_context("spawn")


def unchanged_page(server, client, home):
    with client.stream("GET", home) as response, tempfile.NamedTemporaryFile() as file:
        file.write(b"".join(response.iter_raw()))
        file.flush()
        port = free_port()
        with subprocess.Popen([sys.executable, "-m", "benchmarks.bare", str(port), file.name]) as process:
            try:
                cached = requests_per_second(server.port, home)
                # The standings ignore `rule`, but the cache does not, so each of these is rendered afresh.
                afresh = requests_per_second(server.port, home + "?rule={}", connections=4)
                bare = requests_per_second(port, "/")
            finally:
                process.terminate()
    print(f"Unchanged standings: {cached:,.0f} requests/s.")
    print(f"That is {cached / afresh:,.0f} times the page rendered afresh ({afresh:,.0f}/s),", end=" ")
    print(f"and {cached / bare:.0%} of a bare handler ({bare:,.0f}/s).\n")


def delays(saves, seen):
    """For one viewer, the milliseconds from each save until a page showed it."""
    for revision, sent in saves:
        arrived = next(at for shown, at in seen if shown >= revision)
        yield 1000 * (arrived - sent)


def mixed_page(viewer):
    """Every other viewer is on a team's page. The rest share the standings and the pairings."""
    turn, is_on_a_team_page = divmod(viewer, 2)
    if is_on_a_team_page:
        return f"teams/{turn % TEAMS + 1}/"
    return "pairings/" if turn % 2 else ""


def with_viewers(server, scorer, tournament, paths):
    saves, taken = [], []
    with SPAWN.Manager() as manager, ProcessPoolExecutor(1, SPAWN) as pool:
        ready = manager.Event()
        stream = f"{tournament.get_absolute_url()}events"
        crowd = pool.submit(follow, server.port, stream, paths, ready, SAVES * SECONDS_BETWEEN_SAVES + 5)
        ready.wait(90)
        for _ in range(SAVES):
            sent = time.time()
            taken.append(milliseconds(scorer.save, times=1))
            tournament.refresh_from_db()
            saves.append((tournament.revision, sent))
            time.sleep(max(0, sent + SECONDS_BETWEEN_SAVES - time.time()))
        threads = process_figure(server, "Threads")
        peak_kilobytes = process_figure(server, "VmHWM")
        viewers = crowd.result()
    waits = []
    for seen in viewers:
        waits.extend(delays(saves, seen))
    return {
        "Save, median (ms)": statistics.median(taken),
        "Save, p95 (ms)": statistics.quantiles(taken, n=20)[-1],
        "From a save to a viewer's page, median (ms)": statistics.median(waits),
        "The same, p95 (ms)": statistics.quantiles(waits, n=20)[-1],
        "The same, slowest viewer (ms)": max(waits),
        "Server threads": threads,
        "Server memory, peak (MB)": peak_kilobytes / 1000,
    }


def while_pairing(server, client):
    """Whether the site goes on answering during its longest piece of work."""
    tournament = stored(played(5000, 8, "fide"))
    close = partial(client.post, f"{tournament.manage_url}rounds/8/close/")
    waits = []
    with ThreadPoolExecutor(1) as thread, server.client() as visitor:
        closing = thread.submit(milliseconds, close, times=1)
        while not closing.done():
            waits.append(milliseconds(lambda: visitor.get("/").raise_for_status(), times=1))
            time.sleep(0.02)
    print(f"Closing a FIDE round of 5,000 players took {closing.result():,.0f} ms.", end=" ")
    print(
        f"Meanwhile the front page took {statistics.median(waits):,.0f} ms, and {max(waits):,.0f} ms at worst.\n"
    )


def main():
    with running_site() as (server, client):
        state = fresh_state(TEAMS)
        tournament = stored(state)
        home = tournament.get_absolute_url()
        scorer = Scorer(client, tournament, state)
        unchanged_page(server, client, home)
        mixed = [home + mixed_page(viewer) for viewer in range(VIEWERS)]
        columns = {
            "All on the standings": with_viewers(server, scorer, tournament, [home] * VIEWERS),
            "Half on their own team's page": with_viewers(server, scorer, tournament, mixed),
        }
        while_pairing(server, client)
    print_table(f"{VIEWERS:,} viewers, two saves a second", columns)


if __name__ == "__main__":
    main()
