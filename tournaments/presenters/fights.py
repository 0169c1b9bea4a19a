"""Pairings as they are listed, entered and printed."""

from collections.abc import Iterable

from django.utils.translation import gettext

from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text, searchable
from tournaments.engine.tournament import Fight, Round, RoundKey, Team, TournamentState
from tournaments.engine.wording.labels import bye_name
from tournaments.engine.wording.names import fight_title
from tournaments.engine.wording.readings import read_result
from tournaments.engine.wording.vocabulary import (
    area_name,
    area_of,
    club_beside_label,
    points_phrase,
    table_name,
)
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say


def result_view(state: TournamentState, fight: Fight) -> Context:
    """What `components/result.html` shows. It is empty until there is a result."""
    if fight.result is None:
        return {}
    reading = read_result(state, fight)
    return {
        "text": say(reading.between_names),
        "remark": say(reading.remark or ""),
        "winner": fight.result if fight.winner else "",
        "won": gettext("%(name)s won") % {"name": state.label[fight.winner]} if fight.winner else "",
    }


def area_text(state: TournamentState, table: int) -> str:
    """The area, and the fight's place in its running order."""
    area = area_of(state, table)
    return f"{say(area_name(state, area))} · {(table - 1) // state.rules.areas + 1}" if area else ""


def where_text(state: TournamentState, table: int) -> str:
    return area_text(state, table) or say(table_name(state, table))


def area_links(state: TournamentState) -> list[Context]:
    return [{"number": area, "name": say(area_name(state, area))} for area in range(1, state.rules.areas + 1)]


def _side(state: TournamentState, team: int, points: str, won: bool) -> Context:
    withdrawn = gettext("withdrawn") if state.team[team].withdrawn else ""
    aside = " · ".join(filter(None, (points, club_beside_label(state, team), withdrawn)))
    return {"id": str(team), "name": state.label[team], "points": points, "aside": aside, "won": won}


def _third_place(state: TournamentState, fight: Fight) -> str:
    return say(fight_title(state, fight) or "")


def _group(letter: str) -> str:
    return letter and gettext("Group %(letter)s") % {"letter": letter}


def _marks(fight: Fight) -> list[str]:
    reason, marks = fight.reason, []
    if reason and reason.points_a != reason.points_b:
        marks.append(gettext("Float"))
    if reason and reason.meetings:
        marks.append(gettext("Rematch"))
    if fight.forfeit:
        marks.append(gettext("Double forfeit") if fight.result == "neither" else gettext("Forfeit"))
    return marks


def fight_line(state: TournamentState, fight: Fight) -> Context:
    reason = fight.reason
    shown = result_view(state, fight)
    return {
        "id": f"{fight.a}-{fight.b}",
        "table": str(fight.table),
        "area": area_text(state, fight.table),
        "a": _side(state, fight.a, number_text(reason.points_a) if reason else "", fight.result == "a"),
        "b": _side(state, fight.b, number_text(reason.points_b) if reason else "", fight.result == "b"),
        "result": fight.result or "",
        "shown": shown,
        "text": shown.get("text", ""),
        "third_place": _third_place(state, fight),
        "group": _group(reason.group) if reason else "",
        "marks": _marks(fight),
        "why": " ".join(map(say, reasons(state, fight))),
        "has_sheet": bool(fight.bouts),
    }


def bye_lines(state: TournamentState, round_: Round, only: set[int] | None = None) -> list[Context]:
    """The bye for an odd number comes last."""
    worth = say(points_phrase(state.rules.points.for_bye("pairing")))
    odd_number = gettext("An odd number were present. The bye is worth %(points)s.") % {"points": worth}
    return [
        {
            "id": str(bye.team),
            "name": state.label[bye.team],
            "kind": gettext(bye_name(bye)),
            "group": _group(bye.group),
            "why": odd_number if bye.group else "",
        }
        for bye in sorted(round_.byes, key=lambda bye: bye.kind == "pairing")
        if only is None or bye.team in only
    ]


def by_name(state: TournamentState, round_: Round) -> list[tuple[Team, Fight | str]]:
    """Each team's fight, or the name of its bye, in alphabetical order."""
    places: list[tuple[Team, Fight | str]] = [(state.team[t], f) for f in round_.fights for t in (f.a, f.b)]
    places += [(state.team[bye.team], gettext(bye_name(bye))) for bye in round_.byes]
    return sorted(places, key=lambda place: searchable(state.label[place[0].id]))


def place_lines(state: TournamentState, places: Iterable[tuple[Team, Fight | str]]) -> list[Context]:
    lines = []
    for team, place in places:
        line = {"id": str(team.id), "name": state.label[team.id], "table": "", "bye": ""}
        if isinstance(place, str):
            line["bye"] = place
        else:
            is_a = place.a == team.id
            line["table"] = area_text(state, place.table) or str(place.table)
            line["side"] = "a" if is_a else "b"
            line["opponent"] = state.label[place.b if is_a else place.a]
            line["third_place"] = _third_place(state, place)
        lines.append(line)
    return lines


def game_scores(rules: Rules, key: RoundKey) -> list[str]:
    """The usual scores of a best-of match, from the first side's best to its worst."""
    if rules.scoring != "games" or rules.best_of == 1:
        return []
    needed = rules.best_of // 2 + 1
    wins = [(needed, lost) for lost in range(rules.best_of - needed + 1)]
    level = [(needed - 1, needed - 1)] if key.stage == "rounds" else []
    return [f"{a}–{b}" for a, b in (*wins, *level, *((b, a) for a, b in reversed(wins)))]
