"""On SQLite a large tournament is stored in turns, so that other tournaments can save in between."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.utils import timezone

from tests.made_up import A, B, enter, played, started
from tests.pages import stored
from tournaments.models import Fight, Receipt, Team, Tournament
from tournaments.services import backups, documents, tournaments, turns
from tournaments.services.changes import change_tournament
from tournaments.services.receipts import ReceiptWriter

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL lets others write all along."),
    pytest.mark.django_db(transaction=True),
]
STATE = played(9, 3)
DOCUMENT = json.dumps(
    {
        "visibility": "listed",
        "registration_cap": 30,
        "registrations": [{"name": f"Waiting {number}"} for number in range(5)],
        "history": [{"at": "2026-01-01T10:00:00Z", "actor": "Ana", "lines": ["Begun."]}] * 5,
    }
).encode()
PAUSES = 3 + 3 + 2 + 2  # for teams, rounds, registrations and history


class Killed(BaseException):
    pass


@pytest.fixture
def upload(monkeypatch, owner):
    """Stores the tournament four rows at a time, and calls `meanwhile` wherever others may write."""

    def upload(meanwhile):
        with monkeypatch.context() as patch:
            patch.setattr(turns, "TURN_SECONDS", 0)
            patch.setattr(turns.Turns, "_pause", lambda _: meanwhile())
            patch.setattr(tournaments, "ROWS_AT_ONCE", 4)
            patch.setattr(documents, "ROWS_AT_ONCE", 4)
            return documents.import_tournament(STATE, DOCUMENT, owner, "owner")

    return upload


@pytest.fixture
def half_stored(upload, monkeypatch):
    # A killed process tidies nothing up.
    monkeypatch.setattr(tournaments, "_erased_on_failure", nullcontext)

    def die_in_the_last_pause():
        if Tournament.objects.get().history.count() == 6:
            raise Killed

    with pytest.raises(Killed):
        upload(die_in_the_last_pause)
    assert Fight.objects.exists()
    return Tournament.objects.get()


def test_another_tournament_saves_between_the_steps_and_the_upload_is_whole(upload, store, owner):
    other, saves = store(started(4)), []

    def save():
        try:
            result = "ab"[len(saves) % 2]
            saves.append(change_tournament(other, "owner", lambda state: enter(state, A, B, result)))
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as another_connection:
        row = upload(lambda: another_connection.submit(save).result())
    row.refresh_from_db()
    assert len(saves) == PAUSES
    assert stored(row) == stored(store(STATE))
    assert (row.owner, row.visibility, row.deleted_at, row.registration_cap) == (owner, "listed", None, 30)
    assert (row.registrations.count(), row.history.count()) == (5, 6)


def test_the_receipt_comes_with_the_last_step_so_that_a_retry_after_a_kill_is_carried_out(upload):
    receipts = []
    with connection.execute_wrapper(ReceiptWriter("key", "sender")):
        upload(lambda: receipts.append(Receipt.objects.count()))
    assert (receipts, Receipt.objects.count()) == ([0] * PAUSES, 1)


def test_a_half_stored_tournament_shows_nowhere(half_stored, organiser, admin_client):
    for client in (organiser, admin_client):
        assert STATE.name not in client.get("/").text
        for url in (half_stored.get_absolute_url(), f"/api/tournaments/{half_stored.slug}"):
            assert client.get(url).status_code == 404
        assert client.get(half_stored.manage_url).status_code == 404
    for model in ("tournament", "team", "round", "fight"):
        assert admin_client.get(f"/admin/tournaments/{model}/").context["cl"].result_count == 0


def test_a_backup_leaves_a_half_stored_tournament_out(half_stored, store, tmp_path):
    store(started(4))
    backups.back_up(tmp_path / "backup.zip")
    Tournament.objects.all().delete()
    User.objects.all().delete()
    assert backups.restore(tmp_path / "backup.zip") == 1


def test_a_half_stored_tournament_is_erased_once_nobody_can_be_working_on_it(half_stored, store):
    deleted = store(started(4))
    tournaments.delete_tournament(deleted, "owner")
    tournaments.erase_unfinished()
    assert Tournament.objects.count() == 2
    Tournament.objects.update(deleted_at=timezone.now() - timedelta(hours=2))
    tournaments.erase_unfinished()
    assert (Tournament.objects.get(), Team.objects.count()) == (deleted, 4)
