"""What a stage answers for itself."""

from abc import ABC, abstractmethod

from tournaments.engine.rules import Rules
from tournaments.engine.standings.levels import Ranking, Standings
from tournaments.engine.tournament import Fight, Round, StageKey, TournamentState
from tournaments.engine.wording.messages import Message


class Stage(ABC):
    """One part of a tournament, such as the Swiss rounds or the top cut.

    The defaults suit a stage that follows the Swiss rounds and must find a winner of each fight.
    """

    key: StageKey  # in the database, the document and the API
    label: str
    address_prefix: str  # a round's address is this and its number

    counts_for_points = False  # Only such a stage has drafts and absences, and its withdrawn are not paired.
    allows_draws = False  # Where it does not, a level score sheet gets a deciding bout.
    allows_double_forfeits = False
    allows_edits = False
    takes_latecomers = False
    gives_one_slot_each = True  # False where a team fights several times in a round
    fights_are_single_bouts = False  # whatever the team size
    level_score_can_win = False
    is_bracket = False  # The winners of each round go on to the next.

    @abstractmethod
    def is_due(self, standings: Standings) -> bool:
        """Whether it has a round to come. The first stage that has is played."""

    @abstractmethod
    def build_round(self, standings: Standings, *, general_rules: bool = False) -> Round:
        """Its next round. `general_rules` is for a pairing system that has found none."""

    @abstractmethod
    def rank(self, ranking: Ranking) -> None:
        """Split or reorder the levels that the stages before it have left. It may not have begun."""

    @abstractmethod
    def round_name(self, tournament: TournamentState, number: int) -> Message: ...

    def fight_title(self, tournament: TournamentState, fight: Fight) -> Message | None:
        """For a fight of this stage that goes by a name of its own, and not by its table."""
        return None

    def is_drawn_from_standings(self, number: int) -> bool:
        """Such a round is drawn again when the standings change, until it has a result."""
        return False

    def with_rounds_undone(self, tournament: TournamentState) -> TournamentState:
        """Take back whatever else went with this stage's rounds."""
        return tournament

    def restored_rules(self, rules: Rules, earlier: Rules) -> Rules:
        """With the settings that its rounds were drawn under."""
        return rules

    def check_rules_change(self, before: Rules, after: Rules) -> None:  # noqa: B027 (most stages allow any)
        """Refuse a change that its rounds, once begun, cannot follow."""

    def check_rounds(self, tournament: TournamentState) -> None:  # noqa: B027 (most rounds stand alone)
        """Refuse rounds that are each possible, but do not follow from one another."""

    def forfeited(self, tournament: TournamentState, fight: Fight) -> Fight:
        """A team that has withdrawn forfeits whatever it is drawn to fight."""
        a_is_gone = tournament.team[fight.a].withdrawn
        b_is_gone = tournament.team[fight.b].withdrawn
        if fight.result or not (a_is_gone or b_is_gone):
            return fight
        if a_is_gone and b_is_gone and self.allows_double_forfeits:
            return fight._replace(result="neither", forfeit=True)
        return fight._replace(result="a" if b_is_gone else "b", forfeit=True)
