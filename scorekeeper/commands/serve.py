"""`serve`: run the app, and say how to reach it."""

import datetime
import errno
import io
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

import click
import segno

from ..hosts.server.addresses import base_urls, join_url
from ..hosts.server.daily_backup import copy_daily
from ..hosts.server.factory import create_app
from ..hosts.server.serving import listen, make_server
from ..store import settings
from ..store.connection import StorageError
from ..wording.errors import explain
from .shared import database, database_option


def _public_url(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and not (parts.path.strip("/") or parts.query or parts.fragment)
        if parts.scheme in ("http", "https") and is_plain:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise click.BadParameter("give an address with no path, such as https://jazz.example.org")


@click.command()
@click.option("--host", default="0.0.0.0", metavar="H", help="Default: all interfaces.")
@click.option("--port", type=click.IntRange(0, 65535), default=8152, metavar="P", show_default=True)
@click.option(
    "--public-url",
    metavar="URL",
    callback=_public_url,
    help="The address that phones use, behind a proxy. The code is then always needed.",
)
@database_option
def serve(host: str, port: int, public_url: str | None, path: Path) -> None:
    """Run the app until Ctrl-C."""
    had_data = path.exists()
    with database(path) as db:
        try:
            listener = listen(host, port)
        except (OSError, UnicodeError) as error:
            raise click.ClickException(_cannot_listen(error, host, port)) from None
        port = listener.getsockname()[1]
        try:
            if had_data:
                copy_daily(db, path, datetime.date.today())
        except StorageError as error:
            click.echo(f"Warning: {explain(error)}", err=True)
        app = create_app(path, host=host, public_url=public_url)
        server = make_server(app, listener, behind_proxy=public_url is not None)
        urls = [public_url] if public_url else base_urls(host, port)
        own_url = None if public_url or host != "0.0.0.0" else f"http://127.0.0.1:{port}"
        click.echo(_welcome(urls, own_url, settings.table_code(db), path, port))
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        server.run()
        # Leaves everything in the one file, for those who copy it afterwards.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _cannot_listen(error: OSError | UnicodeError, host: str, port: int) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop what uses it, or choose another with --port."
        case errno.EACCES:
            return f"You may not use port {port}. Choose one above 1023 with --port."
    return f"{host} is not an address of this computer. Leave out --host to use them all."


def _welcome(urls: list[str], own_url: str | None, code: str, path: Path, port: int) -> str:
    qr = io.StringIO()
    # Block characters need a Unicode terminal; the larger form uses colours alone.
    is_unicode = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(join_url(urls[0], code)).terminal(qr, compact=is_unicode, border=2)
    lines = [
        "Jazz Scorekeeper is running. Scan this with a phone on the same Wi-Fi:",
        qr.getvalue(),
        f"Address:     {'  or  '.join(urls)}",
        *([f"On this computer: {own_url}"] if own_url else []),
        f"Table code:  {code}",
        f"Data:        {path.absolute()}",
        "",
        "If the phone cannot connect: put it on the same Wi-Fi (not a guest network), turn off",
        f"any VPN, and let port {port} through this computer's firewall.",
        "Keep this computer awake while you play. Ctrl-C stops the app.",
    ]
    return "\n".join(lines)
