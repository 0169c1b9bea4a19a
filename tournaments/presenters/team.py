"""One team's view of the tournament."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from django.utils.translation import gettext

from tournaments.engine.rules import Side
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.records import RoundOutcome
from tournaments.engine.text import number_text
from tournaments.engine.tournament import VACANT, Fight, RoundKey, Team, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES, bye_name
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import read_result, result_sentence
from tournaments.engine.wording.vocabulary import club_beside_label
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.outcomes import fight_message, outcome_message
from tournaments.presenters.team_links import team_links
from tournaments.presenters.text import say
from tournaments.selectors.snapshots import Snapshot


class Whereabouts(TypedDict):
    """A team without a fight has only `round` and `where`."""

    round: str
    where: str
    side: NotRequired[Side]
    opponent: NotRequired[Team]
    opponent_name: NotRequired[str]
    fight_result: NotRequired[str]
    why: NotRequired[str]


class FoundTeam(TypedDict):
    id: str
    url: str
    name: str
    club: str
    now: Whereabouts | None


class ResultLine(TypedDict):
    round: str
    what: str
    points: str


def members_text(team: Team) -> str:
    return ", ".join(name for name in team.members if name != VACANT)


def about(team: Team) -> str:
    rating = str(team.rating) if team.rating else ""
    fide_id = f"FIDE {team.fide_id}" if team.fide_id else ""
    facts = (team.club, team.federation, rating, fide_id, members_text(team))
    return " · ".join(fact for fact in facts if fact)


def absences(state: TournamentState, team: Team) -> list[tuple[int, str]]:
    """Each round with the name of its bye: granted for rounds past, and announced for those to come."""
    found = []
    for number, round_ in enumerate(state.rounds, 1):
        bye = round_.bye_of(team.id)
        if bye and bye.is_absence:
            found.append((number, gettext(BYE_NAMES[bye.kind])))
    for absence in team.absences:
        found.append((absence.round, gettext(BYE_NAMES[absence.kind])))
    return found


def found_teams(state: TournamentState, teams: Iterable[Team], slug: str) -> list[FoundTeam]:
    team_pages = team_links(slug)
    return [_found_team(state, team, team_pages.of(team.id)) for team in teams]


def _found_team(state: TournamentState, team: Team, url: str) -> FoundTeam:
    return {
        "id": str(team.id),
        "url": url,
        "name": state.label[team.id],
        "club": club_beside_label(state, team.id),
        "now": where_now(state, team),
    }


def where_now(state: TournamentState, team: Team) -> Whereabouts | None:
    """Its table, side and opponent in the running round."""
    key = state.current
    if key is None:
        return None
    round_ = state.find_round(key)
    if round_ is None or round_.state != "open":
        return None
    fights = round_.fights_of(team.id)
    if fights:
        waiting = [fight for fight in fights if fight.result is None]
        return _in_fight(state, key, waiting[0] if waiting else fights[-1], team)
    bye = round_.bye_of(team.id)
    return {
        "round": say(round_name(state, key)),
        "where": gettext(bye_name(bye)) if bye else gettext("Not paired"),
    }


def _in_fight(state: TournamentState, key: RoundKey, fight: Fight, team: Team) -> Whereabouts:
    opponent = fight.opponent_of(team.id)
    return {
        "round": say(round_name(state, key, fight)),
        "where": where_text(state, fight.table),
        "side": _side_of(fight, team),
        "opponent": state.team[opponent],
        "opponent_name": state.label[opponent],
        "fight_result": say(result_sentence(state, fight)) if fight.result else "",
        "why": fight_line(state, fight)["why"],
    }


def results(snapshot: Snapshot, team: Team) -> list[ResultLine]:
    """Every round that counts for points, and then its fights in the other stages."""
    state = snapshot.public
    record = snapshot.row[team.id].record
    if not record.ranked:
        return []
    lines = [_outcome_line(state, number, outcome, team) for number, outcome in enumerate(record.outcomes, 1)]
    for key, round_ in state.all_rounds():
        if stage_of(key).counts_for_points:
            continue
        for fight in round_.fights_of(team.id):
            name = say(round_name(state, key, fight))
            lines.append({"round": name, "what": _from_own_side(state, fight, team), "points": ""})
    return lines


def _outcome_line(state: TournamentState, number: int, outcome: RoundOutcome, team: Team) -> ResultLine:
    if outcome.fight:
        what = _from_own_side(state, outcome.fight, team)
    else:
        what = say(outcome_message(state, outcome))
    points = "" if outcome.kind == "pending" else number_text(outcome.points)
    return {"round": str(number), "what": what, "points": points}


def _side_of(fight: Fight, team: Team) -> Side:
    return "a" if fight.a == team.id else "b"


def _from_own_side(state: TournamentState, fight: Fight, team: Team) -> str:
    side = _side_of(fight, team)
    how_it_went = fight_message(state, fight, side)
    return say(read_result(state, fight).told(how_it_went, side))
