"""Getting a build onto the phone, and going from one build to the next."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from harness.server import ROOT, SCOREKEEPER
from harness.site import SUB_FOLDER, FileServer, Profile, hold_workers
from scorekeeper.hosts.browser import compiling, packing, site

HAND = {"points": [60, 52, 40]}
FETCH_UPDATE = "({ fetchUpdate }) => fetchUpdate().then(() => true, () => false)"
MIGRATION = b"""

@migrations()
def one_more_table(db):
    db.execute("CREATE TABLE one_more (a)")
"""
STORED_FILES = """async () => {
  const [{ name }] = await indexedDB.databases();
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const state = (await result(indexedDB.open(name))).transaction("state").objectStore("state");
  return Object.keys((await result(state.get("files"))).sizes).sort();
}"""


@pytest.fixture
def next_site(files, fetched, tmp_path, monkeypatch):
    """A server at the installed site's address, with a build that has one more migration."""
    sources = packing.sources()
    sources["unpacked"]["scorekeeper/store/migrations/__init__.py"] += MIGRATION
    monkeypatch.setattr(packing, "sources", lambda: sources)
    # It is not compiled, which is quicker to build, and shows that such a site works too.
    monkeypatch.setattr(compiling, "can_compile", lambda: False)
    server = FileServer(shutil.copytree(files.root, tmp_path / "site"))
    site.write(site.build(fetched), server.root / SUB_FOLDER)
    server.port = files.port
    return server


def test_an_update_comes_whole_or_not_at_all_and_never_in_mid_match(own_profile, next_site):
    tab = own_profile.tab()
    match, old_build = tab.new_match(HAND), tab.build()
    [archive] = next_site.root.rglob("unpacked.bin")
    whole = archive.read_bytes()

    archive.write_bytes(whole[: len(whole) // 2])
    with next_site:
        assert not tab.call("phone/builds", FETCH_UPDATE)
    tab.reload()
    assert (tab.build(), tab.points(match)) == (old_build, [HAND["points"]])

    archive.write_bytes(whole)
    with next_site:
        assert tab.call("phone/builds", FETCH_UPDATE)
    tab.open(f"/matches/{match}/hands/2/points")
    tab.key_in("7050")
    tab.reload()
    tab.tap("Save hand 2")
    tab.sees("Hand 2 saved")
    tab.reload()
    tab.tap("More")
    tab.sees("A new version is fetched")
    assert (tab.build(), own_profile.tab().build()) == (old_build, old_build)

    tab.open("/")
    own_profile.restart()
    tab = own_profile.tab()
    assert tab.build() == old_build, "A match of tonight is open."
    tab.request("POST", f"/matches/{match}/end")
    own_profile.restart()
    tab = own_profile.tab()
    assert tab.build() == archive.parent.name != old_build
    assert tab.points(match) == [[60, 52, 40], [70, 50, 32]]
    assert tab.page.evaluate(STORED_FILES) == [
        "backups/scorekeeper-before-one_more_table.db",
        "scorekeeper.db",
    ]
    with next_site:
        assert tab.call("phone/builds", FETCH_UPDATE)
    assert old_build not in " ".join(tab.page.evaluate("caches.keys()"))


def test_a_first_download_shows_progress_and_says_when_it_broke_off(playwright, files, tmp_path):
    next_site = FileServer(shutil.copytree(files.root, tmp_path / "site"))
    next(next_site.root.rglob("shell.txt")).unlink()
    note_progress = """new MutationObserver(() => {
      window.most = Math.max(window.most ?? 0, document.querySelector("progress")?.value ?? 0);
    }).observe(document, { subtree: true, attributes: true });"""
    with next_site, Profile(playwright, tmp_path / "new", next_site.url) as profile:
        tab = profile.tab(wait=False, script=note_progress, locale="nb-NO")
        tab.page.wait_for_selector(".problem", timeout=120_000)
        tab.sees("Fikk ikke hentet hele Jazz")
        assert 0.5 < tab.page.evaluate("most") < 1
        assert tab.page.get_attribute("html", "data-ready") is None


def test_a_damaged_snapshot_gives_way_to_a_plain_start(own_profile):
    tab = own_profile.tab()
    match = tab.new_match(HAND)
    tab.call(
        "phone/site",
        """async ({ BUILD, cacheName, buildFileUrl }) => {
          const cache = await caches.open(cacheName(BUILD));
          await cache.put(buildFileUrl(BUILD, "snapshot"), new Response(new Uint8Array(64)));
        }""",
    )
    tab.reload()
    assert tab.call("phone/host", "({ python }) => python.start()") == {"isFromSnapshot": False}
    assert tab.points(match) == [HAND["points"]]


def test_an_update_from_release_2_keeps_every_match_draft_and_waiting_hand(
    playwright, files, tmp_path
):
    shutil.unpack_archive(ROOT / "tests/released/2.0/source.zip", tmp_path / "code")
    server = FileServer(tmp_path / "site")
    subprocess.check_call([*SCOREKEEPER, "site", server.root / SUB_FOLDER], cwd=tmp_path / "code")
    with server, Profile(playwright, tmp_path / "phone", server.url) as profile:
        tab = profile.tab()
        old_build, typed, waits = tab.build(), tab.new_match(HAND), tab.new_match(HAND, HAND)
        tab.open(f"/matches/{typed}/hands/2/points")
        tab.key_in("61")
        shutil.copytree(files.root, server.root, dirs_exist_ok=True)
        assert tab.call("phone/builds", FETCH_UPDATE)
        tab.open(f"/matches/{waits}")
        tab.keeps_form(3)
        tab.page.close()
        tab = profile.tab(wait=False, script=hold_workers(after=0))
        tab.tap("Score hand 3")
        tab.key_in("7050")
        tab.tap("Save hand 3")
        tab.sees("Kari 70 · Ola 50 · Åse 32")
        # The release itself would wait for that hand. Here it is made to change over at once.
        assert tab.call("phone/builds", "({ applyUpdate }) => applyUpdate()")
        tab.page.close()
        tab = profile.tab()
        assert tab.build() != old_build
        expect(tab.page.locator("#hand-3")).to_be_visible()
        assert tab.points(waits) == [HAND["points"], HAND["points"], [70, 50, 32]]
        tab.open(f"/matches/{typed}/hands/2/points")
        expect(tab.page.locator("[name=points_0]")).to_have_value("61")
        assert (tab.points(typed), tab.faults) == ([HAND["points"]], [])
