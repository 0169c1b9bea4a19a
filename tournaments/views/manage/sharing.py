"""The organiser's side of links: who else may help, report or register."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.vocabulary import area_name
from tournaments.models import Link
from tournaments.presenters.fights import area_links
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say
from tournaments.services import links, registration
from tournaments.views.manage.questions import Question
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.common import address_for_phones, is_local, paged, qr_code, whole_number


def shown_link(desk: Desk, link: Link) -> Context:
    address = address_for_phones(desk.request, link.get_absolute_url())
    return {
        "pk": link.pk,
        "label": link.label,
        "area": say(area_name(desk.event, link.area)) if link.area else "",
        "address": address,
        "qr": qr_code(address).svg_data_uri(light="white"),
    }


@at_desk(Role.ORGANISER)
def sharing(desk: Desk) -> HttpResponse:
    tournament = desk.tournament
    if desk.posted is not None:
        _act(desk, desk.posted.get("do", ""))
        if (team := whole_number(desk.posted.get("team"))) is not None:
            return redirect(desk.url(f"teams/{team}/#personal"))
        return redirect(f"{desk.request.path}#{slugify(desk.posted.get('section', ''))}")
    working = tournament.links.filter(revoked=False).order_by("pk")
    served = set(working.filter(kind=Link.Kind.COMPETITOR).values_list("team", flat=True))
    by_kind: dict[str, list[Context]] = {}
    for link in working.exclude(kind=Link.Kind.COMPETITOR):
        if link.kind != Link.Kind.INVITATION or desk.role == Role.OWNER:
            by_kind.setdefault(link.kind, []).append(shown_link(desk, link))
    context = {
        "tab": "share",
        "address": (address := address_for_phones(desk.request, tournament.get_absolute_url())),
        "is_local": is_local(address),
        "links": by_kind,
        "personal_links": len(desk.event.team.keys() & served),
        "organisers": tournament.organisers.order_by("username"),
        "areas": area_links(desk.event),
    }
    return desk.render("manage/share.html", context)


def _act(desk: Desk, action: str) -> None:
    tournament, actor, posted = desk.tournament, desk.actor, desk.posted
    subject = whole_number(posted.get("subject")) or 0
    if action in ("invite", "dismiss") and desk.role != Role.OWNER:
        raise PermissionDenied(gettext("Only the tournament’s owner can do this."))
    if action in ("dismiss", "revoke", "revoke-personal"):
        desk.relies_on(*([topics.LINKS] if action == "revoke-personal" else []))
        _ask_before_revoking(desk, action, subject)
    if action == "invite":
        links.create_link(tournament, actor, Link.Kind.INVITATION, posted.get("label", ""))
    elif action == "dismiss":
        links.remove_organiser(tournament, actor, subject)
    elif action == "scorer":
        links.create_link(
            tournament, actor, Link.Kind.SCORER, posted.get("label", ""), whole_number(posted.get("area"))
        )
    elif action == "personal":
        links.create_personal_links(tournament, actor, whole_number(posted.get("team")))
    elif action == "revoke-personal":
        links.revoke_links(tournament, actor, kind=Link.Kind.COMPETITOR)
    elif action == "revoke":
        kinds = [kind for kind in Link.Kind if kind != Link.Kind.INVITATION or desk.role == Role.OWNER]
        links.revoke_links(tournament, actor, pk=subject, kind__in=kinds)
    elif action == "registration":
        cap = posted.get("cap", "").strip()
        if cap and whole_number(cap) is None:
            raise Refusal(gettext_noop("The number of places is a whole number, or empty for no limit."))
        registration.open_registration(tournament, actor, whole_number(cap))


def _ask_before_revoking(desk: Desk, action: str, subject: int) -> None:
    if "confirm" in desk.posted:
        return
    for_good = gettext("This cannot be undone. A new link has another address and another QR code.")
    if action == "dismiss":
        names = desk.tournament.organisers.filter(pk=subject).values_list("username", flat=True)
        title, button = gettext("Remove this co-organiser?"), gettext("Remove")
        lines = [*names, gettext("They need a new invitation to come back.")]
    elif action == "revoke":
        title, button = gettext("Revoke this link?"), gettext("Revoke")
        lines = [*map(str, desk.tournament.links.filter(pk=subject)), for_good]
    else:
        title, button = gettext("Revoke everyone’s personal link?"), gettext("Revoke all")
        lines = [gettext("Every card that you have printed stops working."), for_good]
    raise Question(title, lines, button, {"confirm": "1"}, danger=True)


@at_desk(Role.ORGANISER, "GET")
def personal_links(desk: Desk) -> HttpResponse:
    teams = desk.event.team
    working = desk.tournament.links.filter(kind=Link.Kind.COMPETITOR, revoked=False).order_by("team")
    page = paged(desk.request, [link for link in working if link.team in teams], 24)
    cards = [shown_link(desk, link) | {"label": desk.event.label[link.team or 0]} for link in page]
    return desk.render("print/personal_links.html", {"page": page, "cards": cards})


@at_desk(Role.ORGANISER, "POST")
def registrations(desk: Desk) -> HttpResponse:
    if declined := whole_number(desk.posted.get("decline")):
        _ask_before_declining(desk, declined)
        registration.decline_registration(desk.tournament, desk.actor, declined)
    elif "approve" in desk.posted:
        chosen = whole_number(desk.posted["approve"])
        desk.relies_on(topics.ROUNDS, *([] if chosen else [topics.REGISTRATIONS]))
        registration.approve_registrations(desk.tournament, desk.actor, chosen)
    return redirect(desk.url("teams/"))


def _ask_before_declining(desk: Desk, chosen: int) -> None:
    waiting = desk.tournament.registrations.filter(pk=chosen).first()
    if waiting and "confirm" not in desk.posted:
        title = gettext("Decline the registration of %(name)s?") % {"name": waiting.name}
        lines = [gettext("This cannot be undone: they would have to register again.")]
        raise Question(title, lines, gettext("Decline"), {"confirm": "1"}, danger=True)
