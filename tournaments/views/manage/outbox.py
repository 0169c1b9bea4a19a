"""Answers for the browser's outbox (`static/js/outbox.js`), which sends results, calls and reports in order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import JsonResponse


class Offer(NamedTuple):
    """A way through a refusal: the same request again, with these fields changed."""

    label: str
    fields: Mapping[str, str]


def saved(seen: str = "", notices: Sequence[str] = ()) -> JsonResponse:
    """`seen` is the fight's new version, on which the requests waiting behind this one build."""
    return JsonResponse({"seen": seen, "notice": " ".join(notices)})


def not_saved(text: str, status: int, seen: str = "", offer: Offer | None = None) -> JsonResponse:
    """`seen` is given where the text tells the user how the fight now stands."""
    return JsonResponse({"problem": text, "seen": seen, "offer": offer and offer._asdict()}, status=status)
