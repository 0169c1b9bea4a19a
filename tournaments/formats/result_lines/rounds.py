"""Result lines to the rounds of a tournament.

The lines are read from the top. Each is a round's heading, a fight or a bye. Of the ways to read a line, the
first whose names are all known is taken; a tournament that has no teams yet learns them from the lines. Where
there are no headings, a new round starts as soon as a team comes up again. A bad line does not stop the
reading, so that one refusal can name every fault. The last round is left open.
"""

from dataclasses import dataclass, field, replace

from tournaments.engine.actions.results import record_result
from tournaments.engine.checks.tournament import check_tournament
from tournaments.engine.limits import MAX_ROUNDS
from tournaments.engine.results import FightResult
from tournaments.engine.rules import automatic_rounds
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Bye, Fight, Round, Team, TournamentState, swiss_round
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.readings import counts_bouts
from tournaments.formats.decoding import lines_of
from tournaments.formats.reading import check_size, on_line
from tournaments.formats.result_lines.grammar import (
    LONGEST_LINE,
    Parse,
    parses,
    round_heading,
    without_cells,
)
from tournaments.formats.result_lines.names import Names, similar_teams
from tournaments.formats.roster.other_content import is_column_headings

_MOST_FAULTS = 100  # By then it is some other text.


@dataclass
class _Round:
    line: int
    fights: list[Fight] = field(default_factory=list)
    byes: list[Bye] = field(default_factory=list)
    lines: dict[int, int] = field(default_factory=dict)  # by team


def read_result_lines(
    text: str, tournament: TournamentState, *, takes_misspellings: bool = False
) -> TournamentState:
    """The tournament with these rounds in place of its own.

    With `takes_misspellings`, a name that is nearly on the list is entered, for the caller to ask about.
    """
    check_size(text)
    lines = _lines_with_content(text)
    if not lines:
        raise Refusal(gettext_noop("There are no results. Write one to a line, as in “Ana - Dee 1-0”."))
    has_headings = any(round_heading(line.strip()) for line in lines.values() if len(line) < 80)
    sheet = _Sheet(tournament, has_headings, takes_misspellings)
    for number, line in lines.items():
        sheet.read(number, line)
        if len(sheet.faults) == _MOST_FAULTS:
            break
    faults = sheet.faults or _faults_of_whole_rounds(sheet.rounds)
    if faults:
        raise _all_of(faults)
    return _with_rounds(tournament, sheet.names.teams, sheet.rounds)


def _lines_with_content(text: str) -> dict[int, str]:
    lines = {}
    for number, line in enumerate(lines_of(text), 1):
        if any(map(str.isalnum, line)) and not is_column_headings(line):
            lines[number] = line
    return lines


class _Sheet:
    def __init__(self, tournament: TournamentState, has_headings: bool, takes_misspellings: bool) -> None:
        self.rules = tournament.rules
        self.names = Names(tournament.teams, tournament.retired_id)
        self.may_be_misspelt = tournament.teams if takes_misspellings else ()
        self.learns_names = not tournament.teams
        self.has_headings = has_headings
        self.rounds: list[_Round] = []
        self.faults: list[Refusal] = []

    def read(self, number: int, written: str) -> None:
        try:
            line = clean_text(without_cells(written), LONGEST_LINE)
            heading = round_heading(line)
            if heading is None:
                self._enter(number, self._parse(line))
                return
            self._start_round(number)
            if heading != len(self.rounds):
                raise Refusal(gettext_noop("Round %(number)s should come here."), number=len(self.rounds))
        except Refusal as cause:
            self.faults.append(on_line(number, cause))

    def _start_round(self, number: int) -> None:
        if len(self.rounds) == MAX_ROUNDS:
            raise Refusal(gettext_noop("A tournament has at most %(limit)s rounds."), limit=MAX_ROUNDS)
        self.rounds.append(_Round(number))

    def _parse(self, line: str) -> Parse:
        """The reading whose names are known; failing that, one that brings new names or shows the fault."""
        partly_known = []
        for parse in parses(line, self.rules):
            known = [bool(self.names.matching(name)) for name in parse.names]
            if all(known):
                return parse
            shows_a_wrong_name = any(known) and not self.learns_names
            if all(parse.names) and (parse.sure or shows_a_wrong_name):
                partly_known.append(parse)
        if not partly_known:
            raise Refusal(
                gettext_noop("“%(text)s” is not a result. Write it as “Ana - Dee 1-0” or “Eli bye”."),
                text=line[:80],
            )
        likeliest = max(partly_known, key=lambda parse: parse.sure)
        for name in likeliest.names:
            if self.learns_names or (likeliest.sure and similar_teams(name, self.may_be_misspelt)):
                self.names.learn(name)
        return likeliest

    def _check_result(self, a: Team, b: Team, fight_result: FightResult) -> None:
        """It is entered in a tournament of this one fight, so that a line meets every rule that a tap does."""
        if _is_won_on_bouts(fight_result) and not counts_bouts(self.rules):
            winner, loser = (a, b) if fight_result.result == "a" else (b, a)
            raise Refusal(
                gettext_noop(
                    "A win on bouts needs kendo teams that are listed with their members. "
                    "Or leave out the score, and write “%(line)s”."
                ),
                line=f"{winner.name} beat {loser.name}",
            )
        round_ = Round(fights=(Fight(a.id, b.id, table=1),), state="open")
        trial = TournamentState(name="", rules=self.rules, teams=(a, b), rounds=(round_,))
        record_result(trial, swiss_round(1), (a.id, b.id), fight_result)

    def _enter(self, number: int, parse: Parse) -> None:
        teams = [self.names.find(name) for name in parse.names]
        if len(teams) == 1:
            [holder] = teams
            self._place(number, teams).byes.append(Bye(holder.id, parse.bye))
            return
        a, b = teams
        if a is b:
            raise Refusal(gettext_noop("%(name)s is on both sides."), name=a.name)
        self._check_result(a, b, parse.fight_result)
        round_ = self._place(number, teams)
        fight = Fight(a.id, b.id, table=len(round_.fights) + 1)
        round_.fights.append(parse.fight_result.put_on(fight))

    def _place(self, number: int, teams: list[Team]) -> _Round:
        """Put the teams of this line in the round that it belongs to, and give that round."""
        placed = self.rounds[-1].lines if self.rounds else {}
        again = next((team for team in teams if team.id in placed), None)
        if again and self.has_headings:
            raise Refusal(
                gettext_noop("%(name)s is already in this round, on line %(line)s."),
                name=again.name,
                line=placed[again.id],
            )
        if again or not self.rounds:
            self._start_round(number)
        round_ = self.rounds[-1]
        for team in teams:
            round_.lines[team.id] = number
        return round_


def _is_won_on_bouts(fight_result: FightResult) -> bool:
    """The winner has no more points than the loser, as in 3(3)-2(4)."""
    if fight_result.score is None or fight_result.result not in ("a", "b"):
        return False
    score_a, score_b = fight_result.score
    if fight_result.result == "a":
        return score_a <= score_b
    return score_b <= score_a


def _faults_of_whole_rounds(rounds: list[_Round]) -> list[Refusal]:
    if len(rounds) > 1 and not rounds[-1].lines:
        rounds.pop()  # the heading of the round that is to be paired
    faults = []
    for round_ in rounds:
        if not round_.fights:
            faults.append(on_line(round_.line, Refusal(gettext_noop("A round needs at least one pairing."))))
        for fight in round_.fights:
            if fight.result is None and round_ is not rounds[-1]:
                cause = Refusal(gettext_noop("The result is missing, but a later round follows."))
                faults.append(on_line(round_.lines[fight.a], cause))
    return faults[:_MOST_FAULTS]


def _all_of(faults: list[Refusal]) -> Refusal:
    places = {f"fault{index}": fault.message for index, fault in enumerate(faults)}
    return Refusal("\n".join(f"%({place})s" for place in places), **places)


def _with_absences_after(number: int, team: Team) -> Team:
    absences = tuple(absence for absence in team.absences if absence.round > number)
    return team._replace(absences=absences)


def _with_rounds(tournament: TournamentState, teams: list[Team], read: list[_Round]) -> TournamentState:
    count = len(read)
    for team in teams:
        for number, kind in team.absences:
            if number <= count and team.id not in read[number - 1].lines:
                read[number - 1].byes.append(Bye(team.id, kind))
    rounds = [Round(tuple(each.fights), tuple(each.byes)) for each in read]
    planned = max(tournament.fixed_rounds or automatic_rounds(len(rounds[0].teams)), count)
    changed = replace(
        tournament.after_round(count),
        teams=tuple(_with_absences_after(count, team) for team in teams),
        rounds=(*rounds[:-1], rounds[-1]._replace(state="open")),
        fixed_rounds=tournament.fixed_rounds if tournament.rules.rounds else planned,
    )
    check_tournament(changed)
    return changed
