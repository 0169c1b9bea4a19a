"""Secret links as an organiser sees them, and what is asked before one is taken back."""

from typing import TypedDict

import segno
from django.contrib.auth.models import User
from django.utils.translation import gettext

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.vocabulary import area_name
from tournaments.models import Link
from tournaments.presenters.asking import CONFIRMED, Question
from tournaments.presenters.text import say


class LinkCard(TypedDict):
    pk: int
    label: str
    area: str
    address: str
    qr: str  # a data URI


def link_card(state: TournamentState, link: Link, address: str, qr: segno.QRCode) -> LinkCard:
    return {
        "pk": link.pk,
        "label": link.label,
        "area": say(area_name(state, link.area)) if link.area else "",
        "address": address,
        "qr": qr.svg_data_uri(light="white"),
    }


def dismiss_question(organiser: User | None) -> Question:
    lines = [organiser.username] if organiser else []
    lines.append(gettext("They need a new invitation to come back."))
    return Question(gettext("Remove this co-organiser?"), lines, gettext("Remove"), CONFIRMED, danger=True)


def revoke_question(link: Link | None) -> Question:
    lines = [str(link)] if link else []
    lines.append(_revoked_for_good())
    return Question(gettext("Revoke this link?"), lines, gettext("Revoke"), CONFIRMED, danger=True)


def revoke_personal_question() -> Question:
    title = gettext("Revoke everyone’s personal link?")
    lines = [gettext("Every card that you have printed stops working."), _revoked_for_good()]
    return Question(title, lines, gettext("Revoke all"), CONFIRMED, danger=True)


def _revoked_for_good() -> str:
    return gettext("This cannot be undone. A new link has another address and another QR code.")
