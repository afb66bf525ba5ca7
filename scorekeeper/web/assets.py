"""Templates and static files: where they are, and how they are cached."""

import hashlib
from pathlib import Path

from flask import Flask, send_from_directory
from werkzeug import Response

from .responses import compressed

_PACKAGE = Path(__file__).parent.parent
_YEAR_SECONDS = 365 * 24 * 60 * 60
# Windows' registry may call a script plain text, and browsers then refuse it as a module.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def folder(name: str) -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def install(app: Flask) -> None:
    root = folder("static")
    content = b"".join(file.read_bytes() for file in sorted(root.rglob("*")) if file.is_file())
    # In the path, not the query, so that modules which import each other are renewed too.
    current = hashlib.sha256(content).hexdigest()[:10]

    @app.get("/static/<version>/<path:name>")
    def static(version: str, name: str) -> Response:
        seconds = _YEAR_SECONDS if version == current else 0
        mimetype = _TYPES.get(Path(name).suffix)
        response = send_from_directory(root, name, max_age=seconds, mimetype=mimetype)
        return compressed(response) if mimetype and response.status_code == 200 else response

    app.jinja_env.globals["assets"] = f"/static/{current}"
