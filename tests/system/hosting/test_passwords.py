import re
import socketserver
from email import message_from_bytes, policy
from threading import Thread

import pytest

from tests.factories import UserFactory
from tests.server import Server
from tests.system.hosting.installation import posix_only, refusal, sign_in, submit, swissapp

NEW = "small blue teapot"


class _MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        while (line := self.rfile.readline().upper()) and not line.startswith(b"QUIT"):
            if line.startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(text, policy=policy.default))
            self.wfile.write(b"250 ok\r\n")
        self.wfile.write(b"221 bye\r\n")


@pytest.fixture
def mail():
    with socketserver.TCPServer(("127.0.0.1", 0), _MailServer) as server:
        server.inbox = []
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def ana(transactional_db):
    return UserFactory(username="ana", email="ana@example.org")


def test_a_mailed_link_sets_a_new_password_once(ana, server_environment, mail):
    settings = {
        "SWISSAPP_SMTP_URL": f"smtp://127.0.0.1:{mail.server_address[1]}",
        "SWISSAPP_MAIL_FROM": "desk@example.org",
    }
    with Server(server_environment | settings) as server, server.client() as client, server.client() as other:
        answers = [
            submit(client, "/account/reset/", email=f"{name}@example.org") for name in ("ana", "nobody")
        ]
        assert [answer.headers["location"] for answer in answers] == ["/account/reset/sent/"] * 2
        [letter] = mail.inbox
        assert (letter["From"], letter["To"]) == ("desk@example.org", "ana@example.org")

        link = re.search(rf"{server.url}(/\S+)", letter.get_content())[1]
        assert submit(client, link, new_password1=NEW, new_password2=NEW).status_code == 302
        assert "spent or has expired" in other.get(link, follow_redirects=True).text
        assert sign_in(other, password=NEW).status_code == 302


def test_without_mail_the_page_names_the_command(client):
    assert "swissapp password USERNAME" in client.get("/account/reset/").text


@posix_only
def test_the_command_sets_a_password(ana, server_environment):
    def password(username, typed):
        # With no terminal of its own, it reads the password from standard input.
        return swissapp(server_environment, "password", username, input=typed, start_new_session=True)

    assert password("ana", f"{NEW}\n{NEW}\n").returncode == 0
    assert "does not exist" in refusal(password("nobody", ""))
    assert password("ana", "").stderr.endswith("swissapp: No password was typed. Nothing was changed.\n")
    ana.refresh_from_db()
    assert ana.check_password(NEW)
