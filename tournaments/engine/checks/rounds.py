"""The check that every round passes before it is stored. It shares no logic with the pairers."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Literal, NamedTuple

from tournaments.engine.pairing.systems import system_of
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Fight, Round, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop

FindingKind = Literal["rematch", "repeated_bye", "float", "side", "apart", "absence"]


class Finding(NamedTuple):
    kind: FindingKind
    teams: tuple[int, ...]
    message: Message

    @property
    def is_warning(self) -> bool:
        return self.kind != "float"

    @property
    def identity(self) -> tuple[FindingKind, frozenset[int]]:
        """The same whichever way round the teams stand."""
        return self.kind, frozenset(self.teams)


def refuse_unknown(teams: Iterable[int], known: Container[int]) -> None:
    if unknown := [team for team in teams if team not in known]:
        raise Refusal(gettext_noop("There is no entry with the id %(id)s."), id=min(unknown))


def refuse_impossible(tournament: TournamentState, round_: Round, expected: Iterable[int] = ()) -> None:
    """Refuse a round in which a team is unknown, against itself, doubled or missing."""

    def names(teams: Iterable[int]) -> list[object]:
        return first_few([tournament.label[team] for team in teams])

    places = Counter(round_.teams)
    refuse_unknown(places, tournament.team)
    alone = [fight.a for fight in round_.fights if fight.a == fight.b]
    if alone:
        raise Refusal(gettext_noop("Nobody can be their own opponent: %(names)s."), names=names(alone))
    doubled = [team for team, count in places.items() if count > 1]
    if doubled:
        raise Refusal(gettext_noop("In the round more than once: %(names)s."), names=names(doubled))
    missing = [team for team in expected if team not in places]
    if missing:
        raise Refusal(gettext_noop("Missing from the round: %(names)s."), names=names(missing))
    if not round_.fights:
        raise Refusal(gettext_noop("A round needs at least one pairing."))


def findings(before: TeamRecords, round_: Round) -> list[Finding]:
    """What an organiser should know of a possible round, given the rounds before it."""
    tournament = before.tournament
    kept_apart: dict[int, set[int]] = {}
    for index, group in enumerate(tournament.apart):
        if group.holds_in(before.rounds + 1):
            for team in group.teams:
                kept_apart.setdefault(team, set()).add(index)

    found = [finding for fight in round_.fights for finding in _in_fight(before, fight, kept_apart)]
    for bye in round_.byes:
        if bye.kind == "pairing" and before.by_team[bye.team].count("pairing"):
            text = Message(gettext_noop("%(name)s has had a bye before."), name=tournament.label[bye.team])
            found.append(Finding("repeated_bye", (bye.team,), text))
    return found


def _in_fight(before: TeamRecords, fight: Fight, kept_apart: dict[int, set[int]]) -> Iterator[Finding]:
    rules, label = before.tournament.rules, before.tournament.label
    a, b = before.by_team[fight.a], before.by_team[fight.b]

    def about_both(kind: FindingKind, template: str) -> Finding:
        return Finding(kind, (fight.a, fight.b), Message(template, a=label[fight.a], b=label[fight.b]))

    meetings = [outcome for outcome in a.outcomes if outcome.opponent == fight.b]
    if not system_of(rules).forfeits_are_meetings:
        meetings = [outcome for outcome in meetings if outcome.played]
    if meetings:
        yield about_both("rematch", gettext_noop("%(a)s and %(b)s have met before."))
    if a.points != b.points:
        yield about_both("float", gettext_noop("%(a)s and %(b)s are on different points."))
    clubs_apart = rules.keeps_clubs_apart(before.rounds + 1)
    same_club = clubs_apart and a.team.club and a.team.club.casefold() == b.team.club.casefold()
    if same_club or not kept_apart.get(fight.a, set()).isdisjoint(kept_apart.get(fight.b, ())):
        yield about_both("apart", gettext_noop("%(a)s and %(b)s were to be kept apart."))
    if rules.sides:
        for record, side in ((a, "a"), (b, "b")):
            sides_taken = [outcome.side for outcome in record.outcomes if outcome.played]
            if sides_taken[-2:] == [side, side]:
                template = gettext_noop("%(name)s takes the same side a third time running.")
                yield Finding("side", (record.team.id,), Message(template, name=label[record.team.id]))
