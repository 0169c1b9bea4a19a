from tests.made_up import (
    A,
    B,
    C,
    closed,
    decided,
    enter,
    new_tournament,
    pairs,
    started,
    with_rounds,
)
from tests.pages import hidden_fields, stored, text
from tournaments.engine.actions.attendance import check_in
from tournaments.services.changes import change_tournament


def test_those_not_checked_in_are_left_out_only_after_a_confirmation(organiser, store):
    tournament = store(check_in(check_in(new_tournament(3), A, True), B, True))
    url = f"{tournament.manage_url}rounds/1/pair/"
    question = organiser.post(url)
    assert "1 has not checked in C" in text(question)
    assert stored(tournament).rounds == ()
    organiser.post(url, hidden_fields(question))
    assert stored(tournament).rounds[0].teams == [A, B]


def test_closing_with_a_result_missing_is_refused_by_table(organiser, store):
    tournament = store(enter(started(4, "club"), A, C, "a"))
    assert (
        'aria-describedby="missing" disabled'
        in organiser.get(f"{tournament.manage_url}rounds/1/").content.decode()
    )
    response = organiser.post(f"{tournament.manage_url}rounds/1/close/")
    assert (response.status_code, len(stored(tournament).rounds)) == (409, 1)
    assert "Board 2 (B – D)" in text(response)


def test_a_retry_of_close_cannot_close_the_next_round(organiser, store):
    tournament = store(decided(closed(started(8))))
    assert "Round 1 is already closed" in text(
        organiser.post(f"{tournament.manage_url}rounds/1/close/", follow=True)
    )
    assert len(stored(tournament).rounds) == 2


def test_publishing_round_1_asks_about_those_not_checked_in(organiser, store):
    tournament = store(check_in(check_in(started(3, drafts=True), B, True), C, True))
    url = f"{tournament.manage_url}rounds/1/publish/"
    organiser.post(url, hidden_fields(organiser.post(url)))
    assert (pairs(stored(tournament)), stored(tournament).rounds[0].state) == ([(B, C)], "draft")
    organiser.post(url)
    assert stored(tournament).rounds[0].state == "open"


def test_where_fide_allows_no_round_the_general_rules_are_offered_and_marked(organiser, store):
    tournament = store(with_rounds(new_tournament(2, "fide", rounds=2), "A>B"))
    url = f"{tournament.manage_url}rounds/1/close/"
    offer = organiser.post(url)
    assert "FIDE’s rules allow no pairing" in text(offer)
    assert len(stored(tournament).rounds) == 1
    assert "Paired by the general rules" in text(organiser.post(url, hidden_fields(offer), follow=True))


def test_the_round_clock_starts_pauses_and_extends(organiser, store):
    tournament = store(started(4))

    def left(**posted):
        organiser.post(f"{tournament.manage_url}clock/", posted)
        tournament.refresh_from_db()
        return round((tournament.clock_ends_at - tournament.clock_paused_at).total_seconds() / 60)

    organiser.post(f"{tournament.manage_url}clock/", {"command": "start", "minutes": 40})
    assert (left(command="pause"), left(command="extend")) == (40, 45)
    change_tournament(tournament, "owner", closed)
    assert tournament.clock_ends_at is None
