from django.urls import include, path

from tournaments.views import quick, site
from tournaments.views.accounts import pages as accounts
from tournaments.views.manage import imports
from tournaments.views.manage.guests import links

urlpatterns = [
    path("", site.home, name="home"),
    path("new/", site.new_tournament, name="new"),
    path("open/", imports.open_file, name="open"),
    path("quick/", quick.quick, name="quick"),
    path("t/<slug:slug>/", include("tournaments.views.public.urls")),
    path("manage/<slug:slug>/", include("tournaments.views.manage.urls")),
    path("link/<slug:token>/", links.follow_link, name="link"),
    path("account/", include("tournaments.views.accounts.urls")),
    path("setup/<str:token>/", accounts.set_up, name="set_up"),
    path("language/", site.switch_language, name="language"),
    path("healthz", site.health, name="health"),
]
