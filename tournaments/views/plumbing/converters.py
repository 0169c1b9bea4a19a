"""The parts of an address that stand for a round or an id. Import this before any route that has one."""

from django.urls import register_converter
from django.urls.converters import IntConverter

from tournaments.engine.tournament import RoundKey
from tournaments.presenters.text import key_from, key_text


class RoundKeyConverter:
    regex = "[a-z-]*[0-9]{1,3}"

    def to_python(self, value: str) -> RoundKey:
        return key_from(value)

    def to_url(self, value: RoundKey) -> str:
        return key_text(value)


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(RoundKeyConverter, "round")
register_converter(IdConverter, "id")
