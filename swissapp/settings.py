"""Every setting comes from the environment; docs/reference/hosting.md lists them. With none, the app is safe."""

import os
import re
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from swissapp.secret_key import stored_secret_key
from tournaments.engine.limits import MAX_FILE_BYTES

django_stubs_ext.monkeypatch()


def _flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def _list(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def _text(name: str, pattern: str, example: str) -> str:
    text = os.environ.get(name, "")
    if text and not re.fullmatch(pattern, text):
        # Not the value itself, which may hold a password.
        raise ImproperlyConfigured(f"{name} must look like {example}")
    return text


_YEAR_SECONDS = 365 * 24 * 3600
_HOST_AND_PORT = r"([\w.-]+|\[[\w:]+\])(:\d{1,5})?/?"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the top-level templates and static files inside the package.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = Path(
    os.environ.get("SWISSAPP_DATA_DIR") or platformdirs.user_data_dir("swissapp", appauthor=False)
)
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = _flag("SWISSAPP_DEBUG")
SECRET_KEY = os.environ.get("SWISSAPP_SECRET_KEY") or stored_secret_key(DATA_DIR)
OPEN_SIGN_UP = _flag("SWISSAPP_SIGN_UP")
PUBLIC_URL = _text("SWISSAPP_URL", f"https?://{_HOST_AND_PORT}", "https://swiss.example.org").rstrip("/")
MAX_STREAMS = int(_text("SWISSAPP_MAX_STREAMS", r"\d+", "10000") or 10_000)
# Whose word on a visitor's address is believed. The limits on tries count by that address.
PROXIES = _list("SWISSAPP_PROXIES") or ["127.0.0.1", "::1"]

_public = urlsplit(PUBLIC_URL)
_public_hosts = [_public.hostname] if _public.hostname else []
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_public_hosts, *_list("SWISSAPP_HOSTS")]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if PUBLIC_URL else []

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = _YEAR_SECONDS
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Paths can be secrets, so no Referer carries one, not even to this site's own proxy.
SECURE_REFERRER_POLICY = "strict-origin"
# Browsers ignore this header on a venue's plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SECURE_SSL_REDIRECT else None
CSRF_FAILURE_VIEW = "tournaments.views.plumbing.errors.form_expired"

DATABASES: dict[str, Any]
if _text("DATABASE_URL", "postgres(ql)?://.*", "postgres://user:password@host/database"):
    DATABASES = {"default": dj_database_url.config()}
    # Short waits: during an outage people get a clear error, and the pool does not back off for minutes.
    DATABASES["default"].setdefault("OPTIONS", {}).update(
        pool={"min_size": 2, "max_size": 20, "timeout": 3, "reconnect_timeout": 2}, connect_timeout=5
    )
else:
    _file = DATA_DIR / "swissapp.sqlite3"
    if not _file.exists():
        # SQLite would make it readable to all, and it holds sessions and secret links.
        _file.touch(0o600)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _file,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

INSTALLED_APPS = [
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tournaments.views.plumbing.middleware.content_security_policy",
    "django_htmx.middleware.HtmxMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "tournaments.views.plumbing.middleware.refuse_nul",
    # Outside the session and the messages, because their cookies are part of an answer.
    "tournaments.views.plumbing.repeats.answer_repeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "swissapp.urls"
FORM_RENDERER = "tournaments.forms.base.Renderer"
_TEMPLATE_LOADERS = [
    "tournaments.views.plumbing.templates.UnindentingLoader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.templatetags.site",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATICFILES_DIRS = [_ASSETS / "static"]
# The address changes with the files, so browsers may keep them for good.
_last_change = max(path.stat().st_mtime_ns for path in (_ASSETS / "static").rglob("*"))
_stamp = zlib.crc32(str(_last_change).encode())
STATIC_URL = f"/static/{_stamp:x}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else _YEAR_SECONDS

DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_FILE_BYTES + 100_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

_MAIL_URL = rf"smtp(s|\+starttls)?://([^/]*@)?{_HOST_AND_PORT}"
_USUAL_MAIL_PORTS = {"smtps": 465, "smtp+starttls": 587}
_mail = urlsplit(_text("SWISSAPP_SMTP_URL", _MAIL_URL, "smtp+starttls://user:password@host:587"))
EMAIL_HOST = _mail.hostname or ""
EMAIL_USE_SSL = _mail.scheme == "smtps"
EMAIL_USE_TLS = _mail.scheme == "smtp+starttls"
EMAIL_PORT = _mail.port or _USUAL_MAIL_PORTS.get(_mail.scheme, 25)
EMAIL_HOST_USER = unquote(_mail.username or "")
EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("SWISSAPP_MAIL_FROM") or f"swissapp@{_public.hostname or 'localhost'}"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français"), ("de", "Deutsch"), ("ja", "日本語")]
LANGUAGE_COOKIE_AGE = _YEAR_SECONDS
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"class": "swissapp.logs.Discreet", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "discreet", "level": "ERROR"}},
    "root": {"handlers": ["terminal"]},
    "loggers": {"django": {"handlers": []}},
}
