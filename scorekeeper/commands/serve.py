"""`serve`: run the app, and say how to reach it."""

import errno
import io
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

import click
import segno

from ..hosts.server.addresses import base_urls, join_url, own_url
from ..hosts.server.daily_backup import keep_copying
from ..hosts.server.factory import create_app
from ..hosts.server.serving import listen, make_server
from ..store import settings
from ..store.connection import StorageError
from ..wording.errors import explain
from .shared import database, database_option

_LAST_SYSTEM_PORT = 1023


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
    help="The address that phones use, behind a proxy.",
)
@database_option
def serve(host: str, port: int, public_url: str | None, path: Path) -> None:
    """Run the app until Ctrl-C."""
    with database(path) as db:
        try:
            listener = listen(host, port)
        except (OSError, UnicodeError) as error:
            raise click.ClickException(_cannot_listen(error, host, port)) from None
        port = listener.getsockname()[1]
        stop_copying = keep_copying(path, _warn)
        app = create_app(path, host=host, public_url=public_url)
        server = make_server(app, listener, behind_proxy=public_url is not None)
        urls = [public_url] if public_url else base_urls(host, port)
        here = public_url or own_url(host, port)
        _stop_cleanly_on_signals()
        click.echo(_welcome(urls, here, settings.table_code(db), path, port))
        server.run()
        stop_copying()
        # Leaves everything in the one file, for those who copy it afterwards.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _stop_cleanly_on_signals() -> None:
    """Closing the terminal sends SIGHUP, or SIGBREAK on Windows. An ignored one stays ignored."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)


def _stop(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A second signal must not interrupt the stopping.
    sys.exit(0)


def _warn(error: StorageError) -> None:
    click.echo(f"Warning: {explain(error)}", err=True)


def _cannot_listen(error: OSError | UnicodeError, host: str, port: int) -> str:
    match getattr(error, "errno", None):  # 10013 is Winsock's own number for EACCES.
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop what uses it, or choose another with --port."
        case errno.EACCES | 10013 if port > _LAST_SYSTEM_PORT:
            return f"The system has reserved port {port}. Choose another with --port."
        case errno.EACCES | 10013:
            return f"You may not use port {port}. Choose one above {_LAST_SYSTEM_PORT} with --port."
    return f"{host} is not an address of this computer. Leave out --host to use them all."


def _welcome(urls: list[str], here: str, code: str, path: Path, port: int) -> str:
    lines = [
        "Jazz Scorekeeper is running. Scan this with a phone on the same Wi-Fi:",
        _qr_code(join_url(urls[0], code)),
        "",
        f"On this computer, open {join_url(here, code)}",
        "",
        f"Address:     {'  or  '.join(urls)}",
        f"Table code:  {code}",
        f"Data:        {path.absolute()}",
        "",
        "If the phone cannot connect: put it on the same Wi-Fi (not a guest network), turn off",
        f"any VPN, and let port {port} through this computer's firewall.",
        "Keep this computer awake while you play. Ctrl-C stops the app.",
    ]
    return "\n".join(lines)


def _qr_code(link: str) -> str:
    """segno draws for a dark terminal, so each line sets those colours."""
    text, has_half_blocks = io.StringIO(), "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(link).terminal(text, border=2, compact=has_half_blocks)
    lines = text.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)
