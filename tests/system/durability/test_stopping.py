import signal

import pytest

from tests.made_up import started
from tests.server import Server
from tests.system.hosting.installation import posix_only, revisions


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_stopping_ends_open_streams_and_does_not_wait_them_out(
    server_environment, transactional_db, store, stop
):
    events = f"{store(started(4)).get_absolute_url()}events"
    with Server(server_environment) as server, server.client() as client:
        logged = server.output
        with client.stream("GET", events) as one, client.stream("GET", events) as other:
            streams = [revisions(one), revisions(other)]
            assert all(map(next, streams))
            server.process.send_signal(stop)
            # A stream that was cut off at the end of the grace period would raise here, and be logged.
            assert [list(stream) for stream in streams] == [[], []]
        assert server.process.wait(30) in (0, -stop)
        assert server.output == logged
