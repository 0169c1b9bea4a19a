"""Reading pages in tests."""

import html
import re

from tournaments.models import Tournament
from tournaments.selectors.rows import load_state

HTMX = {"HX-Request": "true"}


def text(response):
    """What a visitor reads."""
    without_tags = re.sub(r"<[^>]*>", " ", response.content.decode())
    return " ".join(html.unescape(without_tags).split())


def stored(tournament):
    return load_state(Tournament.objects.get(pk=tournament.pk))


def revision(tournament):
    return str(Tournament.objects.get(pk=tournament.pk).revision)


def values_of(form):
    """What a browser would post for a form left as it is."""
    values = {field.html_name: field.value() for field in form}
    values |= {field.html_initial_name: field.value() for field in form if field.field.show_hidden_initial}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def hidden_fields(response):
    found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', response.content.decode())
    return {name: html.unescape(value) for name, value in found}
