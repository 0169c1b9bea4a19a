"""The rules in force."""

from django.http import HttpResponse

from tournaments.presenters.rules import rules_view
from tournaments.views.public.visit import PublicVisit, public_view


@public_view
def rules(public: PublicVisit) -> HttpResponse:
    return public.render("public/rules.html", {"tab": "rules", **rules_view(public.state)})
