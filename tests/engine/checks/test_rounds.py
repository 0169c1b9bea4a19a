from dataclasses import replace

import pytest

from tests.made_up import A, B, C, D, E, closed, new_tournament, with_rounds
from tournaments.engine.checks.rounds import findings, refuse_impossible
from tournaments.engine.pairing.field import Pairing
from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.pairing.systems import general
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Apart, Bye, Fight, Round
from tournaments.engine.wording.messages import Refusal


def round_of(*pairs, bye=None):
    return Round(
        tuple(Fight(a, b, table) for table, (a, b) in enumerate(pairs, 1)), (Bye(bye),) if bye else ()
    )


@pytest.mark.parametrize(
    ("round_", "cause"),
    [
        (round_of((A, B)), "Missing from the round: C, D"),
        (round_of((A, B), (C, D), bye=A), "more than once: A"),
        (round_of((A, A), (C, D)), "own opponent: A"),
        (round_of((A, 9), (C, D)), "no entry with the id 9"),
    ],
)
def test_an_impossible_round_is_refused(round_, cause):
    with pytest.raises(Refusal, match=cause):
        refuse_impossible(new_tournament(4), round_, expected=[A, B, C, D])


def test_a_faulty_pairer_cannot_get_its_round_past_the_checker(monkeypatch):
    monkeypatch.setattr(general, "pair_field", lambda field: Pairing([(A, B)], None))
    with pytest.raises(Refusal, match="Missing from the round"):
        closed(with_rounds(new_tournament(4), "A>B C>D"))


def test_the_checker_reports_each_kind_of_finding():
    tournament = replace(
        with_rounds(new_tournament(5, sides=True, rounds=4), "A>B C>D E", "A>C B>E D"), apart=(Apart((C, D)),)
    )
    found = {
        (finding.kind, finding.teams)
        for finding in findings(TeamRecords(tournament), round_of((A, B), (D, C), bye=E))
    }
    assert found == {
        ("rematch", (A, B)),
        ("float", (A, B)),
        ("side", (A,)),
        ("rematch", (D, C)),
        ("apart", (D, C)),
        ("repeated_bye", (E,)),
    }


def why(tournament):
    return [" ".join(map(str, reasons(tournament, fight))) for fight in tournament.rounds[-1].fights]


def test_every_fight_says_why_it_exists():
    tournament = closed(with_rounds(new_tournament(6), "A>B C>D E>F"))
    assert why(tournament) == [
        "Both on 3 points.",
        "E floated down: an odd number were left on 3 points.",
        "Both on 0 points.",
    ]
    assert [fight.reason.group for fight in tournament.rounds[-1].fights] == ["A", "B", "B"]


def test_a_floater_that_has_met_its_whole_group_says_so():
    tournament = closed(with_rounds(new_tournament(4), "A=B C>D"))
    assert why(tournament) == [
        "C floated down: nobody else is on 3 points.",
        "B floated down: has met everyone else on 1 point (1).",
    ]


def test_a_forced_rematch_is_flagged():
    tournament = closed(with_rounds(new_tournament(6, rounds=4), "A>D B>E C>F", "A>E B>F C>D", "A>F B>D C>E"))
    assert sum("A rematch: the round cannot be paired with fewer." in text for text in why(tournament)) == 1
