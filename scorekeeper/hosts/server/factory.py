"""The web app behind the table code."""

from pathlib import Path

from flask import Flask

from ... import web
from . import access
from .computer import Computer


def create_app(path: Path, *, host: str = "0.0.0.0", public_url: str | None = None) -> Flask:
    app = web.create_app(Computer(path, host, public_url), guard=access.guard)
    app.register_blueprint(access.blueprint)
    return app
