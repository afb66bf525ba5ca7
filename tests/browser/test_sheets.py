import pytest
from openpyxl import Workbook, load_workbook

from harness import tour
from harness.api import PLAYERS

pytestmark = pytest.mark.usefixtures("host")


def test_a_workbook_goes_in_after_a_question_and_comes_out_again(phone, server, tmp_path):
    workbook = Workbook()
    for row in (["Kari", "Ola", "Åse"], [60, 52, 40], [92, 60, 0]):
        workbook.active.append(row)
    workbook.save(tmp_path / "old.xlsx")
    phone.open("/receive")
    phone.page.set_input_files("[name=file]", tmp_path / "old.xlsx")
    phone.tap("See what it holds")
    phone.page.get_by_label("No trick").check()
    phone.tap("See what it holds")
    phone.tap("Change to: A trick with no points")
    phone.sees("Read as: A trick with no points")
    phone.tap("Import")
    phone.sees("Imported 1 match, 2 hands.")

    phone.open("/export")
    phone.page.evaluate("delete Navigator.prototype.canShare")
    with phone.page.expect_download(timeout=60_000) as download:
        phone.tap("Excel workbook")
    download.value.save_as(tmp_path / "new.xlsx")
    standings = load_workbook(tmp_path / "new.xlsx")["standings"].values
    assert {row[1]: row[2] for row in standings} == {
        "player": "total",
        "Kari": 2,
        "Ola": -4,
        "Åse": 2,
    }


def test_the_preview_names_its_guesses(phone, server):
    phone.open(tour.import_pages(server, PLAYERS)["import-guesses"])
    phone.sees("Did the match pass midnight?")


def test_a_slow_download_says_that_it_is_under_way(phone):
    phone.open("/export")
    phone.page.evaluate("""async () => {
      delete Navigator.prototype.canShare;
      const { src } = document.querySelector("script[src$='/page.js'], script[src$='/main.js']");
      const { useTransport } = await import(new URL("../js/server.js", src));
      useTransport({ send: () => new Promise((resolve) => (window.respond = resolve)) });
    }""")
    phone.control("Excel workbook").tap()
    phone.sees("Making the file…")
    with phone.page.expect_download():
        phone.page.evaluate("""respond({
          status: 200, path: "/export.xlsx", headers: new Headers(), bytes: new ArrayBuffer(1)
        })""")
    phone.does_not_see("Making the file…")
