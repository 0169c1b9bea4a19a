"""What a round or a fight is called."""

from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Message
from tournaments.engine.wording.vocabulary import table_name


def fight_title(tournament: TournamentState, fight: Fight) -> Message | None:
    """Such as "Third place", for a fight that does not go by its table."""
    for stage in tournament.stages:
        if title := STAGES[stage].fight_title(tournament, fight):
            return title
    return None


def round_name(tournament: TournamentState, key: RoundKey, fight: Fight | None = None) -> Message:
    """Give the fight when only one is meant: that for third place shares its round with the final."""
    title = fight_title(tournament, fight) if fight else None
    return title or stage_of(key).round_name(tournament, key.number)


def fight_name(tournament: TournamentState, fight: Fight) -> Message:
    return Message(
        "%(table)s (%(a)s – %(b)s)",
        table=fight_title(tournament, fight) or table_name(tournament, fight.table),
        a=tournament.label[fight.a],
        b=tournament.label[fight.b],
    )
