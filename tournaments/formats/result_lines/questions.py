"""What result lines leave in doubt: a name that may be misspelt, and a bye that may not have been written.

The lines are first read with every doubtful name entered as a new team. Each new team is then compared with
the known ones that share no round with it, and the organiser is asked whether it is one of them. An answer
merges the two. Once all names are settled, each round that lacks somebody and has no bye gets a question too.
Nothing is kept between two tries: the same lines are read again, with more answers.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from tournaments.engine.actions.entries import remove_team
from tournaments.engine.tournament import Bye, Round, Team, TournamentState, swiss_round
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.formats.result_lines.names import similar_teams
from tournaments.formats.result_lines.rounds import read_result_lines

_NONE_OF_THEM = "none"


class Question(NamedTuple):
    key: str
    text: Message
    choices: dict[str, Message]
    answer: str = ""


def read_with_questions(
    text: str, tournament: TournamentState, answers: Mapping[str, str]
) -> tuple[TournamentState, list[Question]]:
    """The tournament as far as `answers` settle it, and the questions. It is right once all are answered."""
    asking = _Asking(read_result_lines(text, tournament, takes_misspellings=True), answers)
    asking.about_names(listed=tournament.teams)
    # Who is missing from a round depends on who is who.
    if all(question.answer for question in asking.questions):
        asking.about_byes()
    return asking.tournament, asking.questions


class _Asking:
    def __init__(self, tournament: TournamentState, answers: Mapping[str, str]) -> None:
        self.tournament = tournament
        self.answers = answers
        self.questions: list[Question] = []

    def about_names(self, listed: tuple[Team, ...]) -> None:
        rounds_of: dict[int, set[int]] = {team.id: set() for team in self.tournament.teams}
        for number, round_ in enumerate(self.tournament.rounds, 1):
            for team_id in round_.teams:
                rounds_of[team_id].add(number)

        known = list(listed)
        for team in self.tournament.teams[len(listed) :]:
            rounds = rounds_of[team.id]
            # Two who are in one round are two people, however alike their names.
            elsewhere = [other for other in known if rounds.isdisjoint(rounds_of[other.id])]
            suspects = similar_teams(team.name, elsewhere)
            meant = None
            if suspects or listed:
                meant = self._who_is(team, min(rounds), suspects)
            if meant is None:
                known.append(team)
            else:
                self.tournament = _merged(self.tournament, team.id, meant.id)
                rounds_of[meant.id] |= rounds

    def _who_is(self, team: Team, number: int, suspects: list[Team]) -> Team | None:
        return self._ask(
            key=f"who-{team.name}",
            text=Message(
                gettext_noop("Who is “%(name)s” in round %(number)s?"), name=team.name, number=number
            ),
            teams=suspects,
            choice=gettext_noop("The same as %(name)s"),
            otherwise=Message(gettext_noop("Someone else: add %(name)s"), name=team.name),
        )

    def about_byes(self) -> None:
        for number, round_ in enumerate(self.tournament.rounds, 1):
            placed = set(round_.teams)
            missing = [team for team in self.tournament.teams if team.id not in placed and not team.withdrawn]
            if not missing or any(bye.kind == "pairing" for bye in round_.byes):
                continue
            template = gettext_noop("Not everyone is in round %(number)s. Who had the bye?")
            holder = self._ask(
                key=f"bye-{number}",
                text=Message(template, number=number),
                teams=missing,
                choice=gettext_noop("%(name)s had the bye"),
                otherwise=Message(gettext_noop("Nobody: whoever is not in it missed the round")),
            )
            if holder:
                with_bye = round_._replace(byes=(*round_.byes, Bye(holder.id)))
                self.tournament = self.tournament.with_round(swiss_round(number), with_bye)

    def _ask(
        self, key: str, text: Message, teams: list[Team], choice: str, otherwise: Message
    ) -> Team | None:
        """An answer names its team, because ids shift when the lines are edited between two tries."""
        labels = self.tournament.label
        by_answer = {f"team-{labels[team.id]}": team for team in teams}
        choices = {answer: Message(choice, name=labels[team.id]) for answer, team in by_answer.items()}
        choices[_NONE_OF_THEM] = otherwise
        answer = self.answers.get(key, "")
        self.questions.append(Question(key, text, choices, answer if answer in choices else ""))
        return by_answer.get(answer)


def _merged(tournament: TournamentState, misspelt: int, meant: int) -> TournamentState:
    def right(team: int) -> int:
        return meant if team == misspelt else team

    def mended(round_: Round) -> Round:
        fights = tuple(fight._replace(a=right(fight.a), b=right(fight.b)) for fight in round_.fights)
        byes = tuple(bye._replace(team=right(bye.team)) for bye in round_.byes)
        return round_._replace(fights=fights, byes=byes)

    rounds = tuple(mended(round_) for round_ in tournament.rounds)
    return remove_team(replace(tournament, rounds=rounds), misspelt)
