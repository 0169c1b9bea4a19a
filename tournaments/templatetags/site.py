from decimal import Decimal

from django import template
from django.conf import settings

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
