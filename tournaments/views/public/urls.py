from django.urls import path

from tournaments.views.plumbing import converters  # noqa: F401 (registers <round> and <id>)
from tournaments.views.public import downloads, pairings, rules, screens, standings, stream, teams

app_name = "public"

urlpatterns = [
    path("", standings.standings_page, name="standings"),
    path("events", stream.events, name="events"),
    path("pairings/", pairings.pairings, name="pairings"),
    path("rounds/<round:key>/", pairings.pairings, name="round"),
    path("rounds/<round:key>/fights/<id:a>-<id:b>/", pairings.sheet, name="sheet"),
    path("rounds/<round:key>/print/<slug:layout>/", screens.print_round, name="print_round"),
    path("find/", teams.find, name="find"),
    path("teams/<id:number>/", teams.team_page, name="team"),
    path("teams/<id:number>/why/", teams.working, name="working"),
    path("crosstable/", standings.crosstable, name="crosstable"),
    path("bracket/", standings.bracket_page, name="bracket"),
    path("individuals/", standings.individuals, name="individuals"),
    path("rules/", rules.rules, name="rules"),
    path("embed/", standings.embedded, name="embed"),
    path("download/<str:name>", downloads.download, name="download"),
    path("projector/", screens.projector, name="projector"),
    path("scoreboard/", screens.scoreboard, name="scoreboard"),
    path("print/<slug:layout>/", screens.print_tournament, name="print_tournament"),
    path("qr.svg", screens.qr, name="qr"),
]
