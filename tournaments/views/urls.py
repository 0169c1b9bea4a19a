from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import IntConverter
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.engine.tournament import RoundKey
from tournaments.presenters.text import key_from, key_text
from tournaments.views import quick, site
from tournaments.views.accounts import pages as accounts
from tournaments.views.manage import (
    guests,
    imports,
    pairings,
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
    regex = "(?:playoff-|cut-)?[0-9]{1,3}"

    def to_python(self, value: str) -> RoundKey:
        return key_from(value)

    def to_url(self, value: RoundKey) -> str:
        return key_text(value)


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(RoundKeyConverter, "round")
register_converter(IdConverter, "id")

_hall = [
    path("", public.standings_page),
    path("events", public.events),
    path("pairings/", public.pairings),
    path("rounds/<round:key>/", public.pairings),
    path("rounds/<round:key>/fights/<id:a>-<id:b>/", public.sheet),
    path("rounds/<round:key>/print/<slug:layout>/", screens.print_round),
    path("find/", public.find),
    path("teams/<id:number>/", public.team_page),
    path("teams/<id:number>/why/", public.working),
    path("crosstable/", public.crosstable),
    path("bracket/", public.bracket_page),
    path("individuals/", public.individuals),
    path("rules/", public.rules),
    path("embed/", public.embedded),
    path("download/<str:name>", downloads.download),
    path("projector/", screens.projector),
    path("scoreboard/", screens.scoreboard),
    path("print/<slug:layout>/", screens.print_tournament),
    path("qr.svg", screens.qr),
]

_round = [
    path("", round_page.round_page),
    path("pair/", rounds.pair),
    path("pair-again/", rounds.pair_again),
    path("publish/", rounds.publish),
    path("close/", rounds.close),
    path("undo/", rounds.undo),
    path("edit/", pairings.edit_round),
    path("fights/<id:a>-<id:b>/", results.fight_page),
    path("fights/<id:a>-<id:b>/result/", results.save_result),
    path("fights/<id:a>-<id:b>/sheet/", sheets.sheet),
]

_desk: list[URLPattern | URLResolver] = [
    path("", round_page.manage_home),
    path("rounds/<round:key>/", include(_round)),
    path("share-places/", rounds.share_places),
    path("clock/", rounds.clock),
    path("teams/", teams.team_list),
    path("teams/order/", teams.reorder),
    path("teams/import/", imports.import_roster),
    path("teams/<id:team>/", team_page.team_page),
    path("check-in/", teams.check_in),
    path("registrations/", sharing.registrations),
    path("share/", sharing.sharing),
    path("share/personal/", sharing.personal_links),
    path("settings/", settings.settings_page),
    path("history/", settings.history),
    path("history/<id:change>/restore/", settings.restore),
    path("files/", settings.files),
    path("files/backup.json", settings.backup),
    path("files/report.trf", settings.rating_report),
    path("copy/", settings.copy),
    path("delete/", settings.delete),
    path("restore/", site.restore_deleted),
    path("report/", guests.report),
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
        auth.PasswordChangeView.as_view(success_url="/account/", **_new_password),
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
        auth.PasswordResetConfirmView.as_view(success_url="/", post_reset_login=True, **_new_password),
        name="password_reset_confirm",
    ),
]

urlpatterns = [
    path("", site.home, name="home"),
    path("new/", site.new_tournament, name="new"),
    path("open/", imports.open_file, name="open"),
    path("quick/", quick.quick, name="quick"),
    path("t/<slug:slug>/", include(_hall)),
    path("manage/<slug:slug>/", include(_desk)),
    path("link/<slug:token>/", guests.follow_link),
    path("account/", include(_accounts)),
    path("setup/<str:token>/", accounts.set_up, name="set_up"),
    path("language/", site.switch_language, name="language"),
    path("healthz", site.health),
]
