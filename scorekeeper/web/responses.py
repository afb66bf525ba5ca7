"""What every response gets, and the kinds of response that several views give."""

import gzip
from collections.abc import Callable, Iterator
from typing import Any

from flask import redirect, request, url_for
from markupsafe import Markup
from werkzeug import Response

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
        " connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_COMPRESS_FROM_BYTES = 32 * 1024


def add_headers(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    is_large_page = (
        not response.is_streamed
        and (response.content_length or 0) > _COMPRESS_FROM_BYTES
        and response.mimetype == "text/html"
    )
    return compressed(response) if is_large_page else response


def compressed(response: Response) -> Response:
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=3))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
    return response


def download(
    content: bytes | Iterator[bytes], name: str, mimetype: str, when_sent: str | None = None
) -> Response:
    """`name` must be ours, or from `file_name`. The page posts to `when_sent` once it is saved."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    headers |= {"X-When-Sent": when_sent} if when_sent else {}
    return Response(content, mimetype=mimetype, headers=headers)


def conditional(etag: str, draw: Callable[[], str]) -> Response:
    """The parts of a live page, drawn only if the phone has an older version of them."""
    is_known = request.if_none_match.contains_weak(etag)
    response = Response(status=304) if is_known else Response(draw(), mimetype="text/html")
    response.set_etag(etag)
    return response


def is_from_script() -> bool:
    """Our own scripts ask for parts of pages, and for errors as JSON."""
    return request.headers.get("X-Requested-With") == "fetch"


def local_path(wanted: str | None) -> str:
    """`wanted` if it is a page of this app; otherwise home."""
    is_plain = wanted and wanted.isascii() and wanted.isprintable() and "\\" not in wanted
    if wanted and is_plain and wanted[0] == "/" and wanted[1:2] != "/":
        return wanted
    return "/"


def redirect_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def site_address() -> str:
    """Where a link to this copy of the app begins. What follows its # is sent to no host."""
    return request.headers.get("X-Site-Url") or f"{request.host_url}receive"


# Version 19, of 93 modules a side: about the most that one phone reads from another's screen.
MAX_QR_BYTES = 750


def qr_svg(content: str) -> Markup:
    import segno  # Late, since keeping a score does not need it.

    return Markup(segno.make_qr(content).svg_inline(omitsize=True, light="#fff", border=4))
