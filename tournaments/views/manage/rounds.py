"""Moving from round to round."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext

from tournaments.engine import topics
from tournaments.engine.actions import attendance, progress
from tournaments.engine.pairing.dutch import NoLegalRound
from tournaments.engine.tournament import Event, RoundKey
from tournaments.engine.wording.messages import Conflict, first_few
from tournaments.engine.wording.side_effects import side_effects
from tournaments.engine.wording.vocabulary import round_name
from tournaments.presenters.text import say
from tournaments.services.registration import free_places
from tournaments.services.tournaments import run_clock
from tournaments.views.manage.questions import Question
from tournaments.views.manage.round_page import home_url
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.common import whole_number

_NAMES_SHOWN = 40


def _advance(desk: Desk, step: Callable[[Event, bool], Event]) -> HttpResponse:
    general_rules = "general" in desk.request.POST
    try:
        desk.change(lambda event: step(event, general_rules))
    except NoLegalRound as refusal:
        offer = gettext(
            "You can take the best round under the general rules instead. Its pairings will be marked as such."
        )
        title, button = gettext("FIDE’s rules allow no pairing"), gettext("Pair by the general rules")
        raise Question(title, [say(refusal.message), offer], button, {"general": "1"}) from None
    return redirect(home_url(desk))


def _ask_about_absent(desk: Desk) -> None:
    event = desk.event
    absent = progress.not_checked_in(event)
    if not absent or "confirm" in desk.request.POST:
        return
    lines = [
        say(first_few([event.label[team.id] for team in absent], _NAMES_SHOWN)),
        gettext("They are marked as withdrawn. Check them in when they arrive, and they are paired again."),
    ]
    starting = attendance.leave_out_absent(event)
    if starting.rules.top_cut != event.rules.top_cut:
        sizes = {"planned": event.rules.top_cut, "present": starting.remaining, "cut": starting.rules.top_cut}
        lines.append(gettext("With %(present)s present, the top %(planned)s becomes a top %(cut)s.") % sizes)
    title = ngettext("%(count)s has not checked in", "%(count)s have not checked in", len(absent))
    raise Question(title % {"count": len(absent)}, lines, gettext("Pair without them"), {"confirm": "1"})


def _ask_about_registrations(desk: Desk) -> None:
    if desk.event.rounds or "unapproved" in desk.request.POST:
        return
    with_a_place = desk.tournament.registrations.all()[: free_places(desk.tournament, desk.event)]
    names: list[object] = list(with_a_place.values_list("name", flat=True))
    if not names:
        return
    title = ngettext(
        "%(count)s registration is not approved", "%(count)s registrations are not approved", len(names)
    )
    lines = [
        say(first_few(names, _NAMES_SHOWN)),
        gettext("To have them in round 1, cancel and approve them first."),
    ]
    raise Question(title % {"count": len(names)}, lines, gettext("Pair without them"), {"unapproved": "1"})


def _ask_about_left_over(desk: Desk, key: RoundKey) -> None:
    event = desk.event
    round_ = event.find_round(key)
    if round_ is None or "left_over" in desk.request.POST:
        return
    left_over = [bye.team for bye in round_.byes if bye.is_left_over and not event.team[bye.team].withdrawn]
    if left_over:
        lines = [
            say(first_few([event.label[team] for team in left_over], _NAMES_SHOWN)),
            gettext("They get no points for this round. To give them the bye or an opponent, cancel."),
        ]
        raise Question(gettext("Left without an opponent"), lines, gettext("Close round"), {"left_over": "1"})


@at_desk(Role.ORGANISER, "POST")
def pair(desk: Desk, key: RoundKey) -> HttpResponse:
    if desk.event.find_round(key):
        return redirect(home_url(desk))
    desk.relies_on(topics.ROUNDS, topics.ENTRIES, topics.RULES)
    _ask_about_registrations(desk)
    _ask_about_absent(desk)

    def step(event: Event, general_rules: bool) -> Event:
        return progress.pair_round(attendance.leave_out_absent(event), key, general_rules=general_rules)

    return _advance(desk, step)


@at_desk(Role.ORGANISER, "POST")
def close(desk: Desk, key: RoundKey) -> HttpResponse:
    round_ = desk.event.find_round(key)
    if round_ and round_.state == "closed":
        desk.relies_on()  # That someone else has closed it too needs no question.
    else:
        desk.relies_on(topics.ROUNDS)
        _ask_about_left_over(desk, key)
    try:
        return _advance(desk, lambda event, general: progress.close_round(event, key, general_rules=general))
    except Conflict as refusal:
        messages.info(desk.request, say(refusal.message))
        return redirect(desk.url())


@at_desk(Role.ORGANISER, "POST")
def publish(desk: Desk, key: RoundKey) -> HttpResponse:
    round_ = desk.event.find_round(key)
    if round_ and round_.state != "draft":
        return redirect(home_url(desk))
    desk.relies_on(topics.ROUNDS, *([] if desk.event.published_rounds else [topics.ENTRIES]))
    _ask_about_absent(desk)
    # Leaving people out changes the draft, which the organiser should then see before anyone else does.
    if progress.not_checked_in(desk.event):
        desk.change(attendance.leave_out_absent)
    else:
        desk.change(lambda event: progress.publish_round(event, key))
    return redirect(home_url(desk))


@at_desk(Role.ORGANISER, "POST")
def pair_again(desk: Desk, key: RoundKey) -> HttpResponse:
    return _advance(desk, lambda event, general: progress.pair_draft_again(event, key, general_rules=general))


@at_desk(Role.ORGANISER)
def undo(desk: Desk, key: RoundKey) -> HttpResponse:
    name = say(round_name(desk.event, key))
    if desk.request.method == "POST":
        desk.relies_on(topics.ROUNDS, topics.RESULTS)
        desk.change(lambda event: progress.undo_round(event, key))
        messages.success(desk.request, gettext("%(round)s was undone.") % {"round": name})
        return redirect(home_url(desk))
    if key != desk.event.current:
        return redirect(home_url(desk))
    round_ = desk.round(key)
    counts = {"pairings": len(round_.fights), "results": len(round_.fights) - len(round_.missing)}
    lines = [gettext("This takes away its pairings (%(pairings)s) and results (%(results)s).") % counts]
    undone = progress.undo_round(desk.event, key)
    if undone.current:
        lines.append(
            gettext("%(round)s is opened again.") % {"round": say(round_name(undone, undone.current))}
        )
    lines += map(say, side_effects(desk.event, undone))
    lines.append(gettext("You can restore it from the history."))
    if reports := desk.tournament.reports.count():
        template = gettext(
            "Competitors’ reports that are not confirmed (%(count)s) go for good, and must be made again."
        )
        lines.append(template % {"count": reports})
    raise Question(gettext("Undo: %(round)s") % {"round": name}, lines, gettext("Undo this round"))


@at_desk(Role.ORGANISER)
def share_places(desk: Desk) -> HttpResponse:
    if desk.request.method == "POST":
        desk.relies_on(topics.ROUNDS, topics.RESULTS)
        desk.change(progress.share_places)
        return redirect(home_url(desk))
    event = desk.event
    lines = [
        say(first_few([event.label[team] for team in group])) for group in desk.snapshot.table.critical_ties
    ]
    lines.append(
        gettext(
            "They share their place with no further play-off. On the line of a top cut, the better seed goes on."
        )
    )
    raise Question(gettext("Share the places"), lines, gettext("Share the places"))


@at_desk(Role.ORGANISER, "POST")
def clock(desk: Desk) -> HttpResponse:
    desk.relies_on(topics.ROUNDS)
    command, posted = desk.request.POST.get("command", ""), desk.request.POST
    run_clock(desk.tournament, desk.actor, command, whole_number(posted.get("minutes", "5")) or 0)
    return redirect(home_url(desk))
