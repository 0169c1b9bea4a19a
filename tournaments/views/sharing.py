"""The organiser's side of links: who else may help, report or register."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext

from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.words import area_name
from tournaments.models import Link
from tournaments.presenters.fights import area_links
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say
from tournaments.services import links, registration
from tournaments.views.common import address_for_phones, is_local, paged, qr_code, whole_number
from tournaments.views.desk import Desk, Role, at_desk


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
        return redirect(f"{desk.request.path}#{slugify(desk.posted.get('section', ''))}")
    working = tournament.links.filter(revoked=False).order_by("pk")
    by_kind: dict[str, list[Context]] = {}
    for link in working.exclude(kind=Link.Kind.COMPETITOR):
        if link.kind != Link.Kind.INVITATION or desk.role == Role.OWNER:
            by_kind.setdefault(link.kind, []).append(shown_link(desk, link))
    context = {
        "tab": "share",
        "address": (address := address_for_phones(desk.request, tournament.get_absolute_url())),
        "is_local": is_local(address),
        "links": by_kind,
        "personal_links": working.filter(kind=Link.Kind.COMPETITOR).count(),
        "organisers": tournament.organisers.order_by("username"),
        "areas": area_links(desk.event),
    }
    return desk.render("desk/share.html", context)


def _act(desk: Desk, action: str) -> None:
    tournament, actor, posted = desk.tournament, desk.actor, desk.posted
    subject = whole_number(posted.get("subject")) or 0
    if action in ("invite", "dismiss") and desk.role != Role.OWNER:
        raise PermissionDenied(gettext("Only the tournament’s owner can do this."))
    if action == "invite":
        links.create_link(tournament, actor, Link.Kind.INVITATION, posted.get("label", ""))
    elif action == "dismiss":
        links.remove_organiser(tournament, actor, subject)
    elif action == "scorer":
        links.create_link(
            tournament, actor, Link.Kind.SCORER, posted.get("label", ""), whole_number(posted.get("area"))
        )
    elif action == "personal":
        links.create_personal_links(tournament, actor)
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


@at_desk(Role.ORGANISER, "GET")
def personal_links(desk: Desk) -> HttpResponse:
    teams = desk.event.team
    working = desk.tournament.links.filter(kind=Link.Kind.COMPETITOR, revoked=False).order_by("team")
    page = paged(desk.request, [link for link in working if link.team in teams], 24)
    cards = [shown_link(desk, link) | {"label": teams[link.team or 0].name} for link in page]
    return desk.render("print/personal_links.html", {"page": page, "cards": cards})


@at_desk(Role.ORGANISER, "POST")
def registrations(desk: Desk) -> HttpResponse:
    if declined := whole_number(desk.posted.get("decline")):
        registration.decline_registration(desk.tournament, desk.actor, declined)
    elif "approve" in desk.posted:
        registration.approve_registrations(desk.tournament, desk.actor, whole_number(desk.posted["approve"]))
    return redirect(desk.url("teams/"))
