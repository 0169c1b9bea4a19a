"""What an organiser takes away: printouts, a backup, a rating report or a copy."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.formats.trf import write_trf
from tournaments.forms.buttons import CopyForm
from tournaments.presenters.downloads import DOWNLOADS
from tournaments.services import tournaments
from tournaments.services.documents import export_tournament
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import attachment


@manage_view(Role.ORGANISER, "GET")
def files_page(manage: ManageVisit) -> HttpResponse:
    return manage.render("manage/files.html", {"tab": "files"})


@manage_view(Role.ORGANISER, "GET")
def backup(manage: ManageVisit) -> HttpResponse:
    content = export_tournament(manage.tournament)
    return attachment(content, "application/json", manage.state.name, "backup.json")


@manage_view(Role.ORGANISER, "GET")
def rating_report(manage: ManageVisit) -> HttpResponse:
    """Unlike the public TRF file, this one holds dates of birth."""
    content_type = DOWNLOADS["tournament.trf"].content_type
    return attachment(write_trf(manage.state).encode(), content_type, manage.state.name, "report.trf")


@manage_view(Role.ORGANISER, "POST")
def copy(manage: ManageVisit) -> HttpResponse:
    name = CopyForm(manage.posted).cleaned_data["name"]
    fresh = tournaments.copy_tournament(manage.tournament, name, manage.user)
    news = gettext("This is the copy: the same rules and entries, with nothing played.")
    messages.success(manage.request, news)
    return redirect(fresh.manage_url)
