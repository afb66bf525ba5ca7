"""The phone edition, with its site gone and no computer."""

import json

import pytest
from playwright.sync_api import expect

from harness.site import hold_workers
from harness.tour import SIX_HANDS, every_page
from tests.cases import ORDINARY

HAND = {"points": [60, 52, 40]}
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  window.shared = files;
  if (window.isCancelled) throw new DOMException("", "AbortError");
};"""
COUNT_WAKE_LOCKS = """window.awake = 0;
navigator.wakeLock.request = async () => (awake += 1, { release: () => (awake -= 1) });"""


def download(tab, button):
    with tab.page.expect_download() as started:
        tab.tap(button)
    return started.value


def import_file(tab, file):
    tab.open("/receive")
    tab.page.set_input_files("[type=file]", file)
    tab.tap("See what it holds")
    tab.tap_on("form .main")


def test_a_match_kept_offline_has_the_same_totals_on_the_computer(profile, run, path, computer):
    profile.restart()
    tab = profile.tab()
    tab.sees("works offline")
    tab.tap("New match")
    for seat, name in enumerate(["Kari", "Ola", "Åse"]):
        tab.page.fill(f"[name=player_{seat}]", name)
    tab.tap("Start the match")
    for number, digits in enumerate(["6148", "10421", "4646", "7050"] * 3, start=1):
        tab.tap(f"Score hand {number}")
        tab.key_in(digits)
        tab.tap(f"Save hand {number}")
        tab.sees(f"Hand {number} saved")
    [kept] = tab.api("GET", "")[1]["matches"]
    assert (kept["status"], kept["totals"]) == ("finished", [-3, -12, 15])

    tab.open(f"/matches/{kept['id']}/export")
    file = download(tab, "Download")
    assert file.suggested_filename.endswith(".csv")
    exported = tab.page.evaluate("fetch('export.csv').then((response) => response.text())")
    assert exported == file.path().read_bytes().decode("utf-8-sig")
    assert run("import", file.path(), db=path).exit_code == 0
    assert computer.match(kept["id"])["totals"] == kept["totals"]
    assert tab.faults == []


def test_every_page_is_there_in_norwegian_too_but_not_the_table_code(tab):
    pages = every_page(tab)
    tab.open("/more")
    tab.tap("Norsk")
    tab.tap("I kveld")
    tab.sees("virker uten nett")
    answers = {name: tab.request("GET", path) for name, path in pages.items()}
    missing = {name for name, answer in answers.items() if answer.status != 200}
    assert missing == {"join", "share", "seats"}
    for name, answer in answers.items():
        assert b'lang="nb"' in answer.body, name
        assert b'href="/share' not in answer.body, name


@pytest.mark.journey
def test_reopening_shows_the_ledger_and_takes_a_hand_before_python_has_started(tab, profile):
    match = tab.new_match(HAND)
    tab.open(f"/matches/{match}")
    tab.keeps_form(3)
    tab.page.close()
    again = profile.tab(wait=False, script=hold_workers(after=0))
    again.sees("Ola deals")
    again.tap("Score hand 2")
    again.key_in("7050")
    again.tap("Save hand 2")
    again.sees("Kari 70 · Ola 50 · Åse 32")
    again.does_not_see("Hand 2 saved")
    again.page.evaluate("release()")
    again.sees("Hand 2 saved")
    assert again.points(match) == [[60, 52, 40], [70, 50, 32]]
    assert again.call("phone/host", "({ python }) => python.start()") == {"isFromSnapshot": True}


def test_back_reload_and_reopening_keep_their_place(tab, profile):
    tab.new_match(HAND)
    tab.open("/")
    tab.tap_on(".tile.current")
    tab.tap("Score hand 2")
    tab.key_in("61")
    tab.reload()
    expect(tab.page.locator("[name=points_0]")).to_have_value("61")
    tab.back()
    tab.sees("Score hand 2")
    tab.open("/players")
    tab.page.close()
    expect(profile.tab().page.locator("h1")).to_have_text("Standings")


def test_thinking_holds_up_no_save(profile):
    tab = profile.tab(script=hold_workers(after=1))
    match = tab.new_match({"captured": ORDINARY["captured"], "trump": ORDINARY["trump"]})
    tab.page.evaluate(f"location.hash = '/matches/{match}/hands/1/replay'")
    tab.page.wait_for_function("() => workers === 2")
    assert tab.put(match, 2, HAND)[0] == 200
    tab.does_not_see("One way it could have gone")
    tab.page.evaluate("release()")
    tab.settle()
    tab.sees("One way it could have gone")


def test_the_screen_stays_awake_on_a_ledger_only(profile):
    tab = profile.tab(script=COUNT_WAKE_LOCKS)
    tab.open(f"/matches/{tab.new_match()}")
    assert tab.page.evaluate("awake") == 1
    tab.tap("Back")
    assert tab.page.evaluate("awake") == 0


def test_a_file_goes_to_the_share_sheet_where_there_is_one(profile):
    tab = profile.tab(script=SHARE_SHEET)
    tab.new_match(HAND)
    tab.open("/export")
    tab.tap("Download")
    assert "Kari" in tab.page.evaluate("shared[0].text()")


def test_a_sheet_is_imported_from_a_file(tab, computer):
    match = computer.new_match(*SIX_HANDS)
    file = {"name": "jazz.csv", "mimeType": "text/csv", "buffer": computer.fetch("/export.csv")}
    import_file(tab, file)
    assert tab.points(match) == computer.points(match)


def test_each_edition_opens_the_others_backup(profile, computer, run, tmp_path):
    tab = profile.tab()
    own, theirs = tab.new_match(HAND), computer.new_match(*SIX_HANDS)
    tab.open("/backup")
    download(tab, "Save a backup").save_as(tmp_path / "phone.db")
    run("export", "-o", tmp_path / "phone.csv", db=tmp_path / "phone.db")
    assert own in (tmp_path / "phone.csv").read_text("utf-8")

    assert run("backup", tmp_path / "computer.db").exit_code == 0
    tab.tap("Open a file")
    tab.page.set_input_files("[type=file]", tmp_path / "computer.db")
    tab.tap("See what it holds")
    tab.tap("Restore this backup")
    tab.sees("The backup is restored")
    tab.reload()
    assert tab.points(theirs) == computer.points(theirs)
    assert own not in json.dumps(tab.api("GET", ""))
    tab.open("/backup")
    tab.tap("As it was before the restore")
    tab.tap("Restore this backup")
    assert tab.points(own) == [HAND["points"]]


def test_ratings_and_workbooks_are_the_same_as_on_the_computer(tab, computer, run, path, tmp_path):
    """Their libraries are not in the snapshot, and are imported when first needed."""
    match = tab.new_match(*SIX_HANDS * 2)
    tab.open("/export")
    download(tab, "Excel workbook").save_as(tmp_path / "jazz.xlsx")
    assert run("import", tmp_path / "jazz.xlsx", db=path).exit_code == 0
    assert computer.points(match) == tab.points(match)
    standings = tab.page.evaluate("fetch('api/standings').then((response) => response.json())")
    assert standings == json.loads(computer.fetch("/api/standings"))
    assert len({player["rating"] for player in standings["players"]}) > 1

    other = computer.new_match(*SIX_HANDS)
    (tmp_path / "other.xlsx").write_bytes(computer.fetch(f"/matches/{other}/export.xlsx"))
    import_file(tab, tmp_path / "other.xlsx")
    assert tab.points(other) == computer.points(other)


def test_a_backup_counts_only_if_the_share_sheet_was_not_cancelled(profile):
    tab = profile.tab(script=SHARE_SHEET)
    tab.new_match(HAND, rules={"hands": 1})
    for is_cancelled in (True, False):
        tab.open("/backup")
        tab.page.evaluate("(value) => { isCancelled = value; shared = null; }", is_cancelled)
        tab.tap_on("form[action$='/backup'] button")
        tab.page.wait_for_function("shared")
        tab.open("/")
        (tab.sees if is_cancelled else tab.does_not_see)("1 finished match")
