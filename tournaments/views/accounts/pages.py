"""Signing in and up, on Django's own auth."""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.engine.wording.messages import Refusal
from tournaments.forms.accounts import EmailForm, SignUpForm
from tournaments.forms.buttons import ApiTokenForm
from tournaments.presenters.text import say
from tournaments.selectors.sharing import api_tokens, made_token_since
from tournaments.services import accounts, links
from tournaments.views.plumbing import throttle
from tournaments.views.plumbing.common import next_url, posted_data, signed_in
from tournaments.views.plumbing.errors import problem

_LONGEST_USERNAME = 150
_NEW_TOKEN_SEED = "new token"
_NEW_TOKEN_SHOWN = timedelta(minutes=5)


class SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed = request.POST.get("username", "")[:_LONGEST_USERNAME]
        # As the form will read it, so that spaces or look-alike letters earn no further tries.
        name = self.get_form().fields["username"].to_python(typed) or ""
        if throttle.LOGIN.is_spent(request) or throttle.LOGIN_PER_ACCOUNT.is_spent(request, name):
            return throttle.LOGIN.refusal(request)
        response = super().post(request, *args, **kwargs)
        if response.status_code == 200:  # The form is shown again, so the try failed.
            throttle.LOGIN.count(request)
            throttle.LOGIN_PER_ACCOUNT.count(request, name)
        return response


class ResetPassword(views.PasswordResetView):
    template_name = "accounts/reset.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"has_mail": bool(settings.EMAIL_HOST)}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.EMAIL_HOST:
            return self.get(request)
        if throttle.PASSWORD_RESET.is_spent(request):
            return throttle.PASSWORD_RESET.refusal(request)
        throttle.PASSWORD_RESET.count(request)
        return super().post(request, *args, **kwargs)


def _create_account(request: HttpRequest, title: str, *, administrator: bool) -> HttpResponse:
    form = SignUpForm(posted_data(request))
    if form.is_bound:
        if throttle.SIGN_UP.is_spent(request):
            return throttle.SIGN_UP.refusal(request)
        throttle.SIGN_UP.count(request)
    if form.is_valid():
        form.instance.is_staff = administrator
        form.instance.is_superuser = administrator
        login(request, form.save())
        return redirect(next_url(request))
    context = {"form": form, "title": title, "button": gettext("Create the account")}
    return render(request, "accounts/form.html", context, status=422 if form.is_bound else 200)


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise Http404
    return _create_account(request, gettext("Create an account"), administrator=False)


@never_cache
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.opens_setup(token):
        if throttle.WRONG_TOKEN.is_spent(request):
            return throttle.WRONG_TOKEN.refusal(request)
        throttle.WRONG_TOKEN.count(request)
        text = gettext("This link is spent. Sign in, or start the server again for a new link.")
        return problem(request, 410, text)
    return _create_account(request, gettext("Create the first administrator"), administrator=True)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = EmailForm(request.POST if "email" in request.POST else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Saved."))
        return redirect("account")
    token_form = ApiTokenForm(request.POST)
    if token_form.cleaned_data["revoke"]:
        links.revoke_api_token(user, token_form.cleaned_data["revoke"])
        return redirect("account")
    if token_form.pressed("token"):
        _make_token(request, token_form.cleaned_data["token"])
        return redirect("account")
    context = {"form": form, "token": _new_token(request), "tokens": api_tokens(user)}
    return render(request, "accounts/account.html", context)


def _make_token(request: HttpRequest, name: str) -> None:
    seed = secrets.token_urlsafe(32)
    try:
        links.create_api_token(signed_in(request), name, seed)
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
    else:
        request.session[_NEW_TOKEN_SEED] = seed


def _new_token(request: HttpRequest) -> str:
    """It shows for a few minutes, so that a reload or a double click does not lose it."""
    seed = request.session.get(_NEW_TOKEN_SEED)
    if seed is None:
        return ""
    token = links.token_from(seed)
    if made_token_since(signed_in(request), token, timezone.now() - _NEW_TOKEN_SHOWN):
        return token
    del request.session[_NEW_TOKEN_SEED]
    return ""
