"""Moving from round to round."""

from collections.abc import Callable, Iterable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext

from tournaments.engine import topics
from tournaments.engine.actions import attendance, progress
from tournaments.engine.pairing.dutch import NoLegalRound
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.messages import Conflict, first_few
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.side_effects import side_effects
from tournaments.forms.clock import ClockForm
from tournaments.presenters.asking import CONFIRMED, Question
from tournaments.presenters.text import say
from tournaments.selectors.guests import first_registered_names
from tournaments.selectors.reports import report_count
from tournaments.services.registration import free_places
from tournaments.services.tournaments import run_clock
from tournaments.views.manage.round_page import home_url
from tournaments.views.manage.visit import ManageVisit, Role, manage_view

_NAMES_SHOWN = 40


def _names(state: TournamentState, teams: Iterable[int]) -> str:
    return say(first_few([state.label[team] for team in teams], _NAMES_SHOWN))


def _advance(manage: ManageVisit, step: Callable[[TournamentState, bool], TournamentState]) -> HttpResponse:
    """Take a step that may pair a round. It is told whether the organiser has settled for the general rules."""
    general_rules = "general" in manage.request.POST
    try:
        manage.change(lambda state: step(state, general_rules))
    except NoLegalRound as refusal:
        offer = gettext(
            "You can take the best round under the general rules instead. Its pairings will be marked as such."
        )
        raise Question(
            title=gettext("FIDE’s rules allow no pairing"),
            lines=[say(refusal.message), offer],
            button=gettext("Pair by the general rules"),
            answer={"general": "1"},
        ) from None
    return redirect(home_url(manage))


def _ask_about_absent(manage: ManageVisit) -> None:
    state = manage.state
    absent = progress.not_checked_in(state)
    if not absent or manage.is_confirmed:
        return
    lines = [
        _names(state, [team.id for team in absent]),
        gettext("They are marked as withdrawn. Check them in when they arrive, and they are paired again."),
    ]
    starting = attendance.leave_out_absent(state)
    if starting.rules.top_cut != state.rules.top_cut:
        sizes = {"planned": state.rules.top_cut, "present": starting.remaining, "cut": starting.rules.top_cut}
        lines.append(gettext("With %(present)s present, the top %(planned)s becomes a top %(cut)s.") % sizes)
    title = ngettext("%(count)s has not checked in", "%(count)s have not checked in", len(absent))
    raise Question(title % {"count": len(absent)}, lines, gettext("Pair without them"), CONFIRMED)


def _ask_about_registrations(manage: ManageVisit) -> None:
    if manage.state.rounds or "unapproved" in manage.request.POST:
        return
    places = free_places(manage.tournament, manage.state)
    names = first_registered_names(manage.tournament, places)
    if not names:
        return
    title = ngettext(
        "%(count)s registration is not approved", "%(count)s registrations are not approved", len(names)
    )
    lines = [
        say(first_few([*names], _NAMES_SHOWN)),
        gettext("To have them in round 1, cancel and approve them first."),
    ]
    raise Question(title % {"count": len(names)}, lines, gettext("Pair without them"), {"unapproved": "1"})


def _ask_about_left_over(manage: ManageVisit, key: RoundKey) -> None:
    state = manage.state
    round_ = state.find_round(key)
    if round_ is None or "left_over" in manage.request.POST:
        return
    left_over = [bye.team for bye in round_.byes if bye.is_left_over and not state.team[bye.team].withdrawn]
    if left_over:
        lines = [
            _names(state, left_over),
            gettext("They get no points for this round. To give them the bye or an opponent, cancel."),
        ]
        raise Question(gettext("Left without an opponent"), lines, gettext("Close round"), {"left_over": "1"})


@manage_view(Role.ORGANISER, "POST")
def pair(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    if manage.state.find_round(key):
        return redirect(home_url(manage))
    manage.relies_on(topics.ROUNDS, topics.ENTRIES, topics.RULES)
    _ask_about_registrations(manage)
    _ask_about_absent(manage)

    def step(state: TournamentState, general_rules: bool) -> TournamentState:
        return progress.pair_round(attendance.leave_out_absent(state), key, general_rules=general_rules)

    return _advance(manage, step)


@manage_view(Role.ORGANISER, "POST")
def close(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    round_ = manage.state.find_round(key)
    if round_ and round_.state == "closed":
        manage.relies_on()  # That someone else has closed it too needs no question.
    else:
        manage.relies_on(topics.ROUNDS)
        _ask_about_left_over(manage, key)

    def step(state: TournamentState, general_rules: bool) -> TournamentState:
        return progress.close_round(state, key, general_rules=general_rules)

    try:
        return _advance(manage, step)
    except Conflict as refusal:
        messages.info(manage.request, say(refusal.message))
        return redirect(manage.reverse("home"))


@manage_view(Role.ORGANISER, "POST")
def publish(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    round_ = manage.state.find_round(key)
    if round_ and round_.state != "draft":
        return redirect(home_url(manage))
    if manage.state.published_rounds:
        manage.relies_on(topics.ROUNDS)
    else:
        manage.relies_on(topics.ROUNDS, topics.ENTRIES)
    _ask_about_absent(manage)
    # Leaving people out changes the draft, which the organiser should then see before anyone else does.
    if progress.not_checked_in(manage.state):
        manage.change(attendance.leave_out_absent)
    else:
        manage.change(lambda state: progress.publish_round(state, key))
    return redirect(home_url(manage))


@manage_view(Role.ORGANISER, "POST")
def pair_again(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    def step(state: TournamentState, general_rules: bool) -> TournamentState:
        return progress.pair_draft_again(state, key, general_rules=general_rules)

    return _advance(manage, step)


@manage_view(Role.ORGANISER)
def undo(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    name = say(round_name(manage.state, key))
    if manage.request.method == "POST":
        manage.relies_on(topics.ROUNDS, topics.RESULTS)
        manage.change(lambda state: progress.undo_round(state, key))
        messages.success(manage.request, gettext("%(round)s was undone.") % {"round": name})
        return redirect(home_url(manage))
    if key != manage.state.current:
        return redirect(home_url(manage))
    title = gettext("Undo: %(round)s") % {"round": name}
    raise Question(title, _what_undoing_does(manage, key), gettext("Undo this round"))


def _what_undoing_does(manage: ManageVisit, key: RoundKey) -> list[str]:
    round_ = manage.round(key)
    counts = {"pairings": len(round_.fights), "results": len(round_.fights) - len(round_.missing)}
    lines = [gettext("This takes away its pairings (%(pairings)s) and results (%(results)s).") % counts]
    undone = progress.undo_round(manage.state, key)
    if undone.current:
        reopened = say(round_name(undone, undone.current))
        lines.append(gettext("%(round)s is opened again.") % {"round": reopened})
    lines += map(say, side_effects(manage.state, undone))
    lines.append(gettext("You can restore it from the history."))
    reports = report_count(manage.tournament)
    if reports:
        template = gettext(
            "Competitors’ reports that are not confirmed (%(count)s) go for good, and must be made again."
        )
        lines.append(template % {"count": reports})
    return lines


@manage_view(Role.ORGANISER)
def share_places(manage: ManageVisit) -> HttpResponse:
    if manage.request.method == "POST":
        manage.relies_on(topics.ROUNDS, topics.RESULTS)
        manage.change(progress.share_places)
        return redirect(home_url(manage))
    lines = []
    for tie in manage.snapshot.standings.critical_ties:
        names = first_few([manage.state.label[team] for team in tie])
        lines.append(say(names))
    lines.append(
        gettext(
            "They share their place with no further play-off. On the line of a top cut, the better seed goes on."
        )
    )
    raise Question(gettext("Share the places"), lines, gettext("Share the places"))


@manage_view(Role.ORGANISER, "POST")
def clock(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.ROUNDS)
    form = ClockForm(manage.request.POST)
    run_clock(manage.tournament, manage.actor, form.chosen_command(), form.chosen_minutes())
    return redirect(home_url(manage))
