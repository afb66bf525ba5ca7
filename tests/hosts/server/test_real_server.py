import http.client
import re
import shutil
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from urllib.parse import urlsplit

import pytest

from harness.server import Server
from scorekeeper.store import backups

HAND = {"points": [60, 52, 40]}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def test_the_terminal_shows_how_to_join_and_a_busy_port_says_what_to_do(server, run):
    for words in (
        f"http://127.0.0.1:{server.port}",
        "█",
        run("code").stdout.strip(),
        str(server.db),
        "firewall",
    ):
        assert words in server.welcome
    assert (
        "choose another with --port"
        in run("serve", "--host", "127.0.0.1", "--port", server.port).stderr
    )


def test_the_printed_link_lets_this_computers_browser_in_for_good(server):
    link = re.search(r"On this computer, open (\S+)", server.welcome)[1]
    assert link == f"http://127.0.0.1:{server.port}/join/{server.code}"
    no_code = {"Authorization": ""}
    assert server.request("GET", "/", headers=no_code).status == 401
    cookie = server.request("GET", urlsplit(link).path, headers=no_code).headers["Set-Cookie"]
    server.kill()
    server.start()
    joined = no_code | {"Cookie": cookie.partition(";")[0]}
    assert (server.request("GET", "/", headers=joined).status, "Max-Age" in cookie) == (200, True)


def test_behind_a_proxy_wrong_codes_are_counted_by_the_forwarded_address(path):
    def status(address, code):
        headers = {"X-Forwarded-For": address, "Authorization": f"Bearer {code}"}
        return server.request("GET", "/api/matches", headers=headers).status

    with Server(path, "--public-url", "https://jazz.example.org") as server:
        assert [status("192.0.2.1", "WRONG") for _ in range(11)][-2:] == [401, 429]
        assert status("192.0.2.2", server.code) == 200


def test_an_unchanged_poll_keeps_its_connection_unless_asked_to_close(server):
    poll = f"/matches/{server.new_match()}/ledger"
    known = {"If-None-Match": server.request("GET", poll).headers["ETag"]}
    kept, closed = (
        server.request("GET", poll, headers=known | more) for more in ({}, {"Connection": "close"})
    )
    assert (kept.status, kept.will_close, closed.will_close) == (304, False, True)


def test_waitress_refuses_a_huge_body_before_reading_it(server):
    assert server.request("POST", "/receive", headers={"Content-Length": str(10**9)}).status == 413


@pytest.mark.parametrize("agree", [True, False])
def test_eight_writers_racing_for_each_hand_make_one(server, agree):
    match, start = server.new_match(), threading.Barrier(8)

    def write(number, writer):
        shift = 0 if agree else writer
        start.wait()
        points = [60 + shift, 52 - shift, 40]
        return server.put(match, number, {"points": points})[0], points

    with ThreadPoolExecutor(8) as pool:
        for number in range(1, 13):
            answers = list(pool.map(write, [number] * 8, range(8)))
            assert sorted(status for status, _ in answers) == [200] + [200 if agree else 409] * 7
            assert server.points(match)[number - 1 :] == [min(answers)[1]]


def test_every_confirmed_hand_survives_repeated_kills_under_load(server, run):
    confirmed, progress = [], threading.Semaphore(0)

    def write_until_killed():
        try:
            for _ in count():
                match = server.new_match()
                for number in range(1, 13):
                    assert server.put(match, number, HAND)[0] == 200
                    confirmed.append((match, number))
                    progress.release()
        except (OSError, http.client.HTTPException, ValueError):
            return

    for kill in range(5):
        progress = threading.Semaphore(0)
        with ThreadPoolExecutor(4) as pool:
            writers = [pool.submit(write_until_killed) for _ in range(4)]
            reached = all(progress.acquire(timeout=30) for _ in range(20 + 7 * kill))
            server.kill()
        assert (reached, [writer.result() for writer in writers]) == (True, [None] * 4)
        server.start()
    assert all(len(server.hands(match)) >= number for match, number in confirmed)
    assert run("verify", "--hands", 0).exit_code == 0


def test_the_daily_copy_is_restored_as_the_docs_say(server, path, tmp_path):
    match = server.new_match(HAND)
    server.kill()
    server.start()
    server.take_back(match)
    server.kill()
    for file in path.parent.glob(f"{path.name}*"):
        shutil.move(file, tmp_path)
    [copy] = backups.folder_for(path).iterdir()
    shutil.copy(copy, path)
    assert server.start().points(match) == [HAND["points"]]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_everything_in_the_one_file(path, run, tmp_path, name):
    stop = getattr(signal, name)
    # Under `nohup` the server would inherit the signal as ignored, and keep it so.
    with Server(path, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as server:
        match = server.new_match(HAND)
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
    assert match in run("export", db=shutil.copy(server.db, tmp_path / "copy.db")).stdout


@posix_only
def test_when_the_disk_takes_no_more_the_confirmed_hands_are_all_there(path, run):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    with Server(path, preexec_fn=limit_file_size) as server:
        match = server.new_match()
        answers = [server.put(match, number, HAND) for number in range(1, 13)]
    saved = [status for status, _ in answers].index(503)
    assert answers[saved][1]["error"]["code"] == "disk_full"
    assert f"1 match, {saved} hands" in run("verify", "--hands", 0).stdout
