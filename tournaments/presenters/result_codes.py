"""A stored result as the value of its button. `forms.results.result_from_code` reads one back."""

from tournaments.engine.results import FightResult
from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Fight


def code_of(fight: Fight) -> str:
    if fight.forfeit and fight.result != "neither":
        return f"{fight.result}-forfeit"
    return fight.result or "clear"


def standing_code(fight: Fight, rules: Rules) -> str:
    """The value of the radio button that leaves a fight as it is."""
    if fight.score is None:
        return code_of(fight)
    if rules.scoring == "games":
        return FightResult.of(fight).score_text
    return "as-entered"
