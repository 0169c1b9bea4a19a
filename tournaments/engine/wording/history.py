"""What differs between two states of an event, in words: the lines of its history."""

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
    if added := [after.label[team.id] for team in after.teams if team.id not in before.team]:
        yield Message(
            gettext_noop("Added (%(count)s): %(names)s."), count=len(added), names=first_few([*added])
        )
    if removed := [before.label[team.id] for team in before.teams if team.id not in after.team]:
        yield Message(gettext_noop("Removed: %(names)s."), names=first_few([*removed]))
    staying = [team for team in after.teams if team.id in before.team]
    if [team.id for team in staying] != [team.id for team in before.teams if team.id in after.team]:
        yield Message(gettext_noop("The seed order was changed."))
    paired = max(len(before.rounds), len(after.rounds))
    for team in staying:
        if team != before.team[team.id]:
            yield from _team(before.team[team.id], team, before.label[team.id], paired)


def _team(before: Team, after: Team, name: str, paired: int) -> Iterator[Message]:
    # Pairing a round turns its absences into byes, which is no change to the team.
    before, after = (
        team._replace(absences=tuple(each for each in team.absences if each.round > paired))
        for team in (before, after)
    )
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
    results: list[object] = [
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
        earlier = {(fight.a, fight.b): fight for fight in old.fights}
        fresh = []
        for fight in new.fights:
            was = earlier.pop((fight.a, fight.b), None)
            if was is None:
                fresh.append(fight)
            elif was is not fight:
                yield from _fight(after, was, fight)
        if fresh or earlier:
            gone = first_few([fight_name(before, fight) for fight in earlier.values()])
            come = first_few([fight_name(after, fight) for fight in fresh])
            yield _from_to(Message(LABELS["pairing"]), gone or "–", come or "–")
            yield from _results(before, _RESULTS_WENT, earlier.values())
            yield from _results(after, _RESULTS_CAME, fresh)
    old_byes, new_byes = ({bye.team: bye_name(bye) for bye in round_.byes} for round_ in (old, new))
    for team in sorted((old_byes.keys() | new_byes.keys()) & after.team.keys()):
        if old_byes.get(team) != new_byes.get(team):
            kinds = (Message(byes[team]) if team in byes else "–" for byes in (old_byes, new_byes))
            yield _from_to(after.label[team], *kinds)
    if old.state == "draft" != new.state:
        yield Message(gettext_noop("Published."))
    elif old.state != new.state:
        yield Message(gettext_noop("Closed.") if new.state == "closed" else gettext_noop("Opened again."))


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
    for tournament, other, adjusted, parted in (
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
        for each in _adjustments_only_in(tournament, other):
            name = tournament.label[each.team]
            yield Message(adjusted, name=name, points=number_text(each.points), reason=each.reason)
        if tournament.apart is not other.apart:
            for group in sorted(set(tournament.apart) - set(other.apart), key=lambda group: group.teams):
                yield Message(parted, names=first_few([tournament.label[team] for team in group.teams]))


def _adjustments_only_in(tournament: TournamentState, other: TournamentState) -> Iterable[Adjustment]:
    """One that has only moved to another round is in both."""
    if tournament.adjustments is other.adjustments:
        return ()
    own, others = (
        Counter(each._replace(round=0) for each in state.adjustments if not each.advance)
        for state in (tournament, other)
    )
    return (own - others).elements()
