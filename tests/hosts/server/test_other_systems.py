"""What other platforms do differently, tried with stand-ins."""

import errno
import io
import socket
from contextlib import ExitStack
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
import segno

from harness.server import Server
from scorekeeper.commands.serve import _qr_code
from scorekeeper.hosts.server import addresses
from scorekeeper.store import backups
from scorekeeper.store.connection import uri_of

LINK = "http://192.168.1.5:8152/join/ABCDEF"


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("bridge100", "en0"),
        ("WireGuard Tunnel", "Intel(R) Wi-Fi 6 AX201"),
        ("VirtualBox Host-Only Ethernet Adapter", "Realtek PCIe GbE Family Controller"),
        ("docker0", "wlp3s0"),
        ("utun4", "en7"),
    ],
)
def test_the_real_adapter_comes_before_a_virtual_one(monkeypatch, virtual, real):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (("lo", "127.0.0.1"), (virtual, "192.168.64.1"), (real, "10.0.0.7"))
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.base_urls("0.0.0.0", 1) == ["http://10.0.0.7:1", "http://192.168.64.1:1"]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_sets_its_own_colours_and_needs_no_unicode(monkeypatch, encoding):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    lines, size = _qr_code(LINK).splitlines(), segno.make_qr(LINK).symbol_size(border=2)[1]
    assert len(lines) == (size if encoding == "ascii" else -(-size // 2))
    assert all(line.startswith("\x1b[97m\x1b[40m") and line.encode(encoding) for line in lines)


def test_a_windows_network_path_has_no_host_in_its_uri():
    assert uri_of(PureWindowsPath(r"\\nas\club\jazz.db")) == "file:////nas/club/jazz.db"
    assert uri_of(PureWindowsPath(r"C:\a b\jazz.db")) == "file:///C:/a%20b/jazz.db"


@pytest.mark.parametrize(("port", "advice"), [(8152, "has reserved port"), (80, "above 1023")])
def test_a_port_that_is_denied_gets_the_advice_that_fits(run, monkeypatch, port, advice):
    def deny(*_, **__):
        raise OSError(errno.EACCES, "denied")

    monkeypatch.setattr(socket, "create_server", deny)
    assert advice in run("serve", "--host", "127.0.0.1", "--port", port).stderr


def test_an_old_backup_that_cannot_be_deleted_is_left_for_another_day(tmp_path):
    stuck, old, new = (tmp_path / name for name in "abc")
    stuck.mkdir()
    old.touch()
    new.touch()
    backups.keep_last([stuck, old, new], 1)
    assert sorted(tmp_path.iterdir()) == [stuck, new]


def test_commits_are_flushed_past_a_macs_drive_cache(app):
    assert app.extensions["host"].db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_server_asks_for_more_open_files_than_macos_gives(path):
    resource = pytest.importorskip("resource")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]

    def as_on_macos():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))

    with Server(path, preexec_fn=as_on_macos) as server, ExitStack() as idle:
        for _ in range(300):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.request("GET", "/").status == 200
