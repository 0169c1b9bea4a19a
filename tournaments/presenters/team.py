"""One team's view of the event."""

from django.utils.translation import gettext

from tournaments.engine.event import Event, Team
from tournaments.engine.labels import BYE_NAMES
from tournaments.engine.text import number_text
from tournaments.engine.verdicts import verdict_name
from tournaments.engine.words import round_name
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.standings import Context, entry_text
from tournaments.presenters.text import say
from tournaments.selectors.snapshots import Snapshot


def about(team: Team) -> str:
    fide_id = team.fide_id and f"FIDE {team.fide_id}"
    return " · ".join(
        filter(None, (team.club, team.federation, str(team.rating or ""), fide_id, ", ".join(team.members)))
    )


def absences(event: Event, team: Team) -> list[tuple[int, str]]:
    """Granted for rounds past, and announced for those to come."""
    past = [
        (number, bye.kind)
        for number, round_ in enumerate(event.rounds, 1)
        for bye in round_.byes
        if bye.team == team.id and bye.kind != "pairing"
    ]
    return [(number, gettext(BYE_NAMES[kind])) for number, kind in (*past, *team.absences)]


def where_now(event: Event, team: Team) -> Context | None:
    """Its table, side and opponent in the running round."""
    key = event.current
    round_ = event.find_round(key) if key else None
    if key is None or round_ is None or round_.state != "open":
        return None
    now: Context = {"round": say(round_name(event, key))}
    fights = [fight for fight in round_.fights if team.id in (fight.a, fight.b)]
    if not fights:
        kind = next((bye.kind for bye in round_.byes if bye.team == team.id), None)
        return now | {"where": gettext(BYE_NAMES[kind]) if kind else gettext("Not paired")}
    fight = next((fight for fight in fights if fight.result is None), fights[-1])
    return now | {
        "where": where_text(event, fight.table),
        "side": "a" if fight.a == team.id else "b",
        "opponent": event.team[fight.b if fight.a == team.id else fight.a],
        "verdict": say(verdict_name(event, fight)) if fight.result else "",
        "why": fight_line(event, fight)["why"],
    }


def results(snapshot: Snapshot, team: Team) -> list[Context]:
    event = snapshot.public
    lines = [
        {
            "round": str(number),
            "what": entry_text(event, entry),
            "score": "–".join(map(number_text, entry.score)) if entry.fight and entry.fight.score else "",
            "points": "" if entry.outcome == "pending" else number_text(entry.points),
        }
        for number, entry in enumerate(snapshot.row[team.id].record.entries, 1)
    ]
    for key, round_ in event.all_rounds():
        for fight in round_.fights if key.stage != "rounds" else ():
            if team.id in (fight.a, fight.b):
                what = f"{event.team[fight.a].name} – {event.team[fight.b].name}: {say(verdict_name(event, fight))}"
                lines.append({"round": say(round_name(event, key)), "what": what})
    return lines


def rank_chart(snapshot: Snapshot, team: Team) -> Context | None:
    """Points of a line drawing, 320 by 130, with the team's best rank at the top."""
    rounds = len(snapshot.public.rounds)
    if rounds < 2:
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
