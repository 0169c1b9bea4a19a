import pytest
from django.test import Client
from playwright.sync_api import expect

expect.set_options(timeout=15_000)


@pytest.fixture
def open_page(chromium, server):
    """Each call is another device. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def open_page(path, user=None, **options):
        context = chromium.new_context(base_url=server.url, **options)
        contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            context.add_cookies(
                [{"name": "sessionid", "value": client.session.session_key, "url": server.url}]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
