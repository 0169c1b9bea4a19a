"""`swissapp serve` with no settings. Every request goes to loopback, whatever its Host header says."""

import re
import socket
import stat

import pytest

from tests.releases.kept import FIRST, unpack_database
from tests.system.hosting.installation import (
    PASSWORD,
    posix_only,
    refusal,
    set_up,
    setup_link,
    sign_in,
    submit,
)


def test_phones_get_in_by_plain_http_at_the_printed_address(installation):
    with installation.serve("--host", "0.0.0.0") as server:
        printed = re.search(r"Phones on this network use http://([^/]+)/", server.output)
        # A machine that is on no network still goes by its name.
        host = printed[1] if printed else f"{socket.gethostname()}:{server.port}"
        with server.client(headers={"Host": host, "Origin": f"http://{host}"}) as phone:
            set_up(server, phone)
            manage = submit(phone, "/new/", name="Cup", preset="kendo", names="Ana\nBen").headers["location"]
            page = phone.get(manage.replace("/manage/", "/t/")).raise_for_status()
            assert "Ben" in page.text and "strict-transport-security" not in page.headers
            assert not any(cookie.secure for cookie in phone.cookies.jar)
        if printed:
            with server.client() as laptop:
                sign_in(laptop)
                assert f"http://{host}/t/" in laptop.get(f"{manage}share/").text


@pytest.mark.parametrize(
    "path", ["/", "/healthz", "/t/cup/", "/t/cup/events", "/static/0/icon.svg", "/api/docs"]
)
def test_a_name_that_is_not_the_server_s_is_refused(server, path):
    with server.client(headers={"Host": "elsewhere.example.org"}) as client:
        answer = client.get(path)
    assert (answer.status_code, "SWISSAPP_HOSTS" in answer.text) == (400, True)


def test_the_setup_link_works_once_and_a_session_outlasts_a_restart(installation):
    with installation.serve() as server, server.client() as first, server.client() as second:
        link = setup_link(server)
        assert second.get(f"{link[:-3]}/").status_code == 410
        assert second.get(link).status_code == 200
        set_up(server, first)
        late = {"username": "eve", "password1": PASSWORD, "password2": PASSWORD}
        assert (
            second.post(link, data=late | {"csrfmiddlewaretoken": second.cookies["csrftoken"]}).status_code
            == 410
        )
        assert sign_in(second, "eve").status_code == 200
    with installation.serve() as server, server.client(cookies=first.cookies) as again:
        assert "/setup/" not in server.output
        assert again.get("/admin/").status_code == 200


@posix_only
def test_the_key_the_database_and_its_copies_are_private_even_in_an_open_folder(embedded):
    embedded.folder.mkdir(mode=0o755)
    embedded.run("manage", "migrate", "auth", umask=0o022)
    embedded.run("demo", umask=0o022)
    embedded.run("backup", embedded.folder / "backup.zip", umask=0o022)
    modes = {
        path.name.split("-2")[0]: stat.S_IMODE(path.stat().st_mode) for path in embedded.folder.iterdir()
    }
    assert modes == dict.fromkeys(
        ("secret-key", "swissapp.sqlite3", "swissapp.sqlite3.before", "backup.zip"), 0o600
    )
    assert len((embedded.folder / "secret-key").read_text()) >= 50


def test_a_port_in_use_is_named(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in refusal(embedded.attempt("serve", "--port", taken.getsockname()[1]))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SWISSAPP_URL", "swiss.example.org"),
        ("SWISSAPP_URL", "https://example.org/swiss"),
        ("SWISSAPP_MAX_STREAMS", "many"),
        ("SWISSAPP_SMTP_URL", "mail.example.org"),
        ("SWISSAPP_SMTP_URL", "smtp://127.0.0.1:twenty"),
        ("DATABASE_URL", "mysql://127.0.0.1/swissapp"),
    ],
)
def test_a_setting_that_cannot_work_is_named(embedded, name, value):
    embedded.environment[name] = value
    assert name in refusal(embedded.attempt("demo"))


def test_postgresql_s_own_reason_for_refusing_is_passed_on(on_postgres):
    on_postgres.environment["DATABASE_URL"] += "_mistyped"
    assert '_mistyped" does not exist' in refusal(on_postgres.attempt("demo"))


def test_a_damaged_database_is_named_and_left_as_it_is(embedded):
    unpack_database(FIRST, embedded)
    damaged = b"\0" * 100 + embedded.database_file.read_bytes()[100:]
    embedded.database_file.write_bytes(damaged)
    assert "not a database" in refusal(embedded.attempt("demo"))
    assert embedded.database_file.read_bytes() == damaged
