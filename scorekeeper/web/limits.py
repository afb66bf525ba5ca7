"""How large a request may be."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.routing import IntegerConverter

from ..formats.notation import MAX_DIGITS
from ..formats.text_files import MAX_FILE_BYTES

MAX_REQUEST_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = MAX_FILE_BYTES + MAX_REQUEST_BYTES
MAX_KEY_LENGTH = 200
UPLOAD_ENDPOINTS = ("importing.upload", "importing.preview_backup")


class CountConverter(IntegerConverter):
    """A number in a route, short enough for SQLite."""

    regex = rf"[0-9]{{1,{MAX_DIGITS}}}"


def refuse_large_body() -> None:
    limit = MAX_REQUEST_BYTES
    if request.endpoint in UPLOAD_ENDPOINTS:
        limit = request.max_content_length = MAX_UPLOAD_BYTES
    if (request.content_length or 0) > limit:
        raise RequestEntityTooLarge
