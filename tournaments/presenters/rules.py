"""The rules in force, for the public."""

from django.utils.translation import gettext

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.history import rule_changes
from tournaments.engine.wording.labels import LABELS, setting_text
from tournaments.presenters.standings import Context, columns, signed
from tournaments.presenters.text import say


def rules_view(state: TournamentState) -> Context:
    rules = state.rules
    always = ["points", "pairing", "avoid_repeats", "sides"]
    when_set = ["clubs_apart", "clubs_apart_first", "baku", "areas", "top_cut", "third_place"]
    shown = [*always, *(name for name in when_set if getattr(rules, name))]
    shown += ["team_size"] * (rules.team_size > 1) + ["best_of"] * (rules.scoring == "games")
    return {
        "settings": [
            (gettext(LABELS["rounds"]), str(state.planned_rounds)),
            *((gettext(LABELS[name]), say(setting_text(name, getattr(rules, name)))) for name in shown),
            *((gettext(LABELS[name]), text) for name, text in state.details._asdict().items() if text),
        ],
        "columns": columns(state),
        "amendments": [
            {"round": each.round, "lines": list(rule_changes(each.before, each.after))}
            for each in state.amendments
        ],
        "adjustments": [
            {"name": state.label[each.team], "points": signed(each.points), "reason": each.reason}
            for each in state.adjustments
        ],
    }
