from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.views.accounts import pages

_new_password = {
    "template_name": "accounts/form.html",
    "extra_context": {"title": _("Choose a new password"), "button": _("Save")},
}

urlpatterns = [
    path("", pages.account, name="account"),
    path("sign-in/", pages.SignIn.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("sign-up/", pages.sign_up, name="sign_up"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(success_url=reverse_lazy("account"), **_new_password),
        name="password",
    ),
    path("reset/", pages.ResetPassword.as_view(), name="password_reset"),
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
