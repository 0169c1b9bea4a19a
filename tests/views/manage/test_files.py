from django.core.files.uploadedfile import SimpleUploadedFile

from tests.made_up import (
    decided,
)
from tests.pages import hidden_fields, stored, text
from tournaments.engine.demo import demo_tournament
from tournaments.models import Tournament
from tournaments.services.changes import change_tournament


def test_a_copy_has_the_rules_and_teams_and_nothing_played(organiser, store):
    organiser.post(f"{store(demo_tournament()).manage_url}copy/", {"name": "Next week"})
    copy = stored(Tournament.objects.get(name="Next week"))
    assert (copy.rules, copy.teams, copy.rounds) == (demo_tournament().rules, demo_tournament().teams, ())


def test_the_backup_restores_everything(organiser, store):
    tournament = store(demo_tournament(), visibility="private")
    change_tournament(tournament, "Kim", decided)
    backup = SimpleUploadedFile(
        "backup.json", organiser.get(f"{tournament.manage_url}files/backup.json").content
    )
    preview = organiser.post("/open/", {"file": backup})
    assert Tournament.objects.count() == 1
    organiser.post("/open/", hidden_fields(preview) | {"store": ""})
    restored = Tournament.objects.exclude(pk=tournament.pk).get()
    assert (stored(restored), restored.visibility) == (stored(tournament), "private")
    assert "Kim" in text(organiser.get(f"{restored.manage_url}history/"))
