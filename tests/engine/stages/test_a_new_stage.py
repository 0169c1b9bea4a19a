"""A stage that the rest of the code has never heard of is played, stored, shown and ranked."""

import pytest

from tests.made_up import A, B, C, D, closed, decided, pairs, ranks, started
from tests.pages import stored, text
from tournaments.engine.actions.progress import undo_round
from tournaments.engine.results import version
from tournaments.engine.stages import STAGES, Stage
from tournaments.engine.standings.levels import team_ids
from tournaments.engine.tournament import Fight, Round, RoundKey
from tournaments.engine.wording.messages import Message
from tournaments.formats.document import schema
from tournaments.formats.document.reader import read_document
from tournaments.formats.document.writer import write_document

CHALLENGE = RoundKey("challenge", 1)


class Challenge(Stage):
    """The runner-up meets the leader once more, for first place."""

    key = "challenge"
    label = "Challenge"
    address_prefix = "challenge-"

    def is_due(self, standings):
        return not standings.records.tournament.stage(self.key)

    def build_round(self, standings, *, general_rules=False):
        leader, runner_up = team_ids(standings.rows[:2])
        return Round((Fight(leader, runner_up, table=1),), state="open")

    def rank(self, ranking):
        for round_ in ranking.records.tournament.stage(self.key):
            if round_.fights[0].result == "b":
                leader, runner_up, *others = ranking.levels
                ranking.levels = [runner_up, leader, *others]

    def round_name(self, tournament, number):
        return Message("The challenge")


class DocumentWithChallenge(schema.Document, kw_only=True):
    challenge: schema.Rounds = ()


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(STAGES, Challenge.key, Challenge())
    monkeypatch.setattr(schema, "Document", DocumentWithChallenge)


def last_swiss_round():
    """The better seed wins every fight."""
    tournament = started(4, "club", rounds=3)
    for _ in range(2):
        tournament = closed(tournament, by_seed)
    return decided(tournament, by_seed)


def by_seed(fight):
    return "a" if fight.a < fight.b else "b"


def test_it_follows_the_swiss_rounds_and_orders_the_standings():
    challenge = closed(last_swiss_round())
    assert (challenge.current, pairs(challenge)) == (CHALLENGE, [(A, B)])
    finished = closed(challenge, lambda fight: "b")
    assert not finished.is_running
    assert ranks(finished) == {B: 1, A: 2, C: 3, D: 4}


def test_it_can_be_undone():
    before = last_swiss_round()
    assert undo_round(closed(before), CHALLENGE) == before


def test_a_document_holds_it():
    challenge = closed(last_swiss_round())
    assert read_document(write_document(challenge)).stage("challenge") == challenge.stage("challenge")


def test_an_organiser_plays_it_on_the_pages(organiser, store):
    tournament = store(last_swiss_round())
    organiser.post(f"{tournament.manage_url}rounds/3/close/")
    assert stored(tournament).current == CHALLENGE

    address = f"{tournament.manage_url}rounds/challenge-1/"
    assert "The challenge" in text(organiser.get(address))
    (fight,) = stored(tournament).find_round(CHALLENGE).fights
    organiser.post(f"{address}fights/{A}-{B}/result/", {"result": "b", "seen": version(fight)})
    organiser.post(f"{address}close/")

    assert ranks(stored(tournament))[B] == 1
    public = tournament.get_absolute_url()
    assert organiser.get(public).status_code == 200
    for page in ("rounds/challenge-1/", f"teams/{B}/"):
        assert "The challenge" in text(organiser.get(public + page))
