"""Finding a team, its page, and how its tie-breaks add up."""

import pytest

from tests.made_up import CASES, A, B, closed, enter, new_tournament, score, started, swiss, with_rounds
from tests.pages import text
from tournaments.engine.actions import entries
from tournaments.engine.actions.entries import edit_team
from tournaments.engine.actions.results import correct_result
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import VACANT
from tournaments.formats.document import read_document
from tournaments.selectors.snapshots import snapshot
from tournaments.services.changes import change_tournament


def test_a_value_opens_to_its_terms_and_names_the_deciding_rule(client, store):
    home = store(
        read_document((CASES / "eight-teams-final-sonneborn-berger.json").read_bytes())
    ).get_absolute_url()
    assert f'href="{home}teams/5/why/?rule=sonneborn_berger"' in client.get(home).content.decode()
    assert "Team 4 7 3 2–1–0 8.5 11 3 0 4 Sonneborn-Berger" in text(client.get(home))
    working = text(client.get(f"{home}teams/5/why/?rule=sonneborn_berger"))
    assert "1 Beat Team 6 0 0 2 Drew with Team 8 5 2.5 3 Beat Team 1 3 3 Value 5.5" in working
    assert "Team 4 is above Team 5 on Sonneborn-Berger: 8.5 against 5.5." in working


def test_names_are_found_whatever_their_case_and_accents(client, store):
    state = entries.edit_team(entries.edit_team(started(4), A, name="Søren Müller"), B, members=("Inés",))
    home = store(state).get_absolute_url()
    assert "Søren Müller Fight 1 · Opponent: B" in text(client.get(f"{home}find/?q=MULLER soren"))
    assert [line["name"] for line in client.get(f"{home}?q=ines").context["standings"]["lines"]] == ["B"]


@pytest.mark.django_db(transaction=True)
def test_the_rank_chart_follows_a_correction(store):
    tournament = store(closed(with_rounds(new_tournament(4), "A>B C=D")))
    assert snapshot(tournament).ranks_by_round[0][A] == 1
    after = change_tournament(
        tournament, "owner", lambda state: correct_result(state, swiss(1), (A, B), FightResult("b"))
    )
    assert after.ranks_by_round[0][A] == 4


def test_the_chart_gives_the_swiss_rank_of_a_low_seed_who_wins_the_cut(visit):
    state = closed(with_rounds(new_tournament(4, rounds=2, top_cut=4), "A>B C>D", "A>C B>D"))
    for _ in ("semi-finals", "final"):
        state = closed(state, lambda fight: "b")
    page = visit(state).get("teams/4/")
    assert page.context["line"]["rank"] == "1"
    assert [dot["rank"] for dot in page.context["chart"]["dots"]] == ["3", "4"]


def test_the_floor_of_a_rate_is_a_line_of_its_own(visit):
    state = enter(with_rounds(new_tournament(2, "cards"), "A-B"), A, B, "a", score=score(2, 0))
    site = visit(state)
    own, opponents = site.text("teams/2/why/?rule=gw"), site.text("teams/1/why/?rule=omw")
    assert "Sum divided by 6 0.00% Raised to the lowest rate that counts +33.00% Value 33.00%" in own
    assert "Beat B 0 0.00% Raised to the lowest rate that counts +33.00% Sum divided by 1 33.00%" in opponents


def test_fides_adjustments_are_lines_of_their_own(visit):
    state = with_rounds(new_tournament(4, "fide"), "A>B C=D", "C=D A")
    assert (
        "1 Beat B 0 0 The rounds that this opponent missed at the end count as draws +0.5 "
        "2 Bye 0 Not played, so it counts as a game against a dummy opponent +1 Value 1.5"
    ) in visit(state).text("teams/1/why/?rule=fide_buchholz")


def test_an_empty_position_is_not_listed_as_a_member(visit):
    state = edit_team(new_tournament(2, team_size=3), A, members=("Satō", VACANT, "Tanaka"))
    assert visit(state).get("teams/1/").context["about"] == "Satō, Tanaka"
