"""Pairing without an account. The whole tournament travels in the form, and the server keeps none of it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from tournaments.views.quick import running, setting_up
from tournaments.views.quick.pages import set_up_page


@never_cache
def quick(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return set_up_page(request)
    if request.POST.get("document"):
        return running.answer(request)
    return setting_up.answer(request)
