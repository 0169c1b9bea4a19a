"""A question's page carries the form's input, so that nothing is typed again."""

from collections.abc import Mapping

from django.http import QueryDict

SEEN_REVISION = "seen_revision"


def carried_fields(posted: QueryDict, added: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
    """A form's input as hidden fields. The page that carries them has its own token and revision."""
    added = added or {}
    replaced = {"csrfmiddlewaretoken", SEEN_REVISION, *added}
    fields = []
    for name, values in posted.lists():
        if name not in replaced:
            fields += [(name, value) for value in values]
    return [*fields, *added.items()]
