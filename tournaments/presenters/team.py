"""One team's view of the event."""

from django.utils.translation import gettext

from tournaments.engine.rules import Side
from tournaments.engine.text import number_text
from tournaments.engine.tournament import VACANT, Fight, Team, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES, bye_name
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import read_result, result_sentence
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.standings import Context, entry_message, fight_message
from tournaments.presenters.text import say
from tournaments.selectors.snapshots import Snapshot


def members_text(team: Team) -> str:
    return ", ".join(name for name in team.members if name != VACANT)


def about(team: Team) -> str:
    fide_id = team.fide_id and f"FIDE {team.fide_id}"
    facts = (team.club, team.federation, str(team.rating or ""), fide_id, members_text(team))
    return " · ".join(filter(None, facts))


def absences(state: TournamentState, team: Team) -> list[tuple[int, str]]:
    """Granted for rounds past, and announced for those to come."""
    past = [
        (number, bye.kind)
        for number, round_ in enumerate(state.rounds, 1)
        for bye in round_.byes
        if bye.team == team.id and bye.is_absence
    ]
    return [(number, gettext(BYE_NAMES[kind])) for number, kind in (*past, *team.absences)]


def where_now(state: TournamentState, team: Team) -> Context | None:
    """Its table, side and opponent in the running round."""
    key = state.current
    round_ = state.find_round(key) if key else None
    if key is None or round_ is None or round_.state != "open":
        return None
    now: Context = {"round": say(round_name(state, key))}
    fights = [fight for fight in round_.fights if team.id in (fight.a, fight.b)]
    if not fights:
        bye = round_.bye_of(team.id)
        return now | {"where": gettext(bye_name(bye)) if bye else gettext("Not paired")}
    fight = next((fight for fight in fights if fight.result is None), fights[-1])
    opponent = fight.b if fight.a == team.id else fight.a
    return {
        "round": say(round_name(state, key, fight)),
        "where": where_text(state, fight.table),
        "side": _side_of(fight, team),
        "opponent": state.team[opponent],
        "opponent_name": state.label[opponent],
        "verdict": say(result_sentence(state, fight)) if fight.result else "",
        "why": fight_line(state, fight)["why"],
    }


def _side_of(fight: Fight, team: Team) -> Side:
    return "a" if fight.a == team.id else "b"


def _from_own_side(state: TournamentState, fight: Fight, team: Team) -> str:
    side = _side_of(fight, team)
    return say(read_result(state, fight).told(fight_message(state, fight, side), side))


def results(snapshot: Snapshot, team: Team) -> list[Context]:
    state, record = snapshot.public, snapshot.row[team.id].record
    if not record.ranked:
        return []
    lines = []
    for number, outcome in enumerate(record.outcomes, 1):
        what = (
            _from_own_side(state, outcome.fight, team)
            if outcome.fight
            else say(entry_message(state, outcome))
        )
        points = "" if outcome.kind == "pending" else number_text(outcome.points)
        lines.append({"round": str(number), "what": what, "points": points})
    for key, round_ in state.all_rounds():
        if key.stage == "rounds":
            continue
        for fight in round_.fights:
            if team.id in (fight.a, fight.b):
                name = say(round_name(state, key, fight))
                lines.append({"round": name, "what": _from_own_side(state, fight, team)})
    return lines


def rank_chart(snapshot: Snapshot, team: Team) -> Context | None:
    """Points of a line drawing, 320 by 130, with the team's best rank at the top."""
    rounds = len(snapshot.public.rounds)
    if rounds < 2 or not snapshot.row[team.id].record.ranked:
        return None
    ranks = [after[team.id] for after in snapshot.ranks_by_round]
    best, spread = min(ranks), max(ranks) - min(ranks) or 1
    return {
        "dots": [
            {
                "round": str(index + 1),
                "rank": str(rank),
                "x": str(20 + 280 * index // (rounds - 1)),
                "y": str(24 + 76 * (rank - best) // spread),
                "labelled": rounds <= 15 or index % 4 == 0,
            }
            for index, rank in enumerate(ranks)
        ]
    }
