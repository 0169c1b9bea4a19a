"""What a change does beyond what was asked for. The organiser is told, and so is the history."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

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
    counts = (before.published_rounds, after.published_rounds, len(before.rounds), len(after.rounds))
    if counts[0] == counts[1] and counts[2] == counts[3]:
        return
    affected = range(min(counts) + 1, max(counts) + 1)
    old, new = (
        {
            place: kind
            for place, kind in tournament.absences().items()
            if place[0] in affected and place[1] in after.team
        }
        for tournament in (before, after)
    )
    lapsed = {place: kind for place, kind in old.items() if new.get(place) != kind}
    kept = {place: kind for place, kind in new.items() if place[0] > len(after.rounds)}
    back = {place: kind for place, kind in new.items() if old.get(place) != kind and place not in kept}
    for template, absences in ((_LAPSED, lapsed), (_KEPT, kept), (_BACK, back)):
        yield from _by_round_and_kind(after, template, absences)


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
        for team in (fight.a, fight.b) if fight.forfeit else ():
            is_back = team in before.team and before.team[team].withdrawn and not after.team[team].withdrawn
            if is_back and team != fight.winner:
                template = gettext_noop("%(name)s is back, and the forfeit in %(fight)s stands.")
                yield Message(template, name=after.label[team], fight=fight_name(after, fight))
