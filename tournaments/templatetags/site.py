from decimal import Decimal

from django import template
from django.conf import settings
from django.utils.html import format_html

from tournaments.engine.text import number_text
from tournaments.presenters.text import say

register = template.Library()
register.filter("say", say)


@register.filter
def number(value: Decimal | int) -> str:
    return number_text(value)


@register.simple_tag
def sign_up_is_open() -> bool:
    return settings.OPEN_SIGN_UP


@register.simple_tag(takes_context=True)
def csrf_and_revision(context: template.Context) -> str:
    """For a form that changes a tournament: with the revision, its view can tell that the page was stale."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="seen_revision" value="{}">',
        context["csrf_token"],
        context["revision"],
    )
