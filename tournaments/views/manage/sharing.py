"""The organiser's side of links: who else may help, report or register."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify

from tournaments.engine import topics
from tournaments.forms.buttons import ShareForm
from tournaments.models import Link
from tournaments.presenters.fights import area_links
from tournaments.presenters.sharing import (
    LinkCard,
    dismiss_question,
    link_card,
    revoke_personal_question,
    revoke_question,
)
from tournaments.selectors.sharing import (
    co_organisers,
    find_co_organiser,
    find_link,
    personal_links_of,
    shared_links,
    teams_with_personal_link,
)
from tournaments.services import links, registration
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import address_for_phones, is_local, paged, qr_code

_CARDS_ON_A_PAGE = 24


def shown_link(manage: ManageVisit, link: Link) -> LinkCard:
    address = address_for_phones(manage.request, link.get_absolute_url())
    return link_card(manage.state, link, address, qr_code(address))


@manage_view(Role.ORGANISER)
def sharing(manage: ManageVisit) -> HttpResponse:
    if manage.posted is not None:
        return _carry_out(manage, ShareForm(manage.posted))
    tournament = manage.tournament
    address = address_for_phones(manage.request, tournament.get_absolute_url())
    with_link = manage.state.team.keys() & teams_with_personal_link(tournament)
    context = {
        "tab": "share",
        "address": address,
        "embed_address": address_for_phones(manage.request, reverse("public:embed", args=[tournament.slug])),
        "is_local": is_local(address),
        "links": _links_by_kind(manage),
        "personal_links": len(with_link),
        "organisers": co_organisers(tournament),
        "areas": area_links(manage.state),
    }
    return manage.render("manage/share.html", context)


@manage_view(Role.ORGANISER, "GET")
def personal_links(manage: ManageVisit) -> HttpResponse:
    page = paged(manage.request, personal_links_of(manage.tournament, manage.state.team), _CARDS_ON_A_PAGE)
    cards = []
    for link in page:
        card = shown_link(manage, link)
        card["label"] = manage.state.label[link.team or 0]
        cards.append(card)
    return manage.render("print/personal_links.html", {"page": page, "cards": cards})


def _kinds_in_hand(manage: ManageVisit) -> list[Link.Kind]:
    """Only the owner may see or revoke an invitation."""
    return [kind for kind in Link.Kind if manage.owns or kind != Link.Kind.INVITATION]


def _links_by_kind(manage: ManageVisit) -> dict[str, list[LinkCard]]:
    kinds = _kinds_in_hand(manage)
    by_kind: dict[str, list[LinkCard]] = {}
    for link in shared_links(manage.tournament):
        if link.kind in kinds:
            by_kind.setdefault(link.kind, []).append(shown_link(manage, link))
    return by_kind


def _carry_out(manage: ManageVisit, form: ShareForm) -> HttpResponse:
    command = _COMMANDS.get(form.cleaned_data["do"])
    if command:
        command(manage, form)
    team = form.cleaned_data["team"]
    if team is not None:
        return redirect(manage.reverse("team", team) + "#personal")
    section = slugify(form.cleaned_data["section"])
    return redirect(manage.reverse("share") + f"#{section}")


def _invite(manage: ManageVisit, form: ShareForm) -> None:
    manage.check_owner()
    links.create_link(manage.tournament, manage.actor, Link.Kind.INVITATION, form.cleaned_data["label"])


def _dismiss(manage: ManageVisit, form: ShareForm) -> None:
    manage.check_owner()
    organiser = form.cleaned_data["subject"]
    if not manage.is_confirmed:
        raise dismiss_question(find_co_organiser(manage.tournament, organiser))
    links.remove_organiser(manage.tournament, manage.actor, organiser)


def _make_scorer_link(manage: ManageVisit, form: ShareForm) -> None:
    data = form.cleaned_data
    links.create_link(manage.tournament, manage.actor, Link.Kind.SCORER, data["label"], data["area"])


def _make_personal_links(manage: ManageVisit, form: ShareForm) -> None:
    links.create_personal_links(manage.tournament, manage.actor, form.cleaned_data["team"])


def _revoke(manage: ManageVisit, form: ShareForm) -> None:
    link = form.cleaned_data["subject"]
    if not manage.is_confirmed:
        raise revoke_question(find_link(manage.tournament, link))
    links.revoke_links(manage.tournament, manage.actor, pk=link, kind__in=_kinds_in_hand(manage))


def _revoke_personal_links(manage: ManageVisit, form: ShareForm) -> None:
    manage.relies_on(topics.LINKS)
    if not manage.is_confirmed:
        raise revoke_personal_question()
    links.revoke_links(manage.tournament, manage.actor, kind=Link.Kind.COMPETITOR)


def _open_registration(manage: ManageVisit, form: ShareForm) -> None:
    registration.open_registration(manage.tournament, manage.actor, form.places())


# By the value of the button `do`.
_COMMANDS: dict[str, Callable[[ManageVisit, ShareForm], None]] = {
    "invite": _invite,
    "dismiss": _dismiss,
    "scorer": _make_scorer_link,
    "personal": _make_personal_links,
    "revoke": _revoke,
    "revoke-personal": _revoke_personal_links,
    "registration": _open_registration,
}
