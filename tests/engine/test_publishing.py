from dataclasses import fields, replace

from tests.made_up import A, B, new_tournament, started
from tournaments.engine import publishing
from tournaments.engine.actions.settings import change_rules, keep_apart
from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Absence, Team, TournamentState


def test_the_private_fields_are_those_that_the_manual_lists():
    assert {field.name for field in fields(TournamentState)} - publishing.PUBLIC_FIELDS == {"apart"}
    assert {field.name for field in fields(Rules)} - publishing.PUBLIC_RULES == {"seed"}
    assert set(Team._fields) - publishing.PUBLIC_TEAM_FIELDS == {
        "checked_in",
        "table",
        "absences",
        "sex",
        "born",
    }


def test_private_facts_are_left_blank_and_the_rest_stays():
    plain = new_tournament(4, "cards")
    private = plain.team[A]._replace(
        checked_in=True, table=3, absences=(Absence(2, "half"),), sex="w", born="1990"
    )
    tournament = keep_apart(replace(plain.with_team(private), rules=replace(plain.rules, seed=7)), A, B)
    assert publishing.published(tournament) == plain


def test_neither_a_draft_nor_the_seed_in_an_amendment_shows():
    assert publishing.published(started(4, drafts=True)).rounds == ()
    tournament = started(4, "cards", seed=7)
    amended = change_rules(tournament, replace(tournament.rules, tie_breaks=("gw",)))
    [amendment] = publishing.published(amended).amendments
    assert (amendment.before.seed, amendment.after.seed) == (0, 0)
