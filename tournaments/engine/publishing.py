"""What the public may know. A field that is not named here is private, and so is any that is added later."""

from dataclasses import replace
from operator import attrgetter

from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Amendment, Team, TournamentState

PUBLIC_FIELDS = frozenset(
    {
        "name",
        "rules",
        "teams",
        "rounds",
        "later_stages",
        "fixed_rounds",
        "places_shared",
        "adjustments",
        "amendments",
        "virtual_points",
        "baku_last",
        "retired_id",
        "details",
    }
)
PUBLIC_TEAM_FIELDS = frozenset(
    {
        "id",
        "name",
        "club",
        "rating",
        "members",
        "member_ids",
        "retired_member_id",
        "withdrawn",
        "title",
        "fide_id",
        "federation",
    }
)
# Not the seed, which would let anyone work out a random pairing before it is published.
PUBLIC_RULES = frozenset(
    {
        "preset",
        "rounds",
        "points",
        "pairing",
        "sides",
        "tie_breaks",
        "avoid_repeats",
        "critical_places",
        "words",
        "clubs_apart",
        "clubs_apart_first",
        "areas",
        "drafts",
        "scoring",
        "team_size",
        "best_of",
        "top_cut",
        "third_place",
        "baku",
        "initial_side",
    }
)

_BLANK_TEAM_FIELDS = {
    name: blank for name, blank in Team._field_defaults.items() if name not in PUBLIC_TEAM_FIELDS
}
_private_values = attrgetter(*_BLANK_TEAM_FIELDS)
_NOTHING_PRIVATE = tuple(_BLANK_TEAM_FIELDS.values())


def published(tournament: TournamentState) -> TournamentState:
    """Without its draft, and with every private field left blank."""
    shown = TournamentState(**{name: getattr(tournament, name) for name in PUBLIC_FIELDS})
    amendments = [
        Amendment(each.round, _public_rules(each.before), _public_rules(each.after))
        for each in shown.amendments
    ]
    return replace(
        shown,
        rules=_public_rules(shown.rules),
        teams=tuple(map(_public_team, shown.teams)),
        rounds=shown.rounds[: shown.published_rounds],
        amendments=tuple(amendments),
    )


def _public_team(team: Team) -> Team:
    # Most teams hold nothing private, and this runs for each of them after every change.
    return team if _private_values(team) == _NOTHING_PRIVATE else team._replace(**_BLANK_TEAM_FIELDS)


def _public_rules(rules: Rules) -> Rules:
    return Rules(**{name: getattr(rules, name) for name in PUBLIC_RULES})
