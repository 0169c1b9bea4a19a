"""What differs between two states of an event, in words: the lines of its history."""

from collections.abc import Iterator
from dataclasses import fields

from tournaments.engine.event import Event, Fight, Round, Team
from tournaments.engine.labels import BYE_NAMES, LABELS, setting_text
from tournaments.engine.messages import Message, first_few, gettext_noop
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text
from tournaments.engine.verdicts import Verdict, verdict_name
from tournaments.engine.words import fight_name, round_name

_FROM_TO = gettext_noop("%(what)s: from “%(before)s” to “%(after)s”.")
_MOST_LINES = 40


def describe_changes(before: Event, after: Event) -> list[Message]:
    lines = [
        *_settings(before, after),
        *_teams(before, after),
        *_rounds(before, after),
        *_wishes(before, after),
    ]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [Message(gettext_noop("And %(count)s more."), count=len(lines) - _MOST_LINES)]
    return lines


def loses_teams(before: Event, after: Event) -> bool:
    return before.teams is not after.teams and bool(before.team.keys() - after.team.keys())


def loses_rounds(before: Event, after: Event) -> bool:
    """Whether a round, a result, a pairing made by hand or the chance of a play-off has gone."""
    for key, old in before.all_rounds():
        new = after.find_round(key)
        if new is None:
            return True
        if new.fights is not old.fights:
            kept = {(fight.a, fight.b) for fight in new.fights}
            if any(fight.result and (fight.a, fight.b) not in kept for fight in old.fights):
                return True
            if old.is_edited and not new.is_edited:
                return True
    return after.places_shared and not before.places_shared


def _from_to(what: object, before: object, after: object) -> Message:
    return Message(_FROM_TO, what=what, before=before, after=after)


def rule_changes(before: Rules, after: Rules) -> Iterator[Message]:
    for field in fields(Rules):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old != new and field.name in LABELS:
            texts = (setting_text(field.name, value) for value in (old, new))
            yield _from_to(Message(LABELS[field.name]), *texts)


def _settings(before: Event, after: Event) -> Iterator[Message]:
    if before.name != after.name:
        yield _from_to(Message(LABELS["name"]), before.name, after.name)
    if before.rules is not after.rules:
        yield from rule_changes(before.rules, after.rules)
    for field, old, new in zip(before.details._fields, before.details, after.details, strict=True):
        if old != new:
            yield _from_to(Message(LABELS[field]), old, new)
    if after.places_shared and not before.places_shared:
        yield Message(gettext_noop("Places that were still level are shared."))


def _teams(before: Event, after: Event) -> Iterator[Message]:
    if before.teams is after.teams:
        return
    if added := [team.name for team in after.teams if team.id not in before.team]:
        yield Message(
            gettext_noop("Added (%(count)s): %(names)s."), count=len(added), names=first_few([*added])
        )
    if removed := [team.name for team in before.teams if team.id not in after.team]:
        yield Message(gettext_noop("Removed: %(names)s."), names=first_few([*removed]))
    staying = [team for team in after.teams if team.id in before.team]
    if [team.id for team in staying] != [team.id for team in before.teams if team.id in after.team]:
        yield Message(gettext_noop("The seed order was changed."))
    paired = max(len(before.rounds), len(after.rounds))
    for team in staying:
        if team != before.team[team.id]:
            yield from _team(before.team[team.id], team, paired)


def _team(before: Team, after: Team, paired: int) -> Iterator[Message]:
    # Pairing a round turns its absences into byes, which is no change to the team.
    before, after = (
        team._replace(absences=tuple(each for each in team.absences if each.round > paired))
        for team in (before, after)
    )
    for field, old, new in zip(Team._fields, before, after, strict=True):
        if old == new:
            continue
        if field == "withdrawn":
            template = gettext_noop("%(name)s withdrew.") if new else gettext_noop("%(name)s was reinstated.")
            yield Message(template, name=after.name)
        else:
            what = Message("%(name)s, %(field)s", name=before.name, field=Message(LABELS[field]))
            yield _from_to(what, setting_text(field, old), setting_text(field, new))


def _rounds(before: Event, after: Event) -> Iterator[Message]:
    for key, _ in before.all_rounds():
        if after.find_round(key) is None:
            yield Message(gettext_noop("%(round)s was undone."), round=round_name(before, key))
    for key, new in after.all_rounds():
        old, name = before.find_round(key), round_name(after, key)
        if old is None:
            yield Message(gettext_noop("%(round)s was paired."), round=name)
        elif old is not new:
            for line in _round(before, after, old, new):
                yield Message("%(round)s · %(line)s", round=name, line=line)


def _round(before: Event, after: Event, old: Round, new: Round) -> Iterator[Message]:
    if old.fights is not new.fights:
        earlier = {(fight.a, fight.b): fight for fight in old.fights}
        fresh = []
        for fight in new.fights:
            was = earlier.pop((fight.a, fight.b), None)
            if was is None:
                fresh.append(fight_name(after, fight))
            elif was is not fight:
                yield from _fight(after, was, fight)
        if fresh or earlier:
            gone = first_few([fight_name(before, fight) for fight in earlier.values()])
            yield _from_to(Message(LABELS["pairing"]), gone, first_few([*fresh]))
    old_byes, new_byes = ({bye.team: bye.kind for bye in round_.byes} for round_ in (old, new))
    for team in sorted((old_byes.keys() | new_byes.keys()) & after.team.keys()):
        if old_byes.get(team) != new_byes.get(team):
            kinds = (Message(BYE_NAMES[byes[team]]) if team in byes else "–" for byes in (old_byes, new_byes))
            yield _from_to(after.team[team].name, *kinds)
    if old.state == "draft" != new.state:
        yield Message(gettext_noop("Published."))
    elif old.state != new.state:
        yield Message(gettext_noop("Closed.") if new.state == "closed" else gettext_noop("Opened again."))


def _fight(event: Event, before: Fight, after: Fight) -> Iterator[Message]:
    if before.bouts != after.bouts:
        yield Message(
            gettext_noop("%(fight)s: the score sheet now reads %(bouts)s."),
            fight=fight_name(event, after),
            bouts=[f"{bout.a} – {bout.b} [{' '.join(bout.calls)}]" for bout in after.bouts],
        )
    if Verdict.of(before) != Verdict.of(after):
        yield _from_to(fight_name(event, after), verdict_name(event, before), verdict_name(event, after))


def _wishes(before: Event, after: Event) -> Iterator[Message]:
    for event, other, adjusted, parted in (
        (
            after,
            before,
            gettext_noop("%(name)s was given %(points)s: %(reason)s"),
            gettext_noop("Kept apart: %(names)s."),
        ),
        (
            before,
            after,
            gettext_noop("Lifted: %(points)s for %(name)s: %(reason)s"),
            gettext_noop("No longer kept apart: %(names)s."),
        ),
    ):
        if len(event.adjustments) > len(other.adjustments):
            for each in event.adjustments:
                if each not in other.adjustments and not each.advance:
                    name = event.team[each.team].name
                    yield Message(adjusted, name=name, points=number_text(each.points), reason=each.reason)
        if event.apart is not other.apart:
            for group in sorted(set(event.apart) - set(other.apart), key=lambda group: group.teams):
                yield Message(parted, names=first_few([event.team[team].name for team in group.teams]))
