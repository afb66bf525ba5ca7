"""Refusals as JSON for programs, and as pages that lead back to the match for people."""

import sqlite3
from typing import Any

from flask import Flask, g, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ..app.changing import StaleError
from ..formats.text_files import MAX_FILE_MEGABYTES
from ..jazz.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    JazzError,
    MalformedError,
    NotFoundError,
    RuleError,
)
from ..store.connection import StorageError, storage_error
from ..wording.errors import explain
from ..wording.language import gettext as _
from ..wording.words import card_label
from .limits import MAX_REQUEST_BYTES, UPLOAD_ENDPOINTS
from .responses import is_from_script
from .sessions import csrf_token


class NoCodeError(JazzError):
    pass


class TooManyCodesError(JazzError):
    """`seconds` says how long to wait."""


_STATUSES = {
    MalformedError: 400,
    NoCodeError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    StaleError: 412,
    RuleError: 422,
    TooManyCodesError: 429,
    StorageError: 503,
    BusyError: 503,
}
_HTTP_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large", 500: "server_error"}


def install(app: Flask) -> None:
    app.register_error_handler(JazzError, refuse)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(sqlite3.DatabaseError, _database_error)


def status_of(error: JazzError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def refuse(error: JazzError, status: int | None = None, **extra: Any) -> Response:
    status = status or status_of(error)
    is_api = request.path.startswith("/api/")
    message = explain(error, g.get("players"), str if is_api else card_label)
    if is_api and error.code == "code_needed":
        message += " " + _("Send it in the header “Authorization: Bearer CODE”.")
    if is_api or is_from_script():
        body = jsonify(error={"code": error.code, "message": message, **extra})
        return make_response(body, status, _headers(error))
    page = render_template(
        "server/join.html" if isinstance(error, NoCodeError | TooManyCodesError) else "error.html",
        code=error.code,
        facts=error.facts,
        message=message,
        match_id=(request.view_args or {}).get("match_id"),
    )
    return make_response(page, status, _headers(error))


def _headers(error: JazzError) -> dict[str, str]:
    if isinstance(error, TooManyCodesError):
        return {"Retry-After": str(error.facts["seconds"])}
    return {"WWW-Authenticate": "Bearer"} if isinstance(error, NoCodeError) else {}


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        # A waiting save can go again at once with the new token.
        return refuse(JazzError("form_expired"), 400, csrf_token=csrf_token())
    status = error.code or 500
    if status == 413 and request.endpoint in UPLOAD_ENDPOINTS:
        return refuse(JazzError("file_too_large", limit=MAX_FILE_MEGABYTES), status)
    code = _HTTP_CODES.get(status, "bad_request")
    response = refuse(JazzError(code, limit=MAX_REQUEST_BYTES // 1024), status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _database_error(error: sqlite3.DatabaseError) -> Response:
    if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
        raise error  # A fault of ours, not of the disk.
    return refuse(storage_error(error))
