from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from tournaments.api import api

urlpatterns = [
    path("", include("tournaments.views.urls")),
    path("favicon.ico", RedirectView.as_view(url=static("icon.svg"))),
    path("api/", api.urls),
    # One sign-in form, so that its limit on tries covers the admin too.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", admin.site.urls),
]

handler400 = "tournaments.views.plumbing.errors.bad_request"
handler403 = "tournaments.views.plumbing.errors.forbidden"
handler404 = "tournaments.views.plumbing.errors.not_found"
handler500 = "tournaments.views.plumbing.errors.server_error"
