"""On a phone alone, nothing that was confirmed is lost."""

import json
import sqlite3
from contextlib import closing
from random import Random

from playwright.sync_api import expect

from harness.server import ROOT
from harness.site import SUB_FOLDER
from tests.store.test_released_files import REWORDED

KILLS = 30
HAND = {"points": [60, 52, 40]}

# Saves hand after hand, and says which were confirmed.
KEEP_SAVING = """async (hands) => {
  const send = async (method, path, content) => {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method, headers, body: JSON.stringify(content) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  let match;
  for (let hand = 0; hand < hands; hand += 1) {
    const table = { players: ["Kari", "Ola", "Åse"], first_dealer: "Kari" };
    const number = (hand % 12) + 1;
    if (number === 1) match = (await send("POST", "api/matches", table)).id;
    const points = [40 + number, 33, 79 - number];
    await send("PUT", `api/matches/${match}/hands/${number}`, { points });
    console.log("confirmed", JSON.stringify([match, number]));
  }
}"""
SPOIL_STORAGE = """async () => {
  const [{ name }] = await indexedDB.databases();
  const opening = indexedDB.open(name, 2);
  opening.onupgradeneeded = () => opening.result.deleteObjectStore("blocks");
  await new Promise((resolve) => (opening.onsuccess = resolve));
}"""


def note_confirmations(tab, confirmed):
    def note(message):
        if message.text.startswith("confirmed "):
            match, number = json.loads(message.text.removeprefix("confirmed "))
            confirmed[match] = number

    tab.page.on("console", note)


def assert_kept(tab, confirmed):
    for match, count in confirmed.items():
        saved = [[40 + number, 33, 79 - number] for number in range(1, count + 1)]
        assert tab.points(match)[:count] == saved


def assert_sound(tab, file):
    file.write_bytes(tab.request("POST", "/backup").body)
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_killing_the_browser_during_saves_loses_no_confirmed_hand(own_profile, run, tmp_path):
    random, confirmed = Random(1), {}
    tab = own_profile.tab()
    for _ in range(KILLS):
        processes = own_profile.processes()
        note_confirmations(tab, confirmed)
        with tab.page.expect_console_message(lambda message: "confirmed" in message.text):
            tab.page.evaluate(f"void ({KEEP_SAVING})(Infinity)")
        tab.page.wait_for_timeout(random.uniform(0, 150))
        own_profile.kill(processes)
        tab = own_profile.tab()
        assert_kept(tab, dict(list(confirmed.items())[-2:]))
    assert len(confirmed) >= KILLS
    assert_kept(tab, confirmed)
    assert_sound(tab, tmp_path / "after.db")
    assert run("verify", "--hands", 0, db=tmp_path / "after.db").exit_code == 0


def test_two_tabs_that_save_at_once_keep_all_of_both(profile, tmp_path):
    tabs, confirmed = [profile.tab(), profile.tab()], {}
    for tab in tabs:
        note_confirmations(tab, confirmed)
        tab.page.evaluate(f"void (window.saving = ({KEEP_SAVING})(24))")
    for tab in tabs:
        tab.page.evaluate("saving")
    assert list(confirmed.values()) == [12] * 4
    for tab in tabs:
        assert_kept(tab, confirmed)
    assert_sound(tabs[0], tmp_path / "after.db")


def test_a_second_tab_is_asked_before_it_changes_a_hand(tab, profile):
    match = tab.new_match()
    tab.open(f"/matches/{match}/hands/1/points")
    tab.key_in("6148")
    profile.tab(link="#/").put(match, 1, HAND)
    tab.tap("Save hand 1")
    tab.sees("Which is right?")


def test_full_storage_is_named_and_the_hand_stays_until_there_is_room(own_profile):
    tab = own_profile.tab()
    match = tab.new_match(HAND)
    # The browser remembers for a while that there was room.
    own_profile.restart()
    session = own_profile.context.new_cdp_session(own_profile.context.pages[0])
    origin = "/".join(own_profile.url.split("/")[:3])
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab = own_profile.tab(link=f"#/matches/{match}/hands/2/points")
    tab.key_in("7050")
    tab.tap("Save hand 2")
    tab.sees("storage is full")
    assert tab.points(match) == [[60, 52, 40]]
    assert "70" in tab.page.evaluate(
        "document.querySelector('[name=points_0]')?.value ?? document.body.innerText"
    )
    tab.open("/backup")
    with tab.page.expect_download() as backup:
        tab.tap_on("form[action$='/backup'] button")
    assert backup.value.path().read_bytes().startswith(b"SQLite format")
    tab.open(f"/matches/{match}")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.sees("Hand 2 saved")
    tab.reload()
    assert tab.points(match) == [[60, 52, 40], [70, 50, 32]]


def test_refused_storage_is_named_and_the_hand_stays(tab):
    tab.open(f"/matches/{tab.new_match()}/hands/1/points")
    tab.key_in("7050")
    expect(tab.page.locator("#entry:not(.stale) .verdict")).to_be_visible()
    tab.page.evaluate(SPOIL_STORAGE)
    tab.tap("Save hand 1")
    tab.sees("The browser refuses to store anything")
    assert "70" in tab.page.evaluate(
        "document.querySelector('[name=points_0]')?.value ?? document.body.innerText"
    )


# As release 2.0 laid a database out: in blocks of 16 KB, beside a note of its size.
STORE_AS_RELEASED = """async ([name, bytes]) => {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => {
    for (const store of ["state", "blocks"]) opening.result.createObjectStore(store);
  };
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction(["state", "blocks"], "readwrite");
  for (let at = 0; at < bytes.length; at += 16384) {
    const block = new Uint8Array(bytes.slice(at, at + 16384));
    writing.objectStore("blocks").put(block, ["scorekeeper.db", at / 16384]);
  }
  const files = { generation: "released", sizes: { "scorekeeper.db": bytes.length } };
  writing.objectStore("state").put(files, "files");
  await new Promise((done) => (writing.oncomplete = done));
}"""


def test_what_release_2_stored_on_a_phone_opens_whole(profile):
    released = ROOT / "tests" / "released" / "2.0"
    page = profile.context.new_page()
    page.goto(f"{profile.url}licences.txt")
    database = list((released / "scorekeeper.db").read_bytes())
    page.evaluate(STORE_AS_RELEASED, [f"jazz /{SUB_FOLDER}/ data", database])
    page.close()
    tab = profile.tab()
    assert tab.fetch("/export.csv") == (released / "hands.csv").read_bytes()
    for path, words in json.loads((released / "expected.json").read_text("utf-8"))["pages"].items():
        tab.open(path)
        tab.sees(REWORDED.get(words, words))
