"""Sentences for people. They stay templates until shown, so that pages can translate them."""

from collections.abc import Callable, Sequence
from typing import Any


def gettext_noop(template: str) -> str:
    """Mark a string for `makemessages` without translating it."""
    return template


class Message:
    """A template with `%(name)s` places. A value may be a Message, or a list to be joined by commas."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % {
            name: spoken(value, translate) for name, value in self.values.items()
        }

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


def spoken(value: object, translate: Callable[[str], str]) -> str:
    if isinstance(value, list):
        return ", ".join(spoken(each, translate) for each in value)
    if isinstance(value, Message):
        return value.render(translate)
    # A refusal may quote half of a surrogate pair, which no page or terminal can hold.
    return str(value).encode(errors="backslashreplace").decode()


class Refusal(Exception):
    """Input or an action that the user can put right. Nothing has been changed."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(self.message.render())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call the class with the finished English sentence, which cannot be translated."""
        # As text, because a value may be another library's exception, which need not survive the trip.
        attributes = vars(self) | {"message": unpack(pack(self.message))}
        return _without_init, (type(self), self.args), attributes


def _without_init(kind: type[Refusal], arguments: tuple[object, ...]) -> Refusal:
    return kind.__new__(kind, *arguments)


class Conflict(Refusal):
    """Someone else was quicker, or this is a retry."""


def first_few(items: Sequence[object], shown: int = 8) -> list[object]:
    if len(items) <= shown:
        return list(items)
    return [*items[:shown], "…"]


def pack(value: object) -> object:
    """A Message as JSON values."""
    if isinstance(value, Message):
        values = {name: pack(each) for name, each in value.values.items()}
        return {"template": value.template, "values": values}
    if isinstance(value, list):
        return [pack(each) for each in value]
    return str(value)


def unpack(packed: Any) -> Any:
    if isinstance(packed, dict):
        values = {name: unpack(each) for name, each in packed["values"].items()}
        return Message(packed["template"], **values)
    if isinstance(packed, list):
        return [unpack(each) for each in packed]
    return packed
