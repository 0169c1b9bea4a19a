"""The proxy is played by a client at 127.0.0.2, which the server trusts no more than any other machine."""

import os
import re

import httpx
import pytest

from tests.system.hosting.installation import Installation, bearer, linux_only, new_database, set_up, sign_in

URL = "https://swiss.example.org"


class Proxy(httpx.HTTPTransport):
    """Ends TLS: passes a request for the public address on to the server's port, in plain HTTP."""

    def __init__(self, server, visitor, at="127.0.0.2"):
        super().__init__(local_address=at, verify=False)
        self._server, self._visitor = server, visitor

    def handle_request(self, request):
        headers = {
            **request.headers,
            "X-Forwarded-Proto": request.url.scheme,
            "X-Forwarded-For": self._visitor,
        }
        inside = request.url.copy_with(scheme="http", host="127.0.0.1", port=self._server.port)
        return super().handle_request(
            httpx.Request(request.method, inside, headers=headers, content=request.read())
        )


def browser(server, visitor="192.0.2.1", **proxy):
    transport = Proxy(server, visitor, **proxy)
    return httpx.Client(
        base_url=URL, headers={"Origin": URL}, transport=transport, trust_env=False, timeout=60
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_database(os.environ.get("DATABASE_URL")) as url:
        installation = Installation(tmp_path_factory.mktemp("data"), url)
        with installation.serve(SWISSAPP_URL=URL, SWISSAPP_PROXIES="127.0.0.2/32") as server:
            yield server


def test_djangos_deployment_check_is_clean_behind_https(embedded):
    embedded.environment["SWISSAPP_URL"] = URL
    assert "no issues (0 silenced)" in embedded.run("manage", "check", "--deploy", "--fail-level", "WARNING")


@linux_only
def test_signing_in_works_and_its_cookies_are_for_https_only(site):
    assert f"{URL}/setup/" in site.output
    with browser(site) as client:
        set_up(site, client)
    with browser(site) as client:
        assert sign_in(client).status_code == 302
        assert {cookie.name: cookie.secure for cookie in client.cookies.jar} == {
            "csrftoken": True,
            "sessionid": True,
        }
        assert (
            "max-age=31536000"
            in client.get("/account/").raise_for_status().headers["strict-transport-security"]
        )

        client.headers["Origin"] = "https://elsewhere.example.org"
        assert sign_in(client).status_code == 403


@linux_only
def test_plain_http_is_sent_on_to_https_but_the_health_check_is_not(site):
    with browser(site) as client:
        style = re.search(r'href="(/static/[^"]+)"', client.get("/").text)[1]
        for path in ("/", style):
            assert client.get(path).status_code == 200
            assert client.get(f"http://swiss.example.org{path}").headers["location"] == URL + path
    with site.client() as client:
        assert client.get("/healthz").status_code == 200


def _guess(site, visitor, times=1, **proxy):
    with browser(site, visitor, **proxy) as client:
        return [client.get("/api/tournaments", headers=bearer("wrong")).status_code for _ in range(times)][-1]


@linux_only
def test_one_visitor_s_wrong_guesses_shut_out_nobody_else_behind_the_proxy(site):
    assert _guess(site, "192.0.2.7", 31) == 429
    assert _guess(site, "192.0.2.8") == 401


@linux_only
def test_only_the_proxy_is_believed_about_who_is_asking(site):
    assert _guess(site, "192.0.2.9", 31, at="127.0.0.3") == 429
    assert _guess(site, "192.0.2.10", at="127.0.0.3") == 429
