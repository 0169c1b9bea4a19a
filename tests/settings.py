import atexit
import os
import shutil
import tempfile

os.environ["SWISSAPP_DATA_DIR"] = tempfile.mkdtemp(prefix="swissapp-tests-")
atexit.register(shutil.rmtree, os.environ["SWISSAPP_DATA_DIR"], ignore_errors=True)
# Playwright keeps an event loop running in the thread that the tests use the database from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from swissapp.settings import *  # noqa: E402, F403
from swissapp.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: the races need real locks, and the test server opens it too.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
