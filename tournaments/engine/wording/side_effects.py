"""What a change does beyond what was asked for. The organiser is told, and so is the history."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping

from tournaments.engine.rules import ByeKind
from tournaments.engine.text import number_text
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.messages import Message, first_few, gettext_noop
from tournaments.engine.wording.names import fight_name

_NAMES_SHOWN = 40
_LAPSED = gettext_noop("Round %(number)s: the absence of %(names)s no longer counts (%(kind)s).")
_KEPT = gettext_noop("Round %(number)s will be paired without %(names)s (%(kind)s).")
_BACK = gettext_noop("Round %(number)s: the absence of %(names)s counts again (%(kind)s).")


def side_effects(before: TournamentState, after: TournamentState) -> list[Message]:
    return [*_absences(before, after), *_moved_adjustments(before, after), *_standing_forfeits(before, after)]


def _absences(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    """Of the rounds that come, go or are published. Those of any other round change only on request."""
    if before.published_rounds == after.published_rounds and len(before.rounds) == len(after.rounds):
        return
    last_unaffected = min(before.published_rounds, after.published_rounds)
    last_affected = max(len(before.rounds), len(after.rounds))
    affected = range(last_unaffected + 1, last_affected + 1)
    old = _absences_in(before, affected, after.team)
    new = _absences_in(after, affected, after.team)
    lapsed = {absence: kind for absence, kind in old.items() if new.get(absence) != kind}
    kept = {(number, team): kind for (number, team), kind in new.items() if number > len(after.rounds)}
    back = {
        absence: kind for absence, kind in new.items() if old.get(absence) != kind and absence not in kept
    }
    for template, absences in ((_LAPSED, lapsed), (_KEPT, kept), (_BACK, back)):
        yield from _by_round_and_kind(after, template, absences)


def _absences_in(
    tournament: TournamentState, rounds: range, teams: Container[int]
) -> dict[tuple[int, int], ByeKind]:
    absences = tournament.absences().items()
    return {(number, team): kind for (number, team), kind in absences if number in rounds and team in teams}


def _by_round_and_kind(
    tournament: TournamentState, template: str, absences: Mapping[tuple[int, int], ByeKind]
) -> Iterator[Message]:
    names: dict[tuple[int, ByeKind], list[object]] = defaultdict(list)
    for (number, team), kind in sorted(absences.items()):
        names[number, kind].append(tournament.label[team])
    for (number, kind), absent in names.items():
        yield Message(
            template, number=number, names=first_few(absent, _NAMES_SHOWN), kind=Message(BYE_NAMES[kind])
        )


def _moved_adjustments(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    if before.adjustments == after.adjustments:
        return
    gone = {each._replace(round=0) for each in set(before.adjustments) - set(after.adjustments)}
    for each in after.adjustments:
        if each._replace(round=0) in gone and after.adjustments.count(each) > before.adjustments.count(each):
            if each.round:
                template = gettext_noop(
                    "%(points)s for %(name)s (%(reason)s) now counts from round %(number)s."
                )
            else:
                template = gettext_noop("%(points)s for %(name)s (%(reason)s) now counts from the start.")
            name, points = after.label[each.team], number_text(each.points)
            yield Message(template, points=points, name=name, reason=each.reason, number=each.round)


def _standing_forfeits(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    if before.teams is after.teams or not after.rounds or after.rounds[-1].state != "open":
        return
    for fight in after.rounds[-1].fights:
        if not fight.forfeit:
            continue
        for team in fight.pair:
            was_withdrawn = team in before.team and before.team[team].withdrawn
            if was_withdrawn and not after.team[team].withdrawn and team != fight.winner:
                template = gettext_noop("%(name)s is back, and the forfeit in %(fight)s stands.")
                yield Message(template, name=after.label[team], fight=fight_name(after, fight))
