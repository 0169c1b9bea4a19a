import json
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.made_up import started
from tests.server import Server
from tests.system.hosting.installation import linux_only, refusal, revisions, swissapp

TOO_LARGE = "An upload can be 10 MB at most. Nothing was changed."


def test_too_large_an_upload_is_refused_before_any_of_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(b"POST /open/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


def test_a_client_that_sends_too_much_all_the_same_is_told_why(server):
    with server.client() as client:
        whole = client.post("/open/", files={"file": b"x" * 11_000_000})
        in_pieces = client.post("/quick/", content=iter([b"x" * 1_000_000] * 11))
    assert [(answer.status_code, answer.text) for answer in (whole, in_pieces)] == [(413, TOO_LARGE)] * 2


def test_a_sender_that_reads_only_when_it_has_sent_all_is_told_why_too(server):
    """As nginx does. It asks for the connection to be closed, and makes a 502 of one that is cut off early."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as line:
        line.request("POST", "/open/", b"x" * 11_000_000, {"Connection": "close"})
        with line.getresponse() as answer:
            assert (answer.status, answer.read().decode()) == (413, TOO_LARGE)


def test_a_stream_over_the_limit_is_refused_until_another_closes(server_environment, transactional_db, store):
    public = store(started(4)).get_absolute_url()
    with Server(server_environment | {"SWISSAPP_MAX_STREAMS": "3"}) as server, server.client() as client:

        def status_of_one_more():
            time.sleep(0.02)
            with client.stream("GET", f"{public}events") as stream:
                return stream.status_code

        with ExitStack() as streams:
            told = [
                revisions(streams.enter_context(client.stream("GET", f"{public}events"))) for _ in range(3)
            ]
            assert all(map(next, told))
            refused = client.get(f"{public}events")
            assert (refused.status_code, refused.text) == (503, "This server follows 3 pages at most.")
            assert client.get(public).status_code == 200
        assert any(status_of_one_more() == 200 for _ in range(100))


def _document(teams=2, name="Team", **more):
    entries = [{"id": number, "name": f"{name} {number}"} for number in range(1, teams + 1)]
    return json.dumps({"format": "swissapp/1", "name": "Cup", "teams": entries, **more})


def _nested(key, opening, closing):
    return f'{_document()[:-1]}, "{key}": {opening * 200_000}1{closing * 200_000}}}'


_ROUND = {"fights": [{"a": 1, "b": 2, "result": "a"}]}
BEYOND_THE_LIMITS = {
    "10,001 teams": (lambda: _document(10_001), "10000"),
    "10,001 names": (lambda: "\n".join(f"Team {number}x" for number in range(10_001)), "10000"),
    "a million names": (lambda: "\n".join(f"T{number}x" for number in range(1_000_000)), "10000"),
    "a roster of 11 MB": (lambda: "Ana Ruiz\n" * 1_230_000, "10 MB"),
    "51 rounds planned": (lambda: _document(rules={"rounds": 51}), "50"),
    "51 rounds played": (lambda: _document(rounds=[_ROUND] * 51), "50"),
    "a name of 101 letters": (lambda: _document(name="n" * 99), "100"),
    "a name of 4 million letters": (lambda: _document(name="n" * 4_000_000), "100"),
    "a line of 9 million letters": (lambda: "Ana\n" + "n" * 9_000_000, "100"),
    "nested lists": (lambda: _nested("notes", "[", "]"), "nested"),
    "nested objects": (lambda: _nested("notes", '{"a":', "}"), "nested"),
}


def _cap_memory_and_time():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (500 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@linux_only
@pytest.mark.parametrize("case", BEYOND_THE_LIMITS)
def test_the_command_line_names_the_limit_within_a_cap_on_memory_and_time(case, tmp_path):
    content, limit = BEYOND_THE_LIMITS[case]
    (tmp_path / "file").write_text(content())
    message = refusal(swissapp({}, "pair", "file", cwd=tmp_path, preexec_fn=_cap_memory_and_time))
    assert limit in message.replace(",", "") and len(message) < 300
