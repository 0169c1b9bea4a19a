"""Pairings as they are listed, entered and printed."""

from collections.abc import Iterable

from django.utils.translation import gettext

from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text, searchable
from tournaments.engine.tournament import Event, Fight, Round, RoundKey, Team
from tournaments.engine.wording.labels import bye_name
from tournaments.engine.wording.readings import read_result
from tournaments.engine.wording.vocabulary import (
    THIRD_PLACE,
    area_name,
    area_of,
    club_beside_label,
    is_for_third_place,
    points_phrase,
    table_name,
)
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say


def result_view(event: Event, fight: Fight) -> Context:
    """What `components/result.html` shows. It is empty until there is a result."""
    if fight.result is None:
        return {}
    reading = read_result(event, fight)
    return {
        "text": say(reading.between_names),
        "remark": say(reading.remark or ""),
        "winner": fight.result if fight.winner else "",
        "won": gettext("%(name)s won") % {"name": event.label[fight.winner]} if fight.winner else "",
    }


def area_text(event: Event, table: int) -> str:
    """The area, and the fight's place in its running order."""
    area = area_of(event, table)
    return f"{say(area_name(event, area))} · {(table - 1) // event.rules.areas + 1}" if area else ""


def where_text(event: Event, table: int) -> str:
    return area_text(event, table) or say(table_name(event, table))


def area_links(event: Event) -> list[Context]:
    return [{"number": area, "name": say(area_name(event, area))} for area in range(1, event.rules.areas + 1)]


def _side(event: Event, team: int, points: str, won: bool) -> Context:
    withdrawn = gettext("withdrawn") if event.team[team].withdrawn else ""
    aside = " · ".join(filter(None, (points, club_beside_label(event, team), withdrawn)))
    return {"id": str(team), "name": event.label[team], "points": points, "aside": aside, "won": won}


def _third_place(event: Event, fight: Fight) -> str:
    return gettext(THIRD_PLACE) if is_for_third_place(event, fight) else ""


def _group(letter: str) -> str:
    return letter and gettext("Group %(letter)s") % {"letter": letter}


def _marks(fight: Fight) -> list[str]:
    note, marks = fight.note, []
    if note and note.points_a != note.points_b:
        marks.append(gettext("Float"))
    if note and note.meetings:
        marks.append(gettext("Rematch"))
    if fight.forfeit:
        marks.append(gettext("Double forfeit") if fight.result == "neither" else gettext("Forfeit"))
    return marks


def fight_line(event: Event, fight: Fight) -> Context:
    note = fight.note
    shown = result_view(event, fight)
    return {
        "id": f"{fight.a}-{fight.b}",
        "table": str(fight.table),
        "area": area_text(event, fight.table),
        "a": _side(event, fight.a, number_text(note.points_a) if note else "", fight.result == "a"),
        "b": _side(event, fight.b, number_text(note.points_b) if note else "", fight.result == "b"),
        "result": fight.result or "",
        "shown": shown,
        "text": shown.get("text", ""),
        "third_place": _third_place(event, fight),
        "group": _group(note.group) if note else "",
        "marks": _marks(fight),
        "why": " ".join(map(say, reasons(event, fight))),
        "has_sheet": bool(fight.bouts),
    }


def bye_lines(event: Event, round_: Round, only: set[int] | None = None) -> list[Context]:
    """The bye for an odd number comes last."""
    worth = say(points_phrase(event.rules.points.for_bye("pairing")))
    odd_number = gettext("An odd number were present. The bye is worth %(points)s.") % {"points": worth}
    return [
        {
            "id": str(bye.team),
            "name": event.label[bye.team],
            "kind": gettext(bye_name(bye)),
            "group": _group(bye.group),
            "why": odd_number if bye.group else "",
        }
        for bye in sorted(round_.byes, key=lambda bye: bye.kind == "pairing")
        if only is None or bye.team in only
    ]


def by_name(event: Event, round_: Round) -> list[tuple[Team, Fight | str]]:
    """Each team's fight, or the name of its bye, in alphabetical order."""
    places: list[tuple[Team, Fight | str]] = [(event.team[t], f) for f in round_.fights for t in (f.a, f.b)]
    places += [(event.team[bye.team], gettext(bye_name(bye))) for bye in round_.byes]
    return sorted(places, key=lambda place: searchable(event.label[place[0].id]))


def place_lines(event: Event, places: Iterable[tuple[Team, Fight | str]]) -> list[Context]:
    lines = []
    for team, place in places:
        line = {"id": str(team.id), "name": event.label[team.id], "table": "", "bye": ""}
        if isinstance(place, str):
            line["bye"] = place
        else:
            is_a = place.a == team.id
            line["table"] = area_text(event, place.table) or str(place.table)
            line["side"] = "a" if is_a else "b"
            line["opponent"] = event.label[place.b if is_a else place.a]
            line["third_place"] = _third_place(event, place)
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
