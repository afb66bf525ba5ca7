"""The web app. Private: programs use its routes."""

import datetime
from pathlib import Path

from flask import Flask
from flask_wtf import CSRFProtect

from . import access, assets, errors, language, responses, templating
from .limits import MAX_REQUEST_BYTES, CountConverter
from .sessions import RememberingSessions
from .site import Site
from .views import BLUEPRINTS, api


def create_app(path: Path, *, host: str = "0.0.0.0", public_url: str | None = None) -> Flask:
    site = Site(path, host, public_url)
    app = Flask(__name__, template_folder=assets.folder("templates"), static_folder=None)
    app.extensions["site"] = site
    app.config.update(
        SECRET_KEY=site.secret_key,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        SESSION_COOKIE_NAME=site.cookie_name("session"),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=site.is_https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=datetime.timedelta(seconds=site.COOKIE_SECONDS),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
    )
    app.url_map.converters["count"] = CountConverter
    app.session_interface = RememberingSessions()
    for part in (templating, assets, errors, language):
        part.install(app)
    # The order matters: a stranger is turned away before any form is read.
    app.before_request(access.guard)
    CSRFProtect(app).exempt(api.blueprint)
    app.after_request(responses.finish)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
