from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path, register_converter, reverse_lazy
from django.urls.converters import IntConverter
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.engine.tournament import RoundKey
from tournaments.presenters.text import key_from, key_text
from tournaments.views import quick, site
from tournaments.views.accounts import pages as accounts
from tournaments.views.manage import (
    files,
    guests,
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
from tournaments.views.public import downloads, screens
from tournaments.views.public import pages as public


class RoundKeyConverter:
    regex = "[a-z-]*[0-9]{1,3}"

    def to_python(self, value: str) -> RoundKey:
        return key_from(value)

    def to_url(self, value: RoundKey) -> str:
        return key_text(value)


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(RoundKeyConverter, "round")
register_converter(IdConverter, "id")

_public = [
    path("", public.standings_page, name="standings"),
    path("events", public.events, name="events"),
    path("pairings/", public.pairings, name="pairings"),
    path("rounds/<round:key>/", public.pairings, name="round"),
    path("rounds/<round:key>/fights/<id:a>-<id:b>/", public.sheet, name="sheet"),
    path("rounds/<round:key>/print/<slug:layout>/", screens.print_round, name="print_round"),
    path("find/", public.find, name="find"),
    path("teams/<id:number>/", public.team_page, name="team"),
    path("teams/<id:number>/why/", public.working, name="working"),
    path("crosstable/", public.crosstable, name="crosstable"),
    path("bracket/", public.bracket_page, name="bracket"),
    path("individuals/", public.individuals, name="individuals"),
    path("rules/", public.rules, name="rules"),
    path("embed/", public.embedded, name="embed"),
    path("download/<str:name>", downloads.download, name="download"),
    path("projector/", screens.projector, name="projector"),
    path("scoreboard/", screens.scoreboard, name="scoreboard"),
    path("print/<slug:layout>/", screens.print_tournament, name="print_tournament"),
    path("qr.svg", screens.qr, name="qr"),
]

_round = [
    path("", round_page.round_page, name="round"),
    path("pair/", rounds.pair, name="pair_round"),
    path("pair-again/", rounds.pair_again, name="pair_again"),
    path("publish/", rounds.publish, name="publish_round"),
    path("close/", rounds.close, name="close_round"),
    path("undo/", rounds.undo, name="undo_round"),
    path("edit/", pairings.edit_round, name="edit_round"),
    path("fights/<id:a>-<id:b>/", results.fight_page, name="fight"),
    path("fights/<id:a>-<id:b>/result/", results.save_result, name="save_result"),
    path("fights/<id:a>-<id:b>/sheet/", sheets.sheet, name="sheet"),
]

_manage: list[URLPattern | URLResolver] = [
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
    path("report/", guests.report, name="report"),
]

_new_password = {
    "template_name": "accounts/form.html",
    "extra_context": {"title": _("Choose a new password"), "button": _("Save")},
}
_accounts = [
    path("", accounts.account, name="account"),
    path("sign-in/", accounts.SignIn.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(success_url=reverse_lazy("account"), **_new_password),
        name="password",
    ),
    path("reset/", accounts.ResetPassword.as_view(), name="password_reset"),
    path(
        "reset/sent/",
        TemplateView.as_view(template_name="accounts/reset_sent.html"),
        name="password_reset_done",
    ),
    path(
        "reset/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(
            success_url=reverse_lazy("home"), post_reset_login=True, **_new_password
        ),
        name="password_reset_confirm",
    ),
]

urlpatterns = [
    path("", site.home, name="home"),
    path("new/", site.new_tournament, name="new"),
    path("open/", imports.open_file, name="open"),
    path("quick/", quick.quick, name="quick"),
    path("t/<slug:slug>/", include((_public, "public"))),
    path("manage/<slug:slug>/", include((_manage, "manage"))),
    path("link/<slug:token>/", guests.follow_link, name="link"),
    path("account/", include(_accounts)),
    path("setup/<str:token>/", accounts.set_up, name="set_up"),
    path("language/", site.switch_language, name="language"),
    path("healthz", site.health, name="health"),
]
