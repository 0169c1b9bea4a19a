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
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import address_for_phones, is_local, paged, qr_code, whole_number


def shown_link(manage: ManageVisit, link: Link) -> Context:
    address = address_for_phones(manage.request, link.get_absolute_url())
    return {
        "pk": link.pk,
        "label": link.label,
        "area": say(area_name(manage.state, link.area)) if link.area else "",
        "address": address,
        "qr": qr_code(address).svg_data_uri(light="white"),
    }


@manage_view(Role.ORGANISER)
def sharing(manage: ManageVisit) -> HttpResponse:
    tournament = manage.tournament
    if manage.posted is not None:
        _act(manage, manage.posted.get("do", ""))
        if (team := whole_number(manage.posted.get("team"))) is not None:
            return redirect(manage.url(f"teams/{team}/#personal"))
        return redirect(f"{manage.request.path}#{slugify(manage.posted.get('section', ''))}")
    working = tournament.links.filter(revoked=False).order_by("pk")
    served = set(working.filter(kind=Link.Kind.COMPETITOR).values_list("team", flat=True))
    by_kind: dict[str, list[Context]] = {}
    for link in working.exclude(kind=Link.Kind.COMPETITOR):
        if link.kind != Link.Kind.INVITATION or manage.role == Role.OWNER:
            by_kind.setdefault(link.kind, []).append(shown_link(manage, link))
    context = {
        "tab": "share",
        "address": (address := address_for_phones(manage.request, tournament.get_absolute_url())),
        "is_local": is_local(address),
        "links": by_kind,
        "personal_links": len(manage.state.team.keys() & served),
        "organisers": tournament.organisers.order_by("username"),
        "areas": area_links(manage.state),
    }
    return manage.render("manage/share.html", context)


def _act(manage: ManageVisit, action: str) -> None:
    tournament, actor, posted = manage.tournament, manage.actor, manage.posted
    subject = whole_number(posted.get("subject")) or 0
    if action in ("invite", "dismiss") and manage.role != Role.OWNER:
        raise PermissionDenied(gettext("Only the tournament’s owner can do this."))
    if action in ("dismiss", "revoke", "revoke-personal"):
        manage.relies_on(*([topics.LINKS] if action == "revoke-personal" else []))
        _ask_before_revoking(manage, action, subject)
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
        kinds = [kind for kind in Link.Kind if kind != Link.Kind.INVITATION or manage.role == Role.OWNER]
        links.revoke_links(tournament, actor, pk=subject, kind__in=kinds)
    elif action == "registration":
        cap = posted.get("cap", "").strip()
        if cap and whole_number(cap) is None:
            raise Refusal(gettext_noop("The number of places is a whole number, or empty for no limit."))
        registration.open_registration(tournament, actor, whole_number(cap))


def _ask_before_revoking(manage: ManageVisit, action: str, subject: int) -> None:
    if "confirm" in manage.posted:
        return
    for_good = gettext("This cannot be undone. A new link has another address and another QR code.")
    if action == "dismiss":
        names = manage.tournament.organisers.filter(pk=subject).values_list("username", flat=True)
        title, button = gettext("Remove this co-organiser?"), gettext("Remove")
        lines = [*names, gettext("They need a new invitation to come back.")]
    elif action == "revoke":
        title, button = gettext("Revoke this link?"), gettext("Revoke")
        lines = [*map(str, manage.tournament.links.filter(pk=subject)), for_good]
    else:
        title, button = gettext("Revoke everyone’s personal link?"), gettext("Revoke all")
        lines = [gettext("Every card that you have printed stops working."), for_good]
    raise Question(title, lines, button, {"confirm": "1"}, danger=True)


@manage_view(Role.ORGANISER, "GET")
def personal_links(manage: ManageVisit) -> HttpResponse:
    teams = manage.state.team
    working = manage.tournament.links.filter(kind=Link.Kind.COMPETITOR, revoked=False).order_by("team")
    page = paged(manage.request, [link for link in working if link.team in teams], 24)
    cards = [shown_link(manage, link) | {"label": manage.state.label[link.team or 0]} for link in page]
    return manage.render("print/personal_links.html", {"page": page, "cards": cards})
