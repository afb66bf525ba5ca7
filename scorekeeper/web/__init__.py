"""The web app. Private: programs use its routes."""

import datetime
from collections.abc import Callable

from flask import Flask
from flask_wtf import CSRFProtect

from . import api, assets, errors, home, language, limits, responses, templating
from .club import accounts, evenings, players, standings
from .host import COOKIE_SECONDS, Host
from .play import games, guide, replay
from .scoring import entry, hands, ledger, lineups, matches
from .transfer import group, importing, sharing

_VIEWS = (
    *(home, api),
    *(matches, lineups, ledger, entry, hands),
    *(evenings, standings, players, accounts),
    *(games, guide, replay),
    *(importing, sharing, group),
)


def create_app(host: Host, guard: Callable[[], None] | None = None) -> Flask:
    """`guard` may turn a request away before any of it is read."""
    app = Flask(__name__, template_folder=assets.folder("templates"), static_folder=None)
    app.extensions["host"] = host
    app.config.update(
        MAX_CONTENT_LENGTH=limits.MAX_REQUEST_BYTES,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=host.is_https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=datetime.timedelta(seconds=COOKIE_SECONDS),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
    )
    app.url_map.converters["count"] = limits.CountConverter
    for part in (templating, assets, errors, language):
        part.install(app)
    app.jinja_env.globals["edition"] = host.edition
    host.install(app)
    if guard:
        app.before_request(guard)
    app.before_request(limits.refuse_large_body)
    protection = CSRFProtect(app)
    protection.exempt(api.blueprint)
    protection.exempt(group.blueprint)  # Only a phone has groups, and no other site can ask it.
    app.after_request(responses.add_headers)
    for module in _VIEWS:
        app.register_blueprint(module.blueprint)
    return app
