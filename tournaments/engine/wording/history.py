"""What differs between two states of a tournament, in words: the lines of its history."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields

from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.results import FightResult
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Adjustment, Fight, Round, Team, TournamentState
from tournaments.engine.wording.labels import LABELS, bye_name, setting_text
from tournaments.engine.wording.messages import Message, first_few, gettext_noop
from tournaments.engine.wording.names import fight_name, round_name
from tournaments.engine.wording.readings import result_sentence
from tournaments.engine.wording.side_effects import side_effects

_FROM_TO = gettext_noop("%(what)s: from “%(before)s” to “%(after)s”.")
_RESULTS_WENT = gettext_noop("Results taken away (%(count)s): %(results)s.")
_RESULTS_CAME = gettext_noop("Results brought in (%(count)s): %(results)s.")
_MOST_LINES = 40
_MOST_RESULTS = 60


def describe_changes(before: TournamentState, after: TournamentState) -> list[Message]:
    lines = [
        *_settings(before, after),
        *_teams(before, after),
        *_rounds(before, after),
        *_wishes(before, after),
    ]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [Message(gettext_noop("And %(count)s more."), count=len(lines) - _MOST_LINES)]
    return [*lines, *side_effects(before, after)]


def loses_teams(before: TournamentState, after: TournamentState) -> bool:
    return before.teams is not after.teams and bool(before.team.keys() - after.team.keys())


def loses_rounds(before: TournamentState, after: TournamentState) -> bool:
    """Whether a round, a result, a pairing made by hand or the chance of a play-off has gone."""
    for key, old in before.all_rounds():
        new = after.find_round(key)
        if new is None:
            return True
        if new.fights is not old.fights:
            kept = {(fight.a, fight.b) for fight in new.fights}
            if any(has_begun(fight) and (fight.a, fight.b) not in kept for fight in old.fights):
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


def _settings(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    if before.name != after.name:
        yield _from_to(Message(LABELS["name"]), before.name, after.name)
    if before.rules is not after.rules:
        yield from rule_changes(before.rules, after.rules)
    for field, old, new in zip(before.details._fields, before.details, after.details, strict=True):
        if old != new:
            yield _from_to(Message(LABELS[field]), old, new)
    if after.places_shared and not before.places_shared:
        yield Message(gettext_noop("Places that were still level are shared."))


def _teams(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    if before.teams is after.teams:
        return
    added = [after.label[team] for team in after.team if team not in before.team]
    if added:
        yield Message(gettext_noop("Added (%(count)s): %(names)s."), count=len(added), names=first_few(added))
    removed = [before.label[team] for team in before.team if team not in after.team]
    if removed:
        yield Message(gettext_noop("Removed: %(names)s."), names=first_few(removed))
    staying = [team for team in after.teams if team.id in before.team]
    old_order = [team for team in before.team if team in after.team]
    if [team.id for team in staying] != old_order:
        yield Message(gettext_noop("The seed order was changed."))
    paired = max(len(before.rounds), len(after.rounds))
    for team in staying:
        if team != before.team[team.id]:
            yield from _team(before.team[team.id], team, before.label[team.id], paired)


def _team(before: Team, after: Team, name: str, paired: int) -> Iterator[Message]:
    # Pairing a round turns its absences into byes, which is no change to the team.
    before, after = before.with_absences_after(paired), after.with_absences_after(paired)
    for field, old, new in zip(Team._fields, before, after, strict=True):
        if old == new or field in ("member_ids", "retired_member_id"):
            continue
        if field == "withdrawn":
            template = gettext_noop("%(name)s withdrew.") if new else gettext_noop("%(name)s was reinstated.")
            yield Message(template, name=name)
        else:
            what = Message("%(name)s, %(field)s", name=name, field=Message(LABELS[field]))
            yield _from_to(what, setting_text(field, old), setting_text(field, new))


def _rounds(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    for key, gone in before.all_rounds():
        if after.find_round(key) is None:
            name = round_name(before, key)
            yield Message(gettext_noop("%(round)s was undone."), round=name)
            yield from _in_round(name, _results(before, _RESULTS_WENT, gone.fights))
    for key, new in after.all_rounds():
        old, name = before.find_round(key), round_name(after, key)
        if old is None:
            yield Message(gettext_noop("%(round)s was paired."), round=name)
            yield from _in_round(name, _results(after, _RESULTS_CAME, new.fights))
        elif old is not new:
            yield from _in_round(name, _round(before, after, old, new))


def _in_round(name: Message, lines: Iterable[Message]) -> Iterator[Message]:
    for line in lines:
        yield Message("%(round)s · %(line)s", round=name, line=line)


def _results(tournament: TournamentState, template: str, fights: Iterable[Fight]) -> Iterator[Message]:
    """Of fights that come or go as a whole. A score sheet that has been started counts as one."""
    begun = [fight for fight in fights if has_begun(fight)]
    results = [
        Message(
            "%(fight)s: %(result)s",
            fight=fight_name(tournament, fight),
            result=result_sentence(tournament, fight),
        )
        for fight in begun[: _MOST_RESULTS + 1]
    ]
    if begun:
        yield Message(template, count=len(begun), results=first_few(results, _MOST_RESULTS))


def _round(before: TournamentState, after: TournamentState, old: Round, new: Round) -> Iterator[Message]:
    if old.fights is not new.fights:
        yield from _fights(before, after, old, new)
    yield from _byes(after, old, new)
    if old.state == new.state:
        return
    if old.state == "draft":
        yield Message(gettext_noop("Published."))
    elif new.state == "closed":
        yield Message(gettext_noop("Closed."))
    else:
        yield Message(gettext_noop("Opened again."))


def _fights(before: TournamentState, after: TournamentState, old: Round, new: Round) -> Iterator[Message]:
    gone = {(fight.a, fight.b): fight for fight in old.fights}
    come = []
    for fight in new.fights:
        was = gone.pop((fight.a, fight.b), None)
        if was is None:
            come.append(fight)
        elif was is not fight:
            yield from _fight(after, was, fight)
    if gone or come:
        old_names = first_few([fight_name(before, fight) for fight in gone.values()])
        new_names = first_few([fight_name(after, fight) for fight in come])
        yield _from_to(Message(LABELS["pairing"]), old_names or "–", new_names or "–")
        yield from _results(before, _RESULTS_WENT, gone.values())
        yield from _results(after, _RESULTS_CAME, come)


def _byes(tournament: TournamentState, old: Round, new: Round) -> Iterator[Message]:
    old_names = {bye.team: bye_name(bye) for bye in old.byes}
    new_names = {bye.team: bye_name(bye) for bye in new.byes}
    for team in sorted(old_names.keys() | new_names.keys()):
        old_name, new_name = old_names.get(team, "–"), new_names.get(team, "–")
        if team in tournament.team and old_name != new_name:
            yield _from_to(tournament.label[team], Message(old_name), Message(new_name))


def _sheet_facts(fight: Fight) -> list[object]:
    """Without the spelling of the members' names, which changes with the team and not with the sheet."""
    return [(bout.a_member or bout.a, bout.b_member or bout.b, bout.calls) for bout in fight.bouts]


def _fight(tournament: TournamentState, before: Fight, after: Fight) -> Iterator[Message]:
    if _sheet_facts(before) != _sheet_facts(after):
        yield Message(
            gettext_noop("%(fight)s: the score sheet now reads %(bouts)s."),
            fight=fight_name(tournament, after),
            bouts=[f"{bout.a} – {bout.b} [{' '.join(bout.calls)}]" for bout in after.bouts],
        )
    if FightResult.of(before) != FightResult.of(after):
        yield _from_to(
            fight_name(tournament, after),
            result_sentence(tournament, before),
            result_sentence(tournament, after),
        )


def _wishes(before: TournamentState, after: TournamentState) -> Iterator[Message]:
    yield from _adjustments_only_in(after, before, gettext_noop("%(name)s was given %(points)s: %(reason)s"))
    yield from _groups_only_in(after, before, gettext_noop("Kept apart: %(names)s."))
    yield from _adjustments_only_in(
        before, after, gettext_noop("Lifted: %(points)s for %(name)s: %(reason)s")
    )
    yield from _groups_only_in(before, after, gettext_noop("No longer kept apart: %(names)s."))


def _groups_only_in(tournament: TournamentState, other: TournamentState, template: str) -> Iterator[Message]:
    if tournament.apart is other.apart:
        return
    groups = set(tournament.apart) - set(other.apart)
    for group in sorted(groups, key=lambda group: group.teams):
        names = [tournament.label[team] for team in group.teams]
        yield Message(template, names=first_few(names))


def _adjustments_only_in(
    tournament: TournamentState, other: TournamentState, template: str
) -> Iterator[Message]:
    if tournament.adjustments is other.adjustments:
        return
    for each in (_adjustments_of(tournament) - _adjustments_of(other)).elements():
        name = tournament.label[each.team]
        yield Message(template, name=name, points=number_text(each.points), reason=each.reason)


def _adjustments_of(tournament: TournamentState) -> Counter[Adjustment]:
    """Without their rounds: one that has only moved was neither given nor lifted."""
    return Counter(each._replace(round=0) for each in tournament.adjustments if not each.advance)
