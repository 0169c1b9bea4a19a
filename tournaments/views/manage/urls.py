from django.urls import include, path

from tournaments.views import site
from tournaments.views.manage import (
    fight_page,
    files,
    history,
    imports,
    pairings,
    registrations,
    results,
    round_page,
    rounds,
    settings,
    sharing,
    sheets,
    team_page,
    teams,
)
from tournaments.views.manage.guests import reports
from tournaments.views.plumbing import converters  # noqa: F401 (registers <round> and <id>)

app_name = "manage"

_round = [
    path("", round_page.round_page, name="round"),
    path("pair/", rounds.pair, name="pair_round"),
    path("pair-again/", rounds.pair_again, name="pair_again"),
    path("publish/", rounds.publish, name="publish_round"),
    path("close/", rounds.close, name="close_round"),
    path("undo/", rounds.undo, name="undo_round"),
    path("edit/", pairings.edit_round, name="edit_round"),
    path("fights/<id:a>-<id:b>/", fight_page.fight_page, name="fight"),
    path("fights/<id:a>-<id:b>/result/", results.save_result, name="save_result"),
    path("fights/<id:a>-<id:b>/sheet/", sheets.sheet, name="sheet"),
]

urlpatterns = [
    path("", round_page.manage_home, name="home"),
    path("rounds/<round:key>/", include(_round)),
    path("share-places/", rounds.share_places, name="share_places"),
    path("clock/", rounds.clock, name="clock"),
    path("teams/", teams.team_list, name="teams"),
    path("teams/order/", teams.reorder, name="reorder"),
    path("teams/import/", imports.import_roster, name="import_roster"),
    path("teams/<id:team>/", team_page.team_page, name="team"),
    path("check-in/", teams.check_in, name="check_in"),
    path("registrations/", registrations.decide, name="registrations"),
    path("share/", sharing.sharing, name="share"),
    path("share/personal/", sharing.personal_links, name="personal_links"),
    path("settings/", settings.settings_page, name="settings"),
    path("history/", history.history_page, name="history"),
    path("history/<id:change>/restore/", history.restore, name="restore_checkpoint"),
    path("files/", files.files_page, name="files"),
    path("files/backup.json", files.backup, name="backup"),
    path("files/report.trf", files.rating_report, name="rating_report"),
    path("copy/", files.copy, name="copy"),
    path("delete/", settings.delete, name="delete"),
    path("restore/", site.restore_deleted, name="restore_deleted"),
    path("report/", reports.report, name="report"),
]
