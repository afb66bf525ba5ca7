"""The web app. Private: programs use its routes."""

import datetime
from collections.abc import Callable

from flask import Flask
from flask_wtf import CSRFProtect

from . import assets, errors, language, limits, responses, templating
from .host import COOKIE_SECONDS, Host
from .views import BLUEPRINTS, api, group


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
    app.after_request(responses.finish)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
