"""Settings, read from the environment. Importing them writes nothing to disk."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
from django.utils.functional import lazy

from phudge_site import __version__
from phudge_site.data_folder import DataFolder
from phudge_site.database.config import database_settings
from phudge_site.errors import SetupError
from phudge_site.security.origins import clean_public_url
from phudge_site.security.proxies import Network, read_networks
from phudge_site.server.redis_layer import redis_layer_settings


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _switch(name: str, *, default: bool) -> bool:
    word = _text(name).lower()
    if word not in {"", "on", "off", "true", "false", "yes", "no", "1", "0"}:
        raise SetupError(f"{name} must be on or off, not {word!r}.")
    return word in {"on", "true", "yes", "1"} if word else default


# What the person hosting chooses: see docs/hosting.md.

PHUDGE_DATA: Path = (
    Path(_text("PHUDGE_DATA") or platformdirs.user_data_dir("phudge-table", appauthor=False))
    .expanduser()
    .absolute()
)
PHUDGE_PUBLIC_URL: str = clean_public_url(_text("PHUDGE_PUBLIC_URL"))
PHUDGE_RATE_LIMITS: bool = _switch("PHUDGE_RATE_LIMITS", default=True)
PHUDGE_HOST_KEY: str = _text("PHUDGE_HOST_KEY")
PHUDGE_WEBHOOK_HOSTS: list[str] = _text("PHUDGE_WEBHOOK_HOSTS").lower().replace(",", " ").split()
if not PHUDGE_WEBHOOK_HOSTS:
    PHUDGE_WEBHOOK_HOSTS = [
        "discord.com",
        "discordapp.com",
        "canary.discord.com",
        "ptb.discord.com",
    ]
PHUDGE_SECRET_KEY: str = _text("PHUDGE_SECRET_KEY")
if PHUDGE_SECRET_KEY and (len(PHUDGE_SECRET_KEY) < 50 or len(set(PHUDGE_SECRET_KEY)) < 5):
    raise SetupError("PHUDGE_SECRET_KEY must be 50 or more random characters.")
PHUDGE_TRUSTED_PROXIES: list[Network] = read_networks(_text("PHUDGE_TRUSTED_PROXIES"))
REDIS_URL: str = _text("REDIS_URL")

_data = DataFolder(PHUDGE_DATA)

# Where the server is. `serve` fills these in once it has its port; other commands see where it was.

PHUDGE_LAN_URL: str = ""
PHUDGE_LAST_URL: str = PHUDGE_PUBLIC_URL or _data.last_url() or "http://127.0.0.1:8000"
# The Dockerfile sets this. A container's own network address is of no use to players.
PHUDGE_IN_CONTAINER: bool = _switch("PHUDGE_IN_CONTAINER", default=False)
# Discord requires this form. The project has no site of its own, so the address is the server's.
WEBHOOK_USER_AGENT = f"DiscordBot ({PHUDGE_PUBLIC_URL or 'http://localhost'}, {__version__})"

# Django.

DEBUG = False
SECRET_KEY = PHUDGE_SECRET_KEY or lazy(cache(_data.secret_key), str)()  # made at first use

INSTALLED_APPS = [
    "phudge_site",
    "combat",
    "combat.autopilot",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # first, so that every error page can ask it
    "django.middleware.security.SecurityMiddleware",
    "phudge_site.security.headers.BrowserPolicyMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "phudge_site.urls"
TABLE_URLCONF = "phudge_site.table_urls"
ASGI_APPLICATION = "phudge_site.asgi.application"

DATABASES = {"default": database_settings(_text("DATABASE_URL"), _data)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": (
        redis_layer_settings(REDIS_URL)
        if REDIS_URL
        else {"BACKEND": "combat.live.channel_layer.QuietInMemoryChannelLayer"}
    )
}

USE_I18N = False
TIME_ZONE = "UTC"

# Security.

# This list cannot say "any IP address", so security.host_check checks hosts, for sockets too.
ALLOWED_HOSTS = ["*"]
DATA_UPLOAD_MAX_MEMORY_SIZE = (
    4_000_000  # phudge_site.server.body_limits refuses more before it is read
)
CSRF_TRUSTED_ORIGINS = [PHUDGE_PUBLIC_URL] if PHUDGE_PUBLIC_URL else []
CSRF_COOKIE_SECURE = PHUDGE_PUBLIC_URL.startswith("https://")
CSRF_COOKIE_NAME = "phudge_csrf"  # cookies ignore ports, and other local sites use Django's name
CSRF_FAILURE_VIEW = "combat.web.errors.csrf_failed"
SECURE_REFERRER_POLICY = "same-origin"  # no-referrer would break the CSRF check
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # phudge_site.security.headers sends it over HTTPS alone
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if CSRF_COOKIE_SECURE else 0
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading, would bind other sites on the owner's domain.
    "security.W005",
    "security.W021",
    # The proxy redirects to HTTPS. Here it would lock out the GM's own http://127.0.0.1.
    "security.W008",
]

# Templates and static files: inside the package in a wheel, beside it in a checkout.

_package = Path(__file__).resolve().parent
_installed = (_package / "templates").is_dir()

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [(_package if _installed else _package.parent) / "templates"],
        "OPTIONS": {"environment": "combat.screens.templating.environment"},
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_package / "static_files" if _installed else _package.parent / "static"]
STORAGES = {"staticfiles": {"BACKEND": "phudge_site.server.assets.VersionedStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "phudge_site.security.log_redaction.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"refusals": {"()": "phudge_site.security.log_redaction.RefusalsInOneLine"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["refusals"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}
