"""Django admin. Left to itself it would write rows directly; here every change goes through the services."""

from django.contrib import admin

from tournaments.admin import fights, teams, tournaments

__all__ = ["fights", "teams", "tournaments"]

admin.site.site_header = admin.site.site_title = "swissapp"
